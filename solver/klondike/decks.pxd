from solver.kernel.bits cimport u8
from solver.kernel.limits cimport Budget
from solver.klondike.winning cimport MAX_LINE, Played

cdef enum Verdict:
    UNKNOWN = 0
    LOST
    WON


cdef struct Line:
    # The steps from the root, in the real game
    Played steps[MAX_LINE]
    int length


cdef class Decider:
    cdef Budget budget
    cdef Line* found

    cdef int expect_decks(self, object rules) except -1
    cdef Verdict decide_deck(self, const u8* deck) noexcept nogil
