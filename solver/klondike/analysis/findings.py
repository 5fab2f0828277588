"""What an analysis finds."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any, NoReturn

from ...result import FORMAT_VERSION, plain
from .. import Move, Position, Rules
from ..moves import length
from .wording import MARK_WORDS, game_sentences, hint_sentence, mark_lines, verdict_sentences


@dataclass(frozen=True, slots=True)
class Mark:
    """A legal move, and whether the game can still be won after it: `None` if a limit left that undecided."""

    move: Move
    keeps_win: bool | None

    def __str__(self) -> str:
        return f"{self.move}: {MARK_WORDS[self.keeps_win]}"

    def __repr__(self) -> str:
        return f"<Mark {self}>"


@dataclass(frozen=True, slots=True, repr=False)
class Review:
    """How a played game went. Positions are numbered by the `moves` played before them, draws and redeals included.

    All up to `last_winnable` are proved winnable, and all from `first_lost` on are proved lost; either is `None` if
    there is no such position. Only a limit leaves a gap between them. `winning_moves` win from `last_winnable`, and
    `reason` says why the position after the `fatal_move` is lost.
    """

    moves: tuple[Move, ...]
    last_winnable: int | None = None
    first_lost: int | None = None
    fatal_move: Move | None = None
    winning_moves: tuple[Move, ...] | None = None
    reason: str | None = None

    def winnable_after(self, count: int) -> bool | None:
        """Whether the game could still be won after `count` moves; `None` if that is undecided."""
        if self.last_winnable is not None and count <= self.last_winnable:
            return True
        return False if self.first_lost is not None and count >= self.first_lost else None

    def __str__(self) -> str:
        return " ".join(game_sentences(self))

    def __repr__(self) -> str:
        return f"<Review: {self}>"


@dataclass(frozen=True, slots=True, kw_only=True)
class Analysis:
    """The findings about `deal`. One that doesn't apply is `None`; so is one that is named in `undecided`.

    `marks` and `hint` are about `position`: the deal itself, or the last winnable position of the game in `review`.
    `moves` win from `deal`.
    """

    id: str | None = None
    deal: Position
    winnable: bool | None = None
    reason: str | None = None
    moves: tuple[Move, ...] | None = None
    position: Position
    marks: tuple[Mark, ...] = ()
    hint: Move | None = None
    review: Review | None = None
    needs_worry_back: bool | None = None
    fewest_passes: int | None = None
    difficulty: float | None = None
    most_cards: int | None = None
    undecided: tuple[str, ...] = ()
    states: int = 0
    seconds: float = 0.0

    @property
    def rules(self) -> Rules:
        return self.deal.rules

    @property
    def verdict(self) -> str:
        return {True: "winnable", False: "unwinnable", None: "undecided"}[self.winnable]

    def to_dict(self) -> dict[str, Any]:
        """The analysis as its JSON object, with positions in the position format."""
        row = {"version": FORMAT_VERSION, "id": self.id, "game": self.deal.game, "rules": plain(self.rules)}
        row["verdict"] = self.verdict
        for field in fields(self):
            value = getattr(self, field.name)
            row[field.name] = str(value) if isinstance(value, Position) else plain(value)
        return row | {"length": None if self.moves is None else length(self.moves)}

    def summary(self) -> list[str]:
        """The findings in words, a paragraph each: the deal, the played game, the hint, and why the game was lost."""
        paragraphs = [" ".join(verdict_sentences(self)), str(self.review or ""), hint_sentence(self)]
        if self.review and self.review.reason:
            paragraphs.append(f"After move {self.review.first_lost}: {self.review.reason}")
        return [paragraph for paragraph in paragraphs if paragraph]

    def __bool__(self) -> NoReturn:
        raise TypeError("an analysis is not true or false, as it may be undecided: use .winnable or .verdict")

    def __str__(self) -> str:
        title = f"{self.id} ({self.rules})" if self.id else str(self.rules)
        return "\n".join([title, *self.summary(), *mark_lines(self.marks)])

    def __repr__(self) -> str:
        return f"<Analysis {f'{self.id}: ' if self.id else ''}{self.verdict} ({self.rules})>"
