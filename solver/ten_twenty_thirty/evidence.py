"""What a 10-20-30 verdict rests on, in a form that can be saved and replayed."""

from dataclasses import dataclass

from ..errors import DealError
from ..odds import Odds
from ..result import Result
from ..text import one_line
from .rules import Values

_JUDGED = {"forced-win": "Win ", "forced-loss": "Loss", "forced-draw": "Draw"}


@dataclass(frozen=True, slots=True)
class Line:
    """One game, played to its `ending`: "win", "loss", or "draw" when a position repeats.

    `picks` has a pattern, 1 to 3, for each time that the player has several to pick from. `shuffles` has the stock
    after each shuffle, next card first; if the position's own stock is of unknown order, that comes first.
    """

    ending: str
    cards_dealt: int
    picks: tuple[int, ...] = ()
    shuffles: tuple[Values, ...] = ()


@dataclass(frozen=True)
class PlayOuts(Odds):
    """The share of games won under a `policy`.

    `endless` games were stopped unfinished, and are among the `trials`. `columns_left[n]` games ended with n columns.
    """

    policy: str
    endless: int
    columns_left: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class RankedPick:
    """One way to make a pending pick: its pattern, the cards that it takes, and how the game then stands.

    It `leaves` that column, and is `worse` if the first of the ranking is shown to be better.
    """

    pattern: int
    cards: Values
    verdict: str
    winnable: bool | None
    odds: PlayOuts | None = None
    leaves: Values = ()
    worse: bool = False


@dataclass(frozen=True, slots=True)
class Evidence:
    """A game for each ending that the verdict needs, a win first, and the `ranking` of a pending pick, best first."""

    lines: tuple[Line, ...] = ()
    ranking: tuple[RankedPick, ...] = ()


def judge_line(verdict: str, cards_dealt: int | None) -> str:
    """A `contest` result as the contest's judge wants it: `Win : 66`."""
    if verdict not in _JUDGED or cards_dealt is None:
        raise DealError("the judge's lines are only for decided deals of the contest variant")
    return f"{_JUDGED[verdict]}: {cards_dealt}"


def judge_answer(result: Result, *, strict: bool = False) -> str:
    """The `judge_line` of a result. A deal with no answer gets a line too, so that each later one keeps its place.

    A verdict that has no count of cards, such as `open`, gives `Undecided`, or with `strict` raises a `DealError`.
    """
    if result.error:
        return f"Error: {one_line(result.error)}"
    has_no_answer = result.verdict == "undecided" if strict else result.cards_dealt is None
    return "Undecided" if has_no_answer else judge_line(result.verdict, result.cards_dealt)
