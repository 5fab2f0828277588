"""The means of what rows may hold besides a verdict: the chance of winning, and the most cards with their score."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from ..klondike.referee.rules import vegas_score
from ..odds import Z
from ..result import Result

_CARDS = 52
_SURE = {"winnable": 1, "forced-win": 1, "unwinnable": 0, "forced-loss": 0, "forced-draw": 0}
_LABELS = {"odds": ("Mean odds", "{:.3%}"), "most_cards": ("Cards up", "{:.2f}"), "score": ("Score", "{:+.2f}")}


@dataclass(frozen=True, slots=True)
class Mean:
    """The mean over so many `deals`, with a 95% interval that treats them as a random sample, if there are several.

    A deal with no value is likely to be a hard one, so it counts as the least at the low end and the most at the high.
    """

    deals: int
    mean: float
    low: float | None
    high: float | None


class Sums:
    """Of the rows under one set of rules that have odds or the most cards."""

    def __init__(self) -> None:
        self._powers = {"odds": [0.0] * 3, "most_cards": [0.0] * 3}  # the count, the sum, and the sum of squares

    def add(self, row: Result) -> None:
        share = row.odds.share if row.odds and row.verdict not in _SURE else None
        for name, value in (("odds", share), ("most_cards", row.most_cards)):
            for power in range(0 if value is None else 3):
                self._powers[name][power] += (value or 0) ** power

    def means(self, verdicts: dict[str, int]) -> dict[str, Mean]:
        """A deal whose end is certain has no odds of its own, so the counts of the `verdicts` stand for those."""
        found, deals = {}, sum(verdicts.values())
        count, total, squares = self._powers["odds"]
        if count:
            wins = sum(verdicts.get(verdict, 0) * share for verdict, share in _SURE.items())
            sure = sum(verdicts.get(verdict, 0) for verdict in _SURE)
            found["odds"] = _mean(count + sure, total + wins, squares + wins, 1, deals)
        if self._powers["most_cards"][0]:
            count, total, squares = self._powers["most_cards"]
            found["most_cards"] = cards = _mean(count, total, squares, _CARDS, deals)
            low, high = (None if end is None else vegas_score(end) for end in (cards.low, cards.high))
            found["score"] = Mean(cards.deals, vegas_score(cards.mean), low, high)
        return found


def _mean(count: float, total: float, squares: float, most: float, deals: int) -> Mean:
    mean = total / count
    if count < 2:
        return Mean(1, mean, None, None)
    margin = Z * math.sqrt(max(squares / count - mean**2, 0) / (count - 1))
    known = count / deals
    return Mean(
        round(count), mean, known * max(mean - margin, 0), known * min(mean + margin, most) + (1 - known) * most
    )


def described(means: dict[str, Mean], deals: int) -> Iterator[tuple[str, str]]:
    """A label and a line for each of the `means` of so many `deals`."""
    for name, each in means.items():
        label, number = _LABELS[name]
        line = number.format(each.mean) + {"most_cards": " at best", "score": " dollars under Vegas scoring"}.get(
            name, ""
        )
        if each.low is not None and each.low != each.high:
            line += f" (95% interval {number.format(each.low)} to {number.format(each.high)})"
        yield label, line + (f", leaving out {deals - each.deals:,} that have none" if each.deals < deals else "")
