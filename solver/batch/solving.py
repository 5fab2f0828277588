"""What a worker does with a chunk of a batch: it makes a row for each deal."""

from dataclasses import replace
from itertools import groupby
from zlib import crc32

from .. import formats
from ..deal import Deal
from ..errors import DealError
from ..formats.header import TENS
from ..games import Rules, game_of
from ..options import GAMES, POLICIES, Options, check_choice
from ..result import Result
from .chunks import Item, Numbered, count, deals_of
from .rows import Rows
from .workers import Worker

_DEFAULT_POLICY, _EARLIER_POLICY = "look-ahead", "pattern-order"


class Solving:
    """Decks that need only a verdict go to the engine together. Any other deal is solved by itself."""

    def __init__(self, options: Options, moves: bool = False, verify: bool = False) -> None:
        self.options, self._verify = options, verify
        self._shows_evidence = moves or options.get("shortest", False)
        # These would otherwise be found out deal by deal, and give an error row for each.
        for name, choices in (("format", formats.READABLE), ("policy", POLICIES)):
            check_choice(name, options.get(name, choices[0]), choices)
        self._moves = moves
        self._salts = dict.fromkeys(GAMES, self._salt(options))
        self._unnamed_policy = _DEFAULT_POLICY
        self._may_be_old = bool(options.get("trials")) and "policy" not in options
        if self._may_be_old:
            self._salts[TENS] = self._salt(options | {"policy": _DEFAULT_POLICY})

    def _salt(self, options: Options) -> int:
        """Result files keep this, so its recipe can't change. It is 0 when no option adds to a row."""
        names = "shortest", "difficulty", "trials", "seed", "policy", "most_cards", "cross_check", "proof"
        extras = self._moves, *map(options.get, names)
        return crc32(" ".join(str(extra or "") for extra in extras).rstrip().encode())

    def checksum(self, item: Item) -> int | None:
        """A number that changes with the deal, unless that is numbered, and with the options that add to a row."""
        if item.rules is None:
            return None
        salt = self._salts[item.rules.game]
        if isinstance(item, Numbered):
            return salt or None
        if item.deck:
            return crc32(item.deck, salt)
        position = item.layout or item.position
        if position.game == TENS:  # by its values alone, as a king and a ten are the same card to the game
            position = type(position).from_dict(position.to_dict())
        return crc32(formats.write(position, with_rules=False).encode(), salt)

    def made(self, item: Item, checksum: int | None) -> bool:
        """Whether a row with this checksum is what this run makes of `item`.

        A file's odds must all come from one policy. So if its first row of 10-20-30 was made when the default was
        another, the run goes on under that one.
        """
        if self._may_be_old and item.rules and item.rules.game == TENS:
            self._may_be_old = False
            if checksum != self.checksum(item):
                self._salts[TENS], self._unnamed_policy = self._salt(self.options), _EARLIER_POLICY
        return checksum == self.checksum(item)

    def __call__(self, chunk: list[Item], worker: Worker) -> list[Rows]:
        parts = []
        for rules, group in groupby(
            chunk, lambda item: item.rules if isinstance(item, Numbered) or item.deck else None
        ):
            items = list(group)
            if rules and self._is_bare(rules):
                parts.append(self._decide(worker, items, rules))
            else:
                parts.append(self._solve(worker, items))
        return parts

    def _is_bare(self, rules: Rules) -> bool:
        wants_odds = self.options.get("trials") and game_of(rules).plays_out
        wants_more = any(map(self.options.get, ("difficulty", "most_cards", "cross_check", "proof")))
        return not (self._shows_evidence or wants_odds or wants_more)

    def _decide(self, worker: Worker, items: list[Item], rules: Rules) -> Rows:
        decks = b"".join(item.decks() if isinstance(item, Numbered) else item.deck or b"" for item in items)
        rows = worker.decide(decks, rules, self.options, replay=self._verify)
        if len(items) == 1 and isinstance(run := items[0], Numbered):
            return replace(rows, ids=run.ids(), checksums=[self.checksum(run)] * count(run))
        ids: list[str | None] = []
        checksums: list[int | None] = []
        for item in items:
            ids += item.ids() if isinstance(item, Numbered) else [item.id]
            checksums += [self.checksum(item)] * count(item)
        return replace(rows, ids=ids, checksums=checksums)

    def _solve(self, worker: Worker, items: list[Item]) -> Rows:
        deals = [(deal, item) for item in items for deal in deals_of(item)]
        return Rows.of([self._result(worker, deal) for deal, _ in deals], [self.checksum(item) for _, item in deals])

    def _result(self, worker: Worker, deal: Deal) -> Result:
        is_tens = deal.rules and deal.rules.game == TENS
        options = Options(policy=self._unnamed_policy) | self.options if is_tens else self.options
        try:
            result = worker.solve(deal, options, evidence=self._shows_evidence)
        except DealError as error:
            return Result(id=deal.id, verdict="error", error=error.message)
        if self._verify and result.winnable and not self._shows_evidence:  # apart, so that it can change no row
            worker.replay(deal)
        return result
