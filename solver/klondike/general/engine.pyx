"""The second engine as a Python object. Its methods mean what those of the tuned engine do."""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from solver.kernel.bits cimport bit, lowest, popcount, u8, u64
from solver.kernel.limits cimport Budget
from solver.kernel.table cimport Table, clear
from solver.klondike.decks cimport UNKNOWN, WON, Decider, Verdict
from solver.klondike.general.ladder cimport (
    KEY_WORDS, MAX_STOCK, NO_CARD, UNLIMITED, Rung, Search, State, decide, turn_up,
)
from solver.klondike.general.steps cimport set_rules
from solver.klondike.search.encoding cimport index_of, index_of_code

from solver.klondike.general.schedule import schedule_for

cdef u64 NO_LIMIT = ~0ULL


@cython.final
cdef class GeneralEngine(Decider):
    """Decides any of the nine Klondikes. One that is a `checker` has no safe moves, and another schedule."""

    cdef Search search
    cdef State root
    cdef Table table
    cdef object planned
    cdef bint checker
    cdef int redeals

    def __init__(self, Budget budget not None, bint checker=False):
        self.budget, self.checker = budget, checker
        self.search.meter = &budget.meter
        self.found = &self.search.line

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

    def release(self):
        self.table = None

    cdef int expect_decks(self, object rules) except -1:
        return self.prepare(rules, 7, 13, 0)

    cdef Verdict decide_deck(self, const u8* deck) noexcept nogil:
        cdef u8 cards[MAX_STOCK]
        cdef int pile, i
        self.begin()
        for pile in range(7):
            for i in range(pile + 1):
                cards[i] = index_of_code(deck[i * (13 - i) // 2 + pile])
            self.add_pile(cards, pile + 1)
        for i in range(MAX_STOCK):
            cards[i] = index_of_code(deck[28 + i])
        self.add_stock(cards, MAX_STOCK)
        return decide(&self.search, &self.root, NO_LIMIT)

    cdef object answer(self, position, u64 released, int cards_up, u64 effort):
        cdef int ranks = position.ranks
        cdef bytes chain
        cdef Verdict verdict
        self.prepare(position.rules, len(position.piles), ranks, position.redeals_used)
        self.begin()
        for down, up in position.piles:
            chain = bytes([index_of(card, ranks) for card in down + up[:1]])
            self.add_pile(chain, len(chain))
            for card in up[1:]:
                self.root.cards.free |= bit(index_of(card, ranks))
        chain = bytes([index_of(card, ranks) for card in position.waste + position.stock])
        self.add_stock(chain, len(chain))
        self.root.waste = len(position.waste)
        self.search.goal_released, self.search.goal_up = released, cards_up
        with nogil:
            verdict = decide(&self.search, &self.root, effort)
        self.budget.check()
        return None if verdict == UNKNOWN else verdict == WON

    cdef int prepare(self, rules, int piles, int ranks, int redeals_used) except -1:
        """Set up what doesn't depend on the deal."""
        # Playing a stock card never takes more than one redeal.
        is_limited = rules.passes is not None and rules.passes - 1 - redeals_used < MAX_STOCK
        self.redeals = rules.passes - 1 - redeals_used if is_limited else UNLIMITED
        if self.table is None:
            self.table = Table(KEY_WORDS, self.budget.memory, self.budget)
            self.search.table = &self.table.slots
        if self.planned != (rules, piles, ranks):
            self.plan(rules, piles, ranks)
        return 0

    cdef void begin(self) noexcept nogil:
        """Start a deal with no card in its piles or stock."""
        memset(&self.root, 0, sizeof(State))
        memset(self.search.beneath, NO_CARD, 64)
        self.root.redeals, self.search.goal_released, self.search.goal_up = self.redeals, 0, 0
        clear(self.search.table)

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

    cdef void add_stock(self, const u8* cards, int count) noexcept nogil:
        """Add the waste and the stock as one list, and make the cards past each rung's own optional there."""
        cdef Search* search = &self.search
        cdef Rung* rung
        cdef u64 optional, rest
        cdef int place, number
        self.root.stock = bit(count) - 1
        for place in range(count):
            search.stock_card[place], search.place[cards[place]] = cards[place], place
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
