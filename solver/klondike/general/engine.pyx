"""The second engine as a Python object. Its methods mean what those of the tuned engine do."""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from solver.kernel.bits cimport bit, lowest, popcount, u8, u64
from solver.kernel.limits cimport Budget
from solver.kernel.table cimport Table, clear
from solver.klondike.general.ladder cimport (
    KEY_WORDS,
    MAX_STOCK,
    NO_CARD,
    UNKNOWN,
    UNLIMITED,
    WON,
    Rung,
    Search,
    State,
    Verdict,
    decide,
    turn_up,
)
from solver.klondike.general.steps cimport set_rules
from solver.klondike.search.encoding cimport card_at, index_of

from solver.cards import DECK
from solver.errors import DealError
from solver.klondike.general.schedule import schedule_for
from solver.result import Block

cdef u64 NO_LIMIT = ~0ULL


@cython.final
cdef class GeneralEngine:
    """Decides any of the nine Klondikes. One that is a `checker` has no safe moves, and another schedule."""

    cdef Search search
    cdef State root
    cdef Budget budget
    cdef Table table
    cdef object planned
    cdef bint checker
    cdef int ranks

    def __init__(self, Budget budget not None, bint checker=False):
        self.budget, self.checker = budget, checker
        self.search.meter = &budget.meter

    def __dealloc__(self):
        free(self.search.steps.items)
        free(self.search.sets.items)

    def decide(self, position, u64 effort=NO_LIMIT):
        return self.answer(position, 0, 0, effort)

    def decide_later(self, position):
        return self.decide(position)

    def can_release(self, position, cards, u64 effort=NO_LIMIT):
        released = sum(bit(index_of(card, position.ranks)) for card in set(cards))
        return not released or self.answer(position, released, 0, effort)

    def reach(self, position, int cards):
        cdef int below_the_aces = 52 - 4 * position.ranks
        found = self.answer(position, 0, max(cards, 1) + below_the_aces, NO_LIMIT)
        return self.search.found_up - below_the_aces if found else None if found is None else 0

    def decide_decks(self, bytes decks not None, rules):
        cdef u8 cards[7]
        cdef int pile, row
        cdef bytes deck, indices = bytes([index_of(card, 13) for card in DECK]).ljust(256, b"\xff")
        self.ranks, verdicts, states, seconds = 13, [], [], []
        for start in range(0, len(decks), 52):
            deck = decks[start:start + 52].translate(indices)
            if len(set(deck) - {255}) != 52:
                raise DealError("a deck must hold each of the 52 cards once")
            self.budget.restart()
            self.begin(rules, 7, 0)
            for pile in range(7):
                for row in range(pile + 1):
                    cards[row] = deck[row * (13 - row) // 2 + pile]
                self.add_pile(cards, pile + 1)
            self.add_stock(deck[28:])
            winnable = self.run(0, 0, NO_LIMIT)
            verdicts.append(({True: "winnable", False: "unwinnable", None: "undecided"}[winnable], winnable, None))
            states.append(self.budget.meter.states)
            seconds.append(self.budget.elapsed())
        return Block.bare(rules, verdicts, states, seconds)

    def line(self):
        names = [card_at(i, self.ranks) for i in range(64)]
        return [
            (names[step.card], step.goes_up, frozenset([names[i] for i in range(64) if step.free & bit(i)]))
            for step in self.search.line[:self.search.line_length]
        ]

    def release(self):
        self.table = None

    cdef object answer(self, position, u64 released, int cards_up, u64 effort):
        cdef int ranks = position.ranks
        cdef bytes chain
        self.ranks = ranks
        self.begin(position.rules, len(position.piles), position.redeals_used)
        for down, up in position.piles:
            chain = bytes([index_of(card, ranks) for card in down + up[:1]])
            self.add_pile(chain, len(chain))
            for card in up[1:]:
                self.root.cards.free |= bit(index_of(card, ranks))
        self.add_stock(bytes([index_of(card, ranks) for card in position.waste + position.stock]))
        self.root.waste = len(position.waste)
        return self.run(released, cards_up, effort)

    cdef int begin(self, rules, int piles, int redeals_used) except -1:
        """Start a deal with no card in its piles or stock."""
        memset(&self.root, 0, sizeof(State))
        memset(self.search.beneath, NO_CARD, 64)
        # Playing a stock card never takes more than one redeal.
        is_limited = rules.passes is not None and rules.passes - 1 - redeals_used < MAX_STOCK
        self.root.redeals = rules.passes - 1 - redeals_used if is_limited else UNLIMITED
        if self.table is None:
            self.table = Table(KEY_WORDS, self.budget.memory, self.budget)
            self.search.table = &self.table.slots
        clear(self.search.table)
        if self.planned != (rules, piles, self.ranks):
            self.plan(rules, piles)
        return 0

    cdef int plan(self, rules, int piles) except -1:
        cdef Search* search = &self.search
        cdef Rung* rung
        cdef Rung real = Rung(search.rungs[0].moving, bit(MAX_STOCK) - 1, True)
        schedule = schedule_for(rules, self.checker)
        set_rules(&search.tableau, &real.moving, rules, piles, self.ranks)
        real.moving.safe_moves = not self.checker
        search.draw, search.top, search.seed, search.pacing.thrift = rules.draw, len(schedule), self.checker, 0.3
        search.rungs[search.top] = real
        for number, entry in enumerate(schedule):
            rung = &search.rungs[number]
            rung[0] = real
            rung.places, rung.limited, rung.moving.is_floor = bit(entry.stock) - 1, entry.house_rules, entry.is_floor
            if not entry.house_rules:
                rung.moving.returning = search.tableau.deck
            search.pacing.first[number] = entry.ask_after
        self.planned = rules, piles, self.ranks
        return 0

    cdef void add_pile(self, const u8* cards, int count) noexcept:
        """Add a pile's face-down cards, bottom first, and its first face-up one."""
        cdef int i
        for i in range(count):
            self.root.cards.held |= bit(cards[i])
            self.search.beneath[cards[i]], self.search.depth[cards[i]] = cards[i - 1] if i else NO_CARD, i
        if count:
            turn_up(&self.search.tableau, &self.root.cards, cards[count - 1], count == 1)

    cdef void add_stock(self, bytes cards) noexcept:
        """Add the waste and the stock as one list, and make the cards past each rung's own optional there."""
        cdef Search* search = &self.search
        cdef Rung* rung
        cdef u64 optional, rest
        cdef int place, number, count = len(cards)
        self.root.stock = bit(count) - 1
        for place in range(count):
            search.stock_card[place], search.place[<u8>cards[place]] = cards[place], place
            self.root.cards.held |= bit(search.stock_card[place])
        for number in range(search.top):
            rung, optional = &search.rungs[number], 0
            for place in range(popcount(rung.places), count):
                optional |= bit(search.stock_card[place])
            # An optional card can be fetched and lifted even if no other may come down.
            if rung.moving.returning != search.tableau.deck:
                rung.moving.returning = optional
            rung.moving.optional, rung.moving.fetchable, rung.moving.tokens = optional, rung.moving.returning, 0
            rest = optional
            while rest:
                if popcount(search.tableau.twins[lowest(rest)] & optional) > 1:
                    rung.moving.tokens |= rest & -rest
                rest &= rest - 1

    cdef object run(self, u64 released, int cards_up, u64 effort):
        cdef Verdict verdict
        self.search.goal_released, self.search.goal_up = released, cards_up
        with nogil:
            verdict = decide(&self.search, &self.root, effort)
        self.budget.check()
        return None if verdict == UNKNOWN else verdict == WON
