from solver.kernel.bits cimport u64
from solver.ten_twenty_thirty.search.board cimport Board
from solver.ten_twenty_thirty.search.column cimport COLUMNS
from solver.ten_twenty_thirty.search.workspace cimport Workspace

cdef enum:
    MOST_PICKS = 3


# The stock is `known` cards in order, then `hidden` ones in no order, then the cards that have been removed.
cdef struct Sitting:
    Board board
    int known, hidden
    u64 fixed        # a bit for each place among the `hidden` ones whose card is known after all, and stays there
    bint reshuffles  # the removed cards become hidden when their turn comes
    u64 effort       # of the looking ahead so far, counted in cards that take as long to deal


cdef struct Tally:
    u64 endless
    u64 columns_left[COLUMNS + 1]
    u64 beats[MOST_PICKS]  # the trials that this start won and that one didn't


# Several starts, each of which is played once in every trial, with the same random numbers.
cdef struct Match:
    Sitting starts[MOST_PICKS]
    Tally tallies[MOST_PICKS]
    int count
    bint looks     # picks are made by looking ahead
    bint searches  # and by a search for a win, once the whole order is known for good
    u64 trials


cdef void play_out(Match* match, u64 trials, u64 effort, u64 seed, Workspace* work) noexcept nogil
