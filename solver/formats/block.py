"""The lines of one labelled deal: our position format, PySol's text, sigoden's, or a solver's diagram."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import TypeVar

from .. import spelling
from ..errors import DealError
from ..messages import Message
from ..options import MAX_STOCK
from ..text import regex
from . import hashes
from .header import Header
from .lines import DECK_SIZE, Kind, Lines, TextLine, faulty, holds_cards, joined
from .piles import PILES

T = TypeVar("T")

TALONS = ("talon", "nalot")
_WRAPPING = ("stock", "waste", "discards")  # a line of bare cards after one of these continues it
_DIAGRAM_ENDS = ("pile 12", "hearts")
_MOST_LINES = 100
_HEADING = regex(r"(?:tableaus?|tableaux|piles|columns) ?:?", re.IGNORECASE)


@dataclass
class Block:
    """The lines of one deal, starting at line `number`."""

    number: int
    places: dict[str, TextLine] = field(default_factory=dict)
    """The labelled lines, by their labels, such as `stock` or `pile 3`."""
    piles: list[TextLine] = field(default_factory=list)
    """PySol's piles, which have no labels."""
    strays: list[TextLine] = field(default_factory=list)
    """Lines among the others that fit nowhere. The first is refused, since skipping it could lose cards."""

    @property
    def talon(self) -> str | None:
        return next((label for label in TALONS if label in self.places), None)

    @property
    def has_rows(self) -> bool:
        """Whether any numbered pile or column has come yet."""
        return any(label[-1].isdigit() for label in self.places)

    def text(self, label: str) -> str:
        return self.places[label].body if label in self.places else ""

    def read(self, label: str, reader: Callable[[str], T]) -> T:
        """What `reader` makes of a place. One that is left out is read as empty."""
        return read_line(self.places[label], reader) if label in self.places else reader("")

    def line_of(self, place: str) -> int:
        """The line of a place, given by its label or a pile's number. If it has none, the block's first line."""
        labels = [f"{row} {place}" for row in ("pile", "column", "tableau")] + [place]
        lines = [self.places[label] for label in labels if label in self.places]
        if self.talon:
            lines += self.piles[int(place) - 1 :] if place.isdigit() else [self.places[self.talon]]
        return lines[0].number if lines else self.number

    def blame(self, error: DealError) -> int:
        """The line to name for `error`: the last of the lines of the places that it is about."""
        return max(map(self.line_of, error.places), default=self.number)

    def check_labels(self, known: Collection[str], format: str) -> None:
        for line in self.strays:
            words = "{label} is given twice" if line.kind == Kind.PLACE else "{text!r} has no label that {format} knows"
            fault = Message(words, kind="bad-format", label=line.label, text=line.body, format=format)
            raise DealError(line.fault or fault).at(line=line.number)
        for label, line in self.places.items():
            if label not in known:
                raise DealError(f"{format} has no {label} line", kind="bad-format").at(line=line.number)


def read_line(line: TextLine, reader: Callable[[str], T]) -> T:
    try:
        return reader(line.body)
    except DealError as error:
        raise error.at(line=line.blame(error)) from None


def take(first: TextLine, lines: Lines, header: Header) -> list[Block]:
    """The block that starts at `first`. It ends where a label comes again, or another kind of deal starts."""
    if first.kind != Kind.PLACE and not holds_cards(first):
        return []
    block, last = Block(first.number), ""
    for _ in range(_MOST_LINES):
        held: list[TextLine] = []
        while (line := lines.peek()) and line.kind == Kind.HEADER and len(held) < _MOST_LINES:
            held.append(lines.next())
        goes_on = line and not _starts_another(block, held, lines) and _belongs(block, line, bool(held))
        # Header lines are for what follows them, but a file's only position may have them at its foot.
        if not goes_on and (line or not lines.is_first):
            lines.put_back(held)
            break
        for rule in held:
            header.set(rule.label, rule.body, rule.number)
        if line is None:
            break
        last = _add(block, lines.next(), "" if held else last)
    return [block]


def _starts_another(block: Block, held: list[TextLine], lines: Lines) -> bool:
    """Whether the next line starts another deal: a `game:` line does, and so does PySol's `Foundations:`."""
    if not block.has_rows or any(line.label == "game" for line in held):
        return block.has_rows
    line = lines.next()
    after = lines.peek() if line.label == "foundations" else None
    lines.put_back([line])
    return after is not None and after.label in TALONS


def _belongs(block: Block, line: TextLine, after_header: bool) -> bool:
    """Whether `line` is part of the deal that `block` has begun."""
    if line.number == block.number:
        return True
    if line.label == "pile 0" or (len(block.places) > PILES and block.places.keys() & _DIAGRAM_ENDS):
        return False
    is_apart = line.after_gap or after_header
    is_short = line.kind in (Kind.PILE, Kind.CARDS, Kind.VALUES) and len(line.items) < DECK_SIZE
    is_short = is_short or (line.kind == Kind.DIGITS and " " in line.body)  # mistyped values, not wrapped digits
    if block.talon:
        if len(block.piles) == PILES:
            return False
        is_heading = line.kind == Kind.PLACE and line.label not in block.places and not block.piles
        return is_heading or is_short or (line.kind == Kind.PROSE and not is_apart)
    if line.kind == Kind.PLACE and line.label in block.places:
        return not is_apart and line.label != next(iter(block.places)) and len(block.places) <= PILES
    if line.kind == Kind.PLACE:
        return line.label not in TALONS or block.places.keys() <= {"foundations"}
    if is_short or line.kind in (Kind.PROSE, Kind.FAULT):
        return not line.after_gap or not block.has_rows or ":" in line.body
    return False


def _add(block: Block, line: TextLine, last: str) -> str:
    """File `line` in `block`, and return the label that the next line may continue."""
    is_bare = line.kind in (Kind.CARDS, Kind.VALUES)
    if "#" in line.raw:
        words = spelling.split(line.body)
        has_values = all(map(spelling.is_value, words)) if words else line.label.startswith(("column", "discards"))
        if refusal := hashes.swallowed(line.raw, values=has_values):
            block.strays.insert(0, faulty(line.number, refusal))
    if line.kind == Kind.PLACE and line.label not in block.places:
        block.places[line.label] = line
        return line.label
    if last and line.kind in (Kind.CARDS, Kind.VALUES, Kind.PILE) and _continues(block, last, line, is_bare):
        start = block.places[last]
        block.places[last] = start._replace(raw=joined([start, line]), body=f"{start.body} {line.body}".strip())
        return last
    if not _HEADING.fullmatch(line.body):
        (block.piles if block.talon and line.kind != Kind.PLACE else block.strays).append(line)
    return ""


def _continues(block: Block, last: str, line: TextLine, is_bare: bool) -> bool:
    if last not in TALONS:
        return last in _WRAPPING and is_bare
    # PySol's talon goes on if its closing arrow is still to come, or if the line has cards that it lacks. A line of
    # one card is the first pile.
    talon = block.text(last)
    if "==>" in talon + line.body or "<==" in line.body:
        return "<==" not in talon and not line.body.startswith(":")
    return is_bare and "foundations" not in block.places and 1 < len(line.items) <= MAX_STOCK - len(talon.split())
