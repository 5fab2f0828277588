"""The second engine as a Python object that owns its memory."""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from solver.kernel.bits cimport bit, lowest, popcount, u8, u64
from solver.kernel.limits cimport Budget
from solver.kernel.table cimport Table, clear
from solver.klondike.engines.decider cimport Decider, Goal, Verdict
from solver.klondike.engines.numbering cimport index_of, read_pile
from solver.klondike.engines.second.ladder cimport KEY_WORDS, Rung, Search, State, decide, turn_up
from solver.klondike.engines.second.steps cimport set_rules
from solver.klondike.referee.spread cimport MAX_STOCK, NO_CARD, PILES, Spread, redeals_within

from solver.klondike.engines.second.schedule import schedule_for


@cython.final
cdef class SecondEngine(Decider):
    """Decides any of the nine Klondikes. One that is a `checker` has no safe moves, and another schedule."""

    cdef Search search
    cdef State root
    cdef Table table
    cdef object planned
    cdef bint checker

    def __init__(self, Budget budget not None, bint checker=False):
        self.budget, self.checker = budget, checker
        self.search.meter = &budget.meter
        self.found = &self.search.line

    def __dealloc__(self):
        free(self.search.steps.items)
        free(self.search.sets.items)

    def release(self):
        self.table = None

    cdef int prepare(self, object rules, const Spread* spread) except -1:
        if self.table is None:
            self.table = Table(KEY_WORDS, self.budget.memory, self.budget)
            self.search.table = &self.table.slots
        if self.planned != (rules, spread.pile_count, spread.ranks):
            self.plan(rules, spread.pile_count, spread.ranks)
        return 0

    cdef Verdict decide_spread(self, const Spread* spread, Goal goal, u64 effort) noexcept nogil:
        cdef u8 held[PILES]
        cdef int pile
        memset(&self.root, 0, sizeof(State))
        memset(self.search.beneath, NO_CARD, 64)
        clear(self.search.table)
        self.root.waste, self.root.redeals, self.search.goal = spread.drawn, redeals_within(spread, MAX_STOCK), goal
        for pile in range(spread.pile_count):
            self.add_pile(held, read_pile(spread, pile, held, &self.root.cards.free))
        self.add_stock(spread)
        return decide(&self.search, &self.root, effort)

    cdef int plan(self, rules, int piles, int ranks) except -1:
        cdef Search* search = &self.search
        cdef Rung* rung
        cdef Rung real = Rung(search.rungs[0].moving, bit(MAX_STOCK) - 1, True)
        schedule = schedule_for(rules, self.checker)
        set_rules(&search.tableau, &real.moving, rules, piles, ranks)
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
        self.planned = rules, piles, ranks
        return 0

    cdef void add_pile(self, const u8* cards, int count) noexcept nogil:
        """Add a pile's face-down cards, bottom first, and its first face-up one."""
        cdef int i
        for i in range(count):
            self.root.cards.held |= bit(cards[i])
            self.search.beneath[cards[i]], self.search.depth[cards[i]] = cards[i - 1] if i else NO_CARD, i
        if count:
            turn_up(&self.search.tableau, &self.root.cards, cards[count - 1], count == 1)

    cdef void add_stock(self, const Spread* spread) noexcept nogil:
        """Add the waste and the stock as one list, and make the cards past each rung's own optional there."""
        cdef Search* search = &self.search
        cdef Rung* rung
        cdef u64 optional, rest
        cdef int place, number, card, count = spread.talon_size
        self.root.stock = bit(count) - 1
        for place in range(count):
            card = index_of(spread.talon[place], spread.ranks)
            search.stock_card[place], search.place[card] = card, place
            self.root.cards.held |= bit(card)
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
