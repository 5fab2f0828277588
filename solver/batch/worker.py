"""What one thread does with a chunk."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from zlib import crc32

from .. import formats, klondike
from ..errors import DealError
from ..formats import Deal
from ..games import game_of
from ..kernel.limits import Budget
from ..klondike.search.engine import Engine as KlondikeEngine
from ..options import Options
from ..result import Outcome, Result
from ..ten_twenty_thirty import POLICIES
from ..ten_twenty_thirty.search.engine import Engine as TensEngine
from .feed import Item, Numbered, Rules
from .rows import Block, Row, Verdicts


class Worker:
    """One thread's limits and tables. It keeps one engine at a time, as each may take all of the thread's memory."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._engine: KlondikeEngine | TensEngine | None = None

    def decide(self, decks: bytes, rules: Rules) -> list[Outcome]:
        if isinstance(rules, klondike.Rules):
            if not isinstance(self._engine, KlondikeEngine):
                self._engine = KlondikeEngine(self.budget)
            return self._engine.decide_decks(decks, rules)
        if not isinstance(self._engine, TensEngine):
            self._engine = TensEngine(self.budget)
        return self._engine.decide_decks(decks, rules)

    def solve(self, deal: Deal, options: Options, *, evidence: bool) -> Result:
        self._engine = None
        if options.get("trials") is None and not isinstance(deal.rules, klondike.Rules):
            options = options | {"trials": 0}  # 10-20-30 gives odds with its evidence, unless told not to
        position = deal.position
        self.budget.start()
        return replace(game_of(position).solve(position, options, self.budget, evidence), id=deal.id)


def without_evidence(result: Result) -> Result:
    return replace(result, moves=None, evidence=None, reason=None)


@dataclass(frozen=True)
class Solving:
    """The task of a batch: a row for each deal."""

    options: Options
    moves: bool = False
    verify: bool = False
    _salt: int = field(init=False)

    def __post_init__(self) -> None:
        options = self.options
        # These would otherwise be found out deal by deal, and give an error row for each.
        for name, value, known in (
            ("format", options.get("format"), formats.READABLE),
            ("policy", options.get("policy"), POLICIES),
        ):
            if value not in (None, *known):
                raise DealError(f"{name} must be one of {', '.join(known)}, not {value!r}")
        # Result files keep this, so its recipe can't change. It is 0 when no option adds to a row.
        extras = (
            self.moves,
            options.get("shortest"),
            options.get("difficulty"),
            options.get("trials"),
            options.get("seed"),
            options.get("policy"),
        )
        text = " ".join(str(extra or "") for extra in extras).rstrip()
        object.__setattr__(self, "_salt", crc32(text.encode()))

    def checksum(self, item: Item) -> int | None:
        """A number that changes with the deal, unless that is numbered, and with the options that add to a row."""
        if isinstance(item, Numbered):
            return self._salt or None
        if item.error is not None:
            return None
        return crc32(item.deck or formats.write(item.layout or item.position, with_rules=False).encode(), self._salt)

    def __call__(self, worker: Worker, chunk: list[Item]) -> list[Block]:
        return list(self._blocks(worker, chunk))

    def _blocks(self, worker: Worker, chunk: list[Item]) -> Iterator[Block]:
        for rules, items in groupby(chunk, lambda item: item.rules if _is_deck(item) else None):
            if rules is not None and self._is_bare(rules):
                yield from self._verdicts(worker, list(items), rules)
                continue
            for item in items:
                checksum = self.checksum(item)
                for deal in item.deals() if isinstance(item, Numbered) else [item]:
                    if worker.budget.stopped:
                        return
                    yield Row(self._result(worker, deal), checksum)

    def _is_bare(self, rules: Rules) -> bool:
        options = self.options
        wants_odds = options.get("trials") and not isinstance(rules, klondike.Rules)
        return not (self.moves or self.verify or options.get("shortest") or options.get("difficulty") or wants_odds)

    def _verdicts(self, worker: Worker, items: list[Item], rules: Rules) -> Iterator[Verdicts]:
        for _, alike in groupby(items, type):
            deals = []
            for item in alike:
                if isinstance(item, Numbered):
                    checksums = array("I", [self._salt]) * item.count if self._salt else None
                    yield Verdicts.of(worker.decide(item.decks(), rules), rules, item, checksums)
                else:
                    deals.append(item)
            if decks := [deal.deck for deal in deals if deal.deck]:
                checksums = array("I", [crc32(deck, self._salt) for deck in decks])
                yield Verdicts.of(worker.decide(b"".join(decks), rules), rules, [deal.id for deal in deals], checksums)

    def _result(self, worker: Worker, deal: Deal) -> Result:
        shown = self.moves or self.options.get("shortest", False)
        try:
            result = worker.solve(deal, self.options, evidence=shown)
        except DealError as error:
            return Result(id=deal.id, verdict="error", error=str(error))
        if self.verify and result.winnable and not shown:
            # A search of its own, so that verifying changes no row. The referee replays whatever evidence it finds.
            replayed = worker.solve(deal, self.options | {"difficulty": False}, evidence=True)
            if not replayed.winnable:
                return without_evidence(replayed)  # the time ran out, so no win is claimed
        return result


def _is_deck(item: Item) -> bool:
    return isinstance(item, Numbered) or item.deck is not None
