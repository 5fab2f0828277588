"""Small helpers for text that users give, and for sentences that they are shown."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, cast

_LONGEST_QUOTE = 40

# Separators and quotes become spaces. Emoji selectors, marks of no width and the end-of-file mark of DOS go.
_TIDY = str.maketrans(dict.fromkeys(",;\"'`“”‘’", " ") | dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b\u200e\u200f\x1a"))  # noqa: RUF001
_TIDY[ord("🂠")] = " ?? "  # the back of a card


class _Pattern:
    def __init__(self, text: str, flags: int) -> None:
        self._given = text, flags

    def __getattr__(self, name: str) -> Any:
        return vars(self).setdefault(name, getattr(re.compile(*self._given), name))


def regex(text: str, flags: int = 0) -> re.Pattern[str]:
    """A regular expression that is compiled at first use. The readers have dozens, and one file needs few of them."""
    return cast(re.Pattern[str], _Pattern(text, flags))


_COLOUR = re.compile(r"\x1b(?:\[[0-9;:]*[mK]|\(B)")

# No comment starts in `pysolfc:#24`, nor at a spreadsheet's error such as #N/A, which would hide its row.
_COMMENT = re.compile(r"#(?!(?:N/A|REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!))")
_PYSOL_HASH = re.compile(r"\W*+pysolfc(?:-ms)?\s*+:\s*+#", re.IGNORECASE)


def tidy(text: str) -> str:
    """`text` with single spaces for all its separators, and plain letters for full-width ones."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_TIDY).split())


def without_colour(text: str) -> str:
    """Output that was saved from a terminal, less the codes that coloured it."""
    return _COLOUR.sub("", text)


def without_comment(line: str) -> str:
    number = _PYSOL_HASH.match(line)
    comment = _COMMENT.search(line, number.end() if number else 0)
    return line[: comment.start()] if comment else line


def quoted(text: str) -> str:
    """A user's text, cut short and escaped, for a message."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def one_line(text: str) -> str:
    """`text` with its line breaks and other control characters spelt out."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def listed(items: Iterable[object]) -> str:
    """The items as a sentence has them: `8C, 7D and KH`."""
    *rest, last = map(str, items)
    return f"{', '.join(rest)} and {last}" if rest else last


def counted(count: int, noun: str) -> str:
    """`1 move`, `1,204 moves`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(share: float) -> str:
    """A chance to the nearest point, which never passes for a certainty unless it is one."""
    return "under 1%" if 0 < share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"


def roughly(share: float) -> str:
    """An estimated chance as a sentence has it: `about 58%`, `over 99%`. Only a proved one is 0 or 1."""
    return f"about {percent(share)}" if 0.01 <= share <= 0.99 else percent(share)


def labelled_rows(label: str, cells: Sequence[object], order: str, *, width: int, in_a_row: int) -> Iterator[str]:
    """Lines of cards that follow a label, as a diagram shows the stock. `order` says which way they run."""
    for start in range(0, len(cells) or 1, in_a_row):
        row = " ".join(f"{cell:>{width}}" for cell in cells[start : start + in_a_row] or ["-"])
        note = f"  ({order})" if order and len(cells) > 1 else ""
        yield " " * len(label) + row if start else label + row + note
