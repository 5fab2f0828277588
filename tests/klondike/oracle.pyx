"""The tests' second solver with no shortcuts. Like brute.py it tries every legal move, but it is compiled."""

from functools import cache

from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from solver.kernel.bits cimport u8, u64
from solver.kernel.meter cimport Meter, meter_up_to
from solver.kernel.table cimport Slots, close_table, lookup, open_table, store

from solver.cards import CODES, DECK

cdef enum:
    # What a card can lie on, besides another card. Its code is 4 times its rank, from 0, plus its suit.
    GROUND = 52
    FOUNDATION = 53
    TALON = 54
    FACE_DOWN = 128
    KEY_WORDS = 7


cdef struct Spread:
    u8 on[52]   # so the order of the piles makes no difference
    u8 drawn    # how many cards the waste has
    u8 redeals  # used, if they are limited
    u8 padding[2]


@cache
def fits(rules, ranks):
    """Each card with each thing that it may be put on, by the referee's rules."""
    tops = [*DECK, None]
    return [(card, top) for card in range(4 * ranks) for top in range(53) if rules.takes(tops[top], DECK[card], ranks)]


cdef class Oracle:
    """Visits every position that play can lead to, but no more than `most`. One that is evicted is visited again."""

    cdef Slots seen
    cdef Meter meter
    cdef Spread* stack
    cdef Py_ssize_t size, count, most
    cdef bint takes[52][53]
    cdef bint worry_back
    cdef int cards, piles, draw, passes
    cdef bytes talon

    def __init__(self, position, Py_ssize_t most):
        cdef Spread start
        cdef int card, top
        rules = position.rules
        self.meter, self.most = meter_up_to(1), most
        self.stack = <Spread*>malloc(most * sizeof(Spread))
        if self.stack == NULL or not open_table(&self.seen, KEY_WORDS, 1 << 34, &self.meter, KEY_WORDS, KEY_WORDS):
            raise MemoryError
        self.piles, self.draw, self.worry_back = len(position.piles), rules.draw, rules.worry_back
        self.passes = min(rules.passes - position.redeals_used, 255) if rules.passes else 0
        self.cards = 4 * position.ranks
        for card, top in fits(rules, position.ranks):
            self.takes[card][top] = True

        memset(&start, 0, sizeof(Spread))
        memset(start.on, FOUNDATION, 52)  # so are the cards that a small game lacks, which nothing takes
        for down, up in position.piles:
            top = GROUND
            for each in down + up:
                start.on[CODES[each]], top = top + FACE_DOWN * (each in down), CODES[each]
        self.talon = bytes([CODES[each] for each in position.waste + position.stock])
        for card in self.talon:
            start.on[card] = TALON
        start.drawn = len(position.waste)
        self.push(start)

    def __dealloc__(self):
        free(self.stack)
        close_table(&self.seen)

    def is_winnable(self):
        """`None` if there are too many positions."""
        while self.size and self.count <= self.most:
            self.size -= 1
            if self.visit(self.stack[self.size]):
                return True
        return False if self.count <= self.most else None

    cdef void push(self, Spread spread) noexcept:
        cdef u64 key[KEY_WORDS]
        memcpy(key, &spread, sizeof(key))
        if not lookup(&self.seen, key, KEY_WORDS):
            store(&self.seen, key, KEY_WORDS, 1)
            self.count += 1
            if self.count <= self.most:
                self.stack[self.size] = spread
                self.size += 1

    cdef bint visit(self, Spread spread) noexcept:
        """Push the position after each legal move. True if this one is won."""
        cdef bint covered[FACE_DOWN]
        cdef int card, target, source, left = 0, waste_top = -1, roots = 0, up = 0, piles = 0
        cdef int tops[52]
        cdef bint is_next
        cdef Spread turned = spread
        memset(covered, 0, sizeof(covered))
        for card in range(52):
            covered[spread.on[card] % FACE_DOWN] = True
            roots += spread.on[card] % FACE_DOWN == GROUND
            up += spread.on[card] == FOUNDATION
        for card in range(52):
            if spread.on[card] <= GROUND and not covered[card]:
                tops[piles], piles = card, piles + 1
        for card in self.talon:
            left += spread.on[card] == TALON
            if left == spread.drawn and spread.on[card] == TALON:
                waste_top = card

        if spread.drawn < left:
            turned.drawn = min(spread.drawn + self.draw, left)
        elif spread.redeals + 1 != self.passes:
            turned.drawn, turned.redeals = 0, spread.redeals + (self.passes > 0)
        if left:
            self.push(turned)

        for card in range(52):
            source = spread.on[card]
            if source == FOUNDATION:
                if not self.worry_back or (card + 4 < self.cards and spread.on[card + 4] == FOUNDATION):
                    continue
            elif source >= FACE_DOWN or (source == TALON and card != waste_top):
                continue
            for target in tops[:piles]:
                if self.takes[card][target]:
                    self.move(spread, card, target)
            if self.takes[card][GROUND] and roots < self.piles:
                self.move(spread, card, GROUND)
            is_next = card < 4 or spread.on[card - 4] == FOUNDATION
            if is_next and source != FOUNDATION and not covered[card]:
                self.move(spread, card, FOUNDATION)
        return up == 52

    cdef inline void move(self, Spread spread, int card, int target) noexcept:
        cdef int source = spread.on[card]
        if source < GROUND:
            spread.on[source] %= FACE_DOWN
        spread.drawn -= source == TALON
        spread.on[card] = target
        self.push(spread)
