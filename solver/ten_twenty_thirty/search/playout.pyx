"""Games played to their end with random shuffles, taking the first pattern or looking ahead.

No shuffled order is ever made: a hidden card is drawn at random only as it is dealt. So a policy has none to see.
"""

from libc.math cimport INFINITY
from libc.string cimport memcmp, memcpy, memset

from solver.kernel.bits cimport highest, popcount, u8, u64
from solver.kernel.limits cimport Meter, tick
from solver.kernel.rng cimport below, mix, next_word
from solver.ten_twenty_thirty.search.board cimport Board, cards_of, deal, patterns, stock_size, take
from solver.ten_twenty_thirty.search.column cimport Remainders, list_remainders, next_remainder

cdef enum:
    ENDLESS_CARDS = 5000  # a game that deals this many past the known cards is called endless
    TURNS_AHEAD = 3       # each one more takes five times as long, for less and less
    VALUE_SLOTS = 11

cdef double ROUNDING = 1e-9  # picks whose prospects differ by less are equal, on every platform


# For each of a column's next turns, the chance of each value.
cdef struct Forecast:
    double chances[TURNS_AHEAD * VALUE_SLOTS]


cdef inline int deal_any(Sitting* sitting, u64* random) noexcept nogil:
    cdef u8* stock = sitting.board.queue + sitting.board.front
    cdef int drawn
    if sitting.known:
        sitting.known -= 1
    else:
        if sitting.reshuffles and not sitting.hidden:
            sitting.hidden = stock_size(&sitting.board)
        if sitting.hidden:
            drawn = below(random, sitting.hidden)
            stock[0], stock[drawn] = stock[drawn], stock[0]
            sitting.hidden -= 1
    return deal(&sitting.board, 1)


cdef void foresee(Forecast* forecast, const Sitting* sitting) noexcept nogil:
    """What the column dealt to last may get, if no column is cleared meanwhile: a known card, or any of some pile."""
    cdef const u8* stock = sitting.board.queue + sitting.board.front
    cdef int turn, place, first, end, i
    cdef int size = stock_size(&sitting.board), removed = sitting.known + sitting.hidden
    memset(forecast, 0, sizeof(Forecast))
    for turn in range(TURNS_AHEAD):
        place = (turn + 1) * popcount(sitting.board.live) - 1
        if place >= size:
            first, end = 0, size
        elif place < sitting.known or (place >= removed and not sitting.reshuffles):
            first, end = place, place + 1
        elif place < removed:
            first, end = sitting.known, removed
        else:
            first, end = removed, size
        for i in range(first, end):
            forecast.chances[turn * VALUE_SLOTS + stock[i]] += 1.0 / (end - first)


cdef double shortest_prospect(const double* chances, Remainders* rest, int turns) noexcept nogil:
    """The least length that a column can expect after `turns` with these chances, of the remainders in `rest`."""
    cdef Remainders later
    cdef double expected, shortest = INFINITY
    cdef int card
    while next_remainder(rest):
        expected = rest.length
        if turns > 0 and rest.length:
            expected = 0
            memcpy(later.column, rest.column + rest.start, rest.length)
            for card in range(1, VALUE_SLOTS):
                if chances[card]:
                    list_remainders(&later, rest.length, card)
                    expected += chances[card] * shortest_prospect(chances + VALUE_SLOTS, &later, turns - 1)
        shortest = min(shortest, expected)
    return shortest


cdef int look_ahead(const Sitting* sitting, int drops) noexcept nogil:
    """The pattern after which the column can expect to be shortest. Of equal ones, the first."""
    cdef const u8* column = cards_of(&sitting.board, sitting.board.last)
    cdef int drop, size = sitting.board.sizes[sitting.board.last] - 3, best = highest(drops)
    cdef double expected, shortest = INFINITY
    cdef Forecast forecast
    cdef Remainders rest
    if memcmp(column, column + 1, size + 1) == 0:
        return best  # all alike, as in many an endless game
    foresee(&forecast, sitting)
    while drops:
        drop = highest(drops)
        drops ^= 1 << drop
        memcpy(rest.column, column + drop, size)
        list_remainders(&rest, size, 0)
        expected = shortest_prospect(forecast.chances, &rest, TURNS_AHEAD)
        if expected < shortest - ROUNDING:
            shortest, best = expected, drop
    return best


cdef inline bint play(Sitting* sitting, int cards, u64* random, bint looks) noexcept nogil:
    """Deal up to `cards`, making the removals. True means that the game has ended."""
    cdef Board* board = &sitting.board
    cdef int drops = patterns(board)
    while True:
        if drops:
            take(board, look_ahead(sitting, drops) if looks and drops & (drops - 1) else highest(drops))
            drops = patterns(board)
        elif not board.live or not stock_size(board):
            return True
        elif not cards:
            return False
        else:
            drops = deal_any(sitting, random)
            cards -= 1


cdef void play_out(Tally* tally, const Sitting* start, u64 trials, u64 seed, bint looks, Meter* meter) noexcept nogil:
    """Add games to the tally, each counted as one state, until it has `trials` or a limit is reached."""
    cdef Sitting opening = start[0], sitting
    cdef u64 seeds = mix(seed), random = 0
    play(&opening, opening.known, &random, looks)  # the known cards go the same way in every game
    while tally.trials < trials and not tick(meter):
        sitting, random = opening, next_word(&seeds)
        if play(&sitting, ENDLESS_CARDS, &random, looks):
            tally.columns_left[popcount(sitting.board.live)] += 1
        else:
            tally.endless += 1
        tally.trials += 1
