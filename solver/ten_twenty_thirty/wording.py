"""10-20-30's table and results in a player's words."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Protocol

from ..odds import Odds
from ..result import Explanation, Result
from ..text import counted, labelled_rows
from .evidence import PlayOuts, RankedPick
from .listing import describe_line
from .position import Position
from .rules import Values, face_of, spell

_LABEL_WIDTH = 10
_COLUMN_WIDTH = 5
PLACES = {1: "the first two cards and the last", 2: "the first card and the last two", 3: "the last three cards"}
_POLICIES = {"pattern-order": "taking the first pattern that matches", "look-ahead": "looking ahead at each pick"}


class _Pick(Protocol):
    @property
    def pattern(self) -> int: ...
    @property
    def cards(self) -> Values: ...
    @property
    def leaves(self) -> Values: ...
    @property
    def worse(self) -> bool: ...


def diagram(position: Position) -> str:
    """The rules, and the cards as they lie on the table."""
    lines = [
        f"10-20-30: {position.rules.variant} variant\n",
        *(
            _rows("Stock", position.seen_stock, "first dealt first")
            if position.stock_known or position.known_places
            else _rows("Stock", position.stock, "order unknown")
        ),
        *(_rows("Discards", position.discards) if position.discards else ()),
        *(() if position.is_new else ["", *_table(position)]),
    ]
    return "\n".join(lines)


def explain(position: Position, result: Result, trace: bool) -> Explanation:
    lines, ranking = (result.evidence.lines, result.evidence.ranking) if result.evidence else ((), ())
    after = "after pick 1 below, then " if ranking and ranking[1:] and ranking[0].odds else ""
    findings = [" ".join(_describe_odds(result.odds, after))] if isinstance(result.odds, PlayOuts) else []
    if ranking:
        findings += ["", *_describe_ranking(ranking, position.turns[-1] + 1)]
    listing = "\n\n".join("\n".join(describe_line(position, line, trace=trace)) for line in lines)
    headline = result.verdict.replace("-", " ").capitalize()
    return Explanation(listing, headline, f". {result.reason or ''}".rstrip(), tuple(findings))


def describe_pick(pick: _Pick, column: int) -> str:
    rest = f"leaving {spell(pick.leaves)}" if pick.leaves else "clearing the column"
    return f"{PLACES[pick.pattern]} of column {column} ({spell(pick.cards)}), {rest}"


def describe_tie(picks: Sequence[_Pick], *, is_proved: bool = False) -> str:
    """What to say of picks of which the first is not shown to be better than all the others."""
    rivals = [place for place, pick in enumerate(picks, 1) if not pick.worse]
    which = "which you take" if len(rivals) == len(picks) else f"whether you take pick 1 or {rivals[-1]}"
    return f"it makes no difference {'' if is_proved else 'that can be shown '}{which}"


def _rows(label: str, values: Sequence[int], order: str = "") -> Iterator[str]:
    return labelled_rows(label.ljust(_LABEL_WIDTH), list(map(face_of, values)), order, width=2, in_a_row=14)


def _table(position: Position) -> Iterator[str]:
    numbers = range(1, len(position.columns) + 1)
    rows = zip_longest(*(list(map(face_of, column)) or ["-"] for column in position.columns), fillvalue="")
    for label, row in zip_longest(["Column"], [numbers, *rows], fillvalue=""):
        yield (label.ljust(_LABEL_WIDTH) + "".join(f"{cell:>2}".ljust(_COLUMN_WIDTH) for cell in row)).rstrip()
    if position.pending:
        yield f"(a removal is due in column {position.turns[-1] + 1})"
    elif position.turns:
        yield f"(the next card goes to column {position.turns[0] + 1})"


def _describe_odds(odds: PlayOuts, after: str) -> Iterator[str]:
    games = f"{counted(odds.trials, 'game')} played {after}{_POLICIES[odds.policy]}"
    yield f"Chance of winning: {describe_chance(odds)}, in {games}."
    if odds.endless:
        yield f"{percent(odds.endless / odds.trials)} seemed endless and were stopped."
    losses = odds.columns_left[1:]
    if any(losses):
        usual = losses.index(max(losses)) + 1
        yield f"A loss most often leaves {counted(usual, 'column')} ({max(losses) / sum(losses):.0%} of them)."


def _describe_ranking(ranking: Sequence[RankedPick], column: int) -> Iterator[str]:
    if len(ranking) == 1:
        yield f"The picks in column {column} all come to the same:"
    elif all(pick.worse for pick in ranking[1:]):
        yield f"The picks in column {column}, best first:"
    elif any(pick.odds for pick in ranking):
        yield f"In column {column}, {describe_tie(ranking)}:"
    else:
        yield f"The picks in column {column}:"
    for place, pick in enumerate(ranking, 1):
        yield f"  {place}. take {describe_pick(pick, column)}: {_prospect(pick)}"


def _prospect(pick: RankedPick) -> str:
    if pick.odds:
        return f"wins {describe_chance(pick.odds)}"
    if pick.verdict == "open" and pick.winnable is not None:
        return "can be won" if pick.winnable else "can't be won"
    return pick.verdict.replace("-", " ")


def describe_chance(odds: Odds) -> str:
    """A sample that won none of its games, or all, proves nothing, so it is given only by its interval's other end."""
    if odds.low == 0 or odds.high == 1:
        return f"probably under {percent(odds.high)}" if odds.low == 0 else f"probably over {percent(odds.low)}"
    return f"{percent(odds.share)} (95% interval {percent(odds.low)} to {percent(odds.high)})"


def percent(share: float) -> str:
    """Two decimals, or as many as keep a share from passing for 0% or 100%."""
    decimals = 2
    while 0 < share < 1 and round(100 * share, decimals) in (0, 100):
        decimals += 1
    return f"{share:.{decimals}%}"
