"""The commands' help, which lists the options under headings."""

from collections.abc import Iterable

import click

MANUAL = (
    "The manual is in the folder docs/ of patience-solver's source. A player starts at guides/stuck.md, and "
    "reference/commands.md has every option."
)

_HEADINGS = {
    "Rules": ("game", "draw", "passes", "worry_back", "vegas", "build", "empty", "variant"),
    "What else to find": (
        *("shortest", "difficulty", "proof", "cross_check", "most_cards", "moves", "verify"),
        *("trials", "seed", "policy"),
    ),
    "Limits": ("timeout", "max_states", "memory", "jobs", "scheduler"),
    "Output": ("as_json", "to", "trace", "check", "html", "output", "plot", "overwrite", "resume", "retry", "quiet"),
}
# These stay under the first heading.
_OWN_MEANING = {("generate", "seed"), ("advise", "trials"), ("advise", "seed"), ("play", "trials"), ("play", "seed")}


class Command(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_options(self.get_params(ctx), ctx, formatter, "Options")

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(MANUAL)


def write_options(
    params: Iterable[click.Parameter], ctx: click.Context, formatter: click.HelpFormatter, first: str
) -> None:
    """An option that has no heading of its own comes under the `first`."""
    heading_of = {name: heading for heading, names in _HEADINGS.items() for name in names}
    sections: dict[str, list[tuple[str, str]]] = {heading: [] for heading in (first, *_HEADINGS)}
    for param in params:
        if isinstance(param, click.Option) and (record := param.get_help_record(ctx)):
            is_own = (ctx.command.name, param.name) in _OWN_MEANING
            sections[first if is_own else heading_of.get(str(param.name), first)].append(record)
    reads_files = any(flags.startswith("--format") for flags, _ in sections[first])
    for heading, records in sections.items():
        if records:
            note = " (a file's own rules replace these defaults)" * (heading == "Rules" and reads_files)
            with formatter.section(heading + note):
                formatter.write_dl(records)
