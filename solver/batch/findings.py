"""What a row lacks of all that was asked for, as when a limit cut a proof short. `--retry` goes back for it."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from ..odds import wilson
from ..options import Options
from ..result import Result

_NO_VERDICT = ("undecided", "error")
# The findings that a summary counts: the verdict of the rows that should have each, and its words.
_COUNTED = {
    "proof": ("unwinnable", "Proofs", "losses have a proof"),
    "shortest": ("winnable", "Shortest", "solutions are proved to be shortest"),
    "difficulty": ("winnable", "Rated", "winnable deals have a difficulty"),
}


@dataclass(frozen=True, slots=True)
class Found:
    """How many of the rows that should have a finding have it, and how many don't."""

    found: int
    missing: int


def present(row: Result) -> dict[str, bool]:
    """Whether the row has each finding, of those that it shows any sign of."""
    signs = {"proof": row.proof, "shortest": row.optimal, "difficulty": row.difficulty}
    return {name: sign is not False for name, sign in signs.items() if sign is not None}


def lacking(row: Result, options: Options) -> set[str]:
    """The names of what the row would have, but for a limit."""
    if row.verdict in _NO_VERDICT:
        return {"verdict"}
    names = {"odds"} if row.verdict == "open" and _has_fewer_trials(row, options.get("trials") or 0) else set()
    if row.game == "klondike" and row.verdict != "open":
        has = present(row)
        names |= {name for name, (verdict, *_) in _COUNTED.items() if verdict == row.verdict and not has.get(name)}
        names |= {"difficulty"} if row.winnable and row.fair is None else set()
        names |= {"most_cards"} if row.most_cards is None else set()
    return {name for name in names if name == "odds" or options.get(name)}


def _has_fewer_trials(row: Result, trials: int) -> bool:
    odds = row.odds
    if odds is None:
        return trials > 0 and getattr(row.rules, "variant", None) == "shuffle"
    if row.game == "klondike":  # the way that met the limit has widened the interval
        return odds.high > wilson(round(odds.share * odds.trials), odds.trials)[1] + 1e-12
    return odds.trials < trials


def improves(new: Result, old: Result, options: Options) -> bool:
    """Whether a retried row should replace the old one. Under lower limits it may have less."""
    if old.verdict in _NO_VERDICT:
        return new.verdict != "error"
    return lacking(new, options) < lacking(old, options)


def counted(having: Counter[str], verdicts: Mapping[str, int], asked: Collection[str]) -> dict[str, Found]:
    """The counts of each finding that was `asked` for, or that some row shows a sign of."""
    return {
        name: Found(having[name], verdicts[verdict] - having[name])
        for name, (verdict, *_) in _COUNTED.items()
        if (name in asked or name in having) and verdicts.get(verdict)
    }


def described(findings: Mapping[str, Found]) -> Iterator[tuple[str, str]]:
    """A label and a line for each."""
    for name, count in findings.items():
        _, label, words = _COUNTED[name]
        advice = f"\nTo go back for the other {count.missing:,}, give --resume --retry and higher limits."
        yield label, f"{count.found:,} of {count.found + count.missing:,} {words}." + advice * bool(count.missing)
