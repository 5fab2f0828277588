from solver.kernel.bits cimport u64
from solver.kernel.limits cimport Meter
from solver.ten_twenty_thirty.search.board cimport Board
from solver.ten_twenty_thirty.search.column cimport COLUMNS


# The stock is `known` cards in order, then `hidden` ones in no order, then the cards that have been removed.
cdef struct Sitting:
    Board board
    int known, hidden
    bint reshuffles  # the removed cards become hidden when their turn comes


cdef struct Tally:
    u64 trials, endless
    u64 columns_left[COLUMNS + 1]


cdef void play_out(Tally* tally, const Sitting* start, u64 trials, u64 seed, bint looks, Meter* meter) noexcept nogil
