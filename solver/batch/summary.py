"""The statistics of a batch: how they are counted, in constant memory, and how they read."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from heapq import nlargest
from itertools import accumulate, islice
from pathlib import Path
from typing import Any, NamedTuple

from sortedcontainers import SortedKeyList

from ..errors import DealError
from ..games import Rules
from ..odds import wilson
from ..plain import FORMAT_VERSION, plain
from ..result import MICROS, Block, Result, Row
from ..text import one_line
from .files import open_results
from .means import Mean, Sums, described
from .output import Output
from .plot import draw

HARDEST = 10
QUANTILES = {"median": 0.5, "p90": 0.9, "p99": 0.99, "p99.9": 0.999}
MARK_GROWTH = 1.05  # the running rate is noted each time the deals have grown by this factor
_OF_HARDEST = ("id", "verdict", "states", "seconds")
_MARGIN = 10
_ROWS_AT_ONCE = 256


@dataclass(frozen=True, slots=True)
class Rate:
    """The share of `deals` known to be winnable. Its 95% interval counts the `unknown` ones both ways."""

    deals: int
    wins: int
    unknown: int
    share: float | None
    low: float
    high: float

    def __str__(self) -> str:
        if self.share is None:
            return "no deals"
        widened = f"\nThe interval is widened by {self.unknown:,} that may be winnable or not." if self.unknown else ""
        return f"{self.share:.3%} of {self.deals:,} (95% interval {self.low:.3%} to {self.high:.3%}){widened}"


@dataclass(frozen=True, slots=True)
class Summary:
    """What a batch found. Error rows are in `rows` and `counts`, and in nothing else."""

    rows: int
    counts: dict[str, int]
    rate: Rate
    by_rules: dict[Rules, Rate]
    means: dict[Rules, dict[str, Mean]]
    states: int
    seconds: dict[str, float]
    hardest: tuple[Result, ...]
    torn: bool
    _convergence: tuple[Rate, ...]
    _effort: dict[tuple[bool | None, int], int]  # deals, by `winnable` and the bit length of their states

    def to_dict(self) -> dict[str, Any]:
        """The summary as its JSON object."""
        return {
            "version": FORMAT_VERSION,
            "rows": self.rows,
            "counts": self.counts,
            "rate": asdict(self.rate),
            "by_rules": [
                {"game": rules.game, "rules": plain(rules), "rate": asdict(rate)}
                | {name: asdict(mean) for name, mean in self.means.get(rules, {}).items()}
                for rules, rate in self.by_rules.items()
            ],
            "states": self.states,
            "seconds": self.seconds,
            "hardest": [{name: getattr(hard, name) for name in _OF_HARDEST} for hard in self.hardest],
            "torn": self.torn,
        }

    def plot(self, path: str | Path | Output) -> None:
        """Draw the rate's convergence and the effort histogram, in the format that the extension names."""
        if not self._convergence:
            raise DealError("there is nothing to plot: no deal was solved")
        output = path if isinstance(path, Output) else Output(path, overwrite=True, plot=True)
        title = named(*self.by_rules) if len(self.by_rules) == 1 else "Mixed rules"
        picture = draw(str(output.path), title, self._convergence, self._effort)
        with output:
            output.write(picture)

    def __str__(self) -> str:
        return "\n".join(
            label.ljust(_MARGIN) + text.replace("\n", "\n" + " " * _MARGIN) for label, text in self._lines()
        )

    def __repr__(self) -> str:
        return f"<Summary of {self.rows:,} rows: {self.counts}>"

    def _lines(self) -> Iterator[tuple[str, str]]:
        counts = ", ".join(f"{count:,} {verdict}" for verdict, count in self.counts.items())
        yield "Rows", f"{self.rows:,}: {counts}" if counts else "0"
        if self.torn:
            yield "", "The last line was cut off, and is not counted."
        for rules, rate in self.by_rules.items():
            yield "Rules", named(rules)
            yield "Winnable", str(rate)
            yield from described(self.means.get(rules, {}), rate.deals)
        if len(self.by_rules) > 1:
            yield "Together", str(self.rate)
        if self.seconds:
            times = {name: _duration(seconds) for name, seconds in self.seconds.items()}
            yield "Effort", f"{self.states:,} states in {times.pop('total')} of search, {times.pop('mean')} a deal"
            yield "Times", ", ".join(f"{name} {time}" for name, time in times.items())
        ids = [one_line(hard.id or "(no id)") for hard in self.hardest]
        for place, (id, hard) in enumerate(zip(ids, self.hardest, strict=True)):
            effort = f"{hard.states:{len(f'{self.hardest[0].states:,}')},} states  {_duration(hard.seconds):>7}"
            yield "" if place else "Hardest", f"{id:{max(map(len, ids))}}  {effort}  {hard.verdict}"


