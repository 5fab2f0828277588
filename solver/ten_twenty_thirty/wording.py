"""10-20-30's table and results in a player's words."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ..result import Explanation, Result
from ..text import counted, labelled_rows
from .evidence import PlayOuts, RankedPick
from .listing import describe_line
from .position import Position

_LABEL_WIDTH = 10
_COLUMN_WIDTH = 5
_PATTERNS = {1: "oldest two and newest", 2: "oldest and newest two", 3: "newest three"}
_POLICIES = {"pattern-order": "taking the first pattern that matches", "look-ahead": "looking ahead at each pick"}


def diagram(position: Position) -> str:
    """The rules, and the cards as they lie on the table."""
    lines = [
        f"10-20-30: {position.rules.variant} variant\n",
        *_rows("Stock", position.stock, "first dealt first" if position.stock_known else "order unknown"),
        *(_rows("Discards", position.discards) if position.discards else ()),
        *(() if position.is_new else ["", *_table(position)]),
    ]
    return "\n".join(lines)


def explain(position: Position, result: Result, trace: bool) -> Explanation:
    lines, ranking = (result.evidence.lines, result.evidence.ranking) if result.evidence else ((), ())
    findings = [" ".join(_describe_odds(result.odds))] if isinstance(result.odds, PlayOuts) else []
    if ranking:
        order = ", best first" if len(ranking) > 1 else " all come to the same"
        findings += ["", f"The picks in column {position.turns[-1] + 1}{order}:", *_describe_ranking(ranking)]
    listing = "\n\n".join("\n".join(describe_line(position, line, trace=trace)) for line in lines)
    headline = result.verdict.replace("-", " ").capitalize()
    return Explanation(listing, headline, f". {result.reason or ''}".rstrip(), tuple(findings))


def _rows(label: str, values: Sequence[int], order: str = "") -> Iterator[str]:
    return labelled_rows(label.ljust(_LABEL_WIDTH), values, order, width=2, in_a_row=14)


def _table(position: Position) -> Iterator[str]:
    numbers = range(1, len(position.columns) + 1)
    rows = zip_longest(*(column or ("-",) for column in position.columns), fillvalue="")
    for label, row in zip_longest(["Column"], [numbers, *rows], fillvalue=""):
        yield (label.ljust(_LABEL_WIDTH) + "".join(f"{cell:>2}".ljust(_COLUMN_WIDTH) for cell in row)).rstrip()
    if position.pending:
        yield f"(a removal is due in column {position.turns[-1] + 1})"
    elif position.turns:
        yield f"(the next card goes to column {position.turns[0] + 1})"


def _describe_odds(odds: PlayOuts) -> Iterator[str]:
    yield f"Chance of winning: {_chance(odds)}, in {counted(odds.trials, 'game')} played {_POLICIES[odds.policy]}."
    if odds.endless:
        yield f"{_percent(odds.endless / odds.trials)} seemed endless and were stopped."
    losses = odds.columns_left[1:]
    if any(losses):
        usual = losses.index(max(losses)) + 1
        yield f"A loss most often leaves {counted(usual, 'column')} ({max(losses) / sum(losses):.0%} of them)."


def _describe_ranking(ranking: Sequence[RankedPick]) -> Iterator[str]:
    for place, pick in enumerate(ranking, 1):
        cards = " ".join(map(str, pick.cards))
        yield f"  {place}. take {cards:<8} ({_PATTERNS[pick.pattern]}): {_prospect(pick)}"
    if len(ranking) > 1 and (best := ranking[0].odds) and (second := ranking[1].odds) and best.low < second.high:
        yield "The first two intervals overlap: if those picks differ, more --trials will show it."


def _prospect(pick: RankedPick) -> str:
    if pick.odds:
        return f"wins {_chance(pick.odds)}"
    if pick.verdict == "open" and pick.winnable is not None:
        return "can be won" if pick.winnable else "can't be won"
    return pick.verdict.replace("-", " ")


def _chance(odds: PlayOuts) -> str:
    return f"{_percent(odds.share)} (95% interval {_percent(odds.low)} to {_percent(odds.high)})"


def _percent(share: float) -> str:
    """Two decimals, or as many as keep a share from passing for 0% or 100%."""
    decimals = 2
    while 0 < share < 1 and round(100 * share, decimals) in (0, 100):
        decimals += 1
    return f"{share:.{decimals}%}"
