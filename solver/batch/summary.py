"""The statistics of a batch, and how they read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ..odds import wilson
from ..plain import FORMAT_VERSION, plain
from .feed import Rules
from .rows import game_of
from .writing import one_line

_MARGIN = 10


@dataclass(frozen=True, slots=True)
class Rate:
    """The share of `deals` known to be winnable. Its 95% interval counts the `unknown` ones both ways."""

    deals: int
    wins: int
    unknown: int
    share: float | None
    low: float
    high: float

    @classmethod
    def of(cls, counts: Mapping[bool | None, int]) -> Rate:
        deals, wins, unknown = sum(counts.values()), counts.get(True, 0), counts.get(None, 0)
        return cls(deals, wins, unknown, wins / deals if deals else None, *wilson(wins, deals, unknown))

    def __str__(self) -> str:
        if self.share is None:
            return "no deals"
        widened = f"\nThe interval is widened by {self.unknown:,} that may be winnable or not." if self.unknown else ""
        return f"{self.share:.3%} of {self.deals:,} (95% interval {self.low:.3%} to {self.high:.3%}){widened}"


class Hard(NamedTuple):
    """One of the deals that took the most states."""

    id: str | None
    verdict: str
    states: int
    seconds: float


@dataclass(frozen=True, slots=True)
class Summary:
    """What a batch found. Error rows are in `rows` and `counts`, and in nothing else."""

    rows: int
    counts: dict[str, int]
    rate: Rate
    by_rules: dict[Rules, Rate]
    states: int
    seconds: dict[str, float]
    hardest: tuple[Hard, ...]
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
                {"game": game_of(rules), "rules": plain(rules), "rate": asdict(rate)}
                for rules, rate in self.by_rules.items()
            ],
            "states": self.states,
            "seconds": self.seconds,
            "hardest": [hard._asdict() for hard in self.hardest],
            "torn": self.torn,
        }

    def plot(self, path: str | Path) -> None:
        """Draw the rate's convergence and the effort histogram, in the format that the extension names."""
        from .plot import draw

        title = named(*self.by_rules) if len(self.by_rules) == 1 else "Mixed rules"
        draw(Path(path), title, self._convergence, self._effort)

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
    return f"Klondike, {rules}" if game_of(rules) == "klondike" else str(rules)


def _duration(seconds: float) -> str:
    if seconds >= 100:
        return f"{seconds:,.0f} s"
    unit, scale = ("s", 1) if seconds >= 0.9995 else ("ms", 1e3) if seconds >= 0.0009995 else ("µs", 1e6)
    return f"{seconds * scale:.3g} {unit}"