def named(rules: Rules) -> str:
    return str(rules) if rules.game in str(rules) else f"{rules.game.title()}, {rules}"


def _duration(seconds: float) -> str:
    if seconds >= 100:
        return f"{seconds:,.0f} s"
    unit, scale = ("s", 1) if seconds >= 0.9995 else ("ms", 1e3) if seconds >= 0.0009995 else ("µs", 1e6)
    return f"{seconds * scale:.3g} {unit}"


def summarize(results: str | Path | Iterable[Result]) -> Summary:
    """The statistics of a result file, or of results such as `solve_many` yields."""
    tally = Tally()
    if isinstance(results, str | Path):
        with open_results(Path(results)) as file:
            tally.add(file)
            return tally.summary(torn=file.torn)
    tally.add(map(_as_row, results))
    return tally.summary()


def _as_row(result: Result) -> Row:
    if not isinstance(result, Result):
        raise DealError(f"expected a result, not {result!r:.60}")
    return result.id, result, result.states, round(result.seconds * MICROS), None


def _as_block(rows: list[Row]) -> Block:
    ids, kinds, states, micros, checksums = map(list, zip(*rows, strict=True)) if rows else ([],) * 5
    return Block(kinds, list(range(len(rows))), states, micros, ids, checksums, is_bare=True)


class Tally:
    """Counts rows, which it takes in order. A progress bar may read `rows`, `wins` and `errors` from its own thread."""

    def __init__(self) -> None:
        self.rows = self.wins = self.errors = self._unknown = self._states = self._micros = self._most_micros = 0
        self._mark = 1  # the number of deals at which the running rate is next noted
        self._efforts: dict[tuple[Rules, str, bool | None], Counter[int]] = defaultdict(Counter)  # as in `_Count`
        self._times: Counter[int] = Counter()
        self._hardest: SortedKeyList[Result, int] = SortedKeyList(key=lambda result: -result.states)
        self._convergence: list[Rate] = []
        self._sums: dict[Rules, Sums] = defaultdict(Sums)

    def add(self, rows: Iterable[Row]) -> None:
        rows = iter(rows)
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            self.add_block(_as_block(some))

    def add_block(self, block: Block) -> None:
        rows = len(block.kind_of)
        if any(kind.verdict == "error" for kind in block.kinds):
            block = _as_block([row for row in block.rows() if row[1].verdict != "error"])
        if block.kind_of:
            self._add_verdicts(block)
            self._add_effort(block)
        self.rows += rows
        self.errors += rows - len(block.kind_of)

    def _add_verdicts(self, block: Block) -> None:
        for kind in block.kinds:
            if kind.odds is not None or kind.most_cards is not None:  # such a kind is one row's alone
                self._sums[kind.rules].add(kind)
        deals, answers = self.rows - self.errors, [block.kinds[kind].winnable for kind in block.kind_of]
        while self._mark <= deals + len(answers):
            part = answers[: self._mark - deals]
            self._convergence.append(
                _rate_of(self._mark, self.wins + part.count(True), self._unknown + part.count(None))
            )
            self._mark = math.ceil(self._mark * MARK_GROWTH)
        self.wins += answers.count(True)
        self._unknown += answers.count(None)

    def _add_effort(self, block: Block) -> None:
        efforts = [self._efforts[kind.rules, kind.verdict, kind.winnable] for kind in block.kinds]
        for (place, bits), deals in Counter(zip(block.kind_of, map(int.bit_length, block.states), strict=True)).items():
            efforts[place][bits] += deals
        self._states += sum(block.states)
        self._micros += sum(block.micros)
        times = Counter(block.micros)
        self._most_micros = max(self._most_micros, *times)
        for micros, deals in times.items():
            self._times[micros if micros < 1000 else _rounded(micros)] += deals
        to_beat = self._hardest[-1].states if len(self._hardest) == HARDEST else -1
        if max(block.states) > to_beat:
            for row in nlargest(HARDEST, range(len(block.states)), key=block.states.__getitem__):
                kind, seconds = block.kinds[block.kind_of[row]], block.micros[row] / MICROS
                self._hardest.add(replace(kind, id=block.ids[row], states=block.states[row], seconds=seconds))
            del self._hardest[HARDEST:]

    def summary(self, *, torn: bool = False) -> Summary:
        effort: Counter[tuple[bool | None, int]] = Counter()
        by_rules: dict[Rules, list[_Count]] = defaultdict(list)
        for count in self._counts():
            effort += Counter({(count.winnable, bits): deals for bits, deals in sorted(count.by_bits.items())})
            by_rules[count.rules].append(count)
        rate = _rate(self._counts())
        return Summary(
            rows=self.rows,
            counts=dict((_verdicts(self._counts()) + Counter(error=self.errors)).most_common()),
            rate=rate,
            by_rules={rules: _rate(counts) for rules, counts in by_rules.items() if rules},
            means={rules: sums.means(_verdicts(by_rules[rules])) for rules, sums in self._sums.items()},
            states=self._states,
            seconds=self._seconds(rate.deals) if rate.deals else {},
            hardest=tuple(self._hardest),
            torn=torn,
            _convergence=(*self._convergence, rate) if rate.deals else (),
            _effort=dict(effort),
        )

    def _counts(self) -> list[_Count]:
        return [_Count(*key, by_bits) for key, by_bits in self._efforts.items() if by_bits]

    def _seconds(self, deals: int) -> dict[str, float]:
        times, counts = zip(*sorted(self._times.items()), strict=True)
        ranks = list(accumulate(counts))
        micros: dict[str, float] = {"total": self._micros, "mean": self._micros / deals}
        for name, share in QUANTILES.items():
            micros[name] = min(times[bisect_left(ranks, share * deals)], self._most_micros)
        micros["max"] = self._most_micros
        return {name: value / MICROS for name, value in micros.items()}


class _Count(NamedTuple):
    rules: Rules
    verdict: str
    winnable: bool | None
    by_bits: Counter[int]  # the deals, by the bit length of their states


def _verdicts(counts: list[_Count]) -> Counter[str]:
    return sum((Counter({count.verdict: count.by_bits.total()}) for count in counts), Counter())


def _rate(counts: list[_Count]) -> Rate:
    deals: Counter[bool | None] = Counter()
    for count in counts:
        deals[count.winnable] += count.by_bits.total()
    return _rate_of(deals.total(), deals[True], deals[None])


def _rate_of(total: int, wins: int, unknown: int) -> Rate:
    return Rate(total, wins, unknown, wins / total if total else None, *wilson(wins, total, unknown))


def _rounded(micros: int) -> int:
    """To three significant digits, so that there are only so many times to count."""
    unit: int = 10 ** (len(str(micros)) - 3)
    return (micros + unit // 2) // unit * unit
