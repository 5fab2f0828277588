from solver.kernel.bits cimport u64
from solver.kernel.limits cimport Budget
from solver.klondike.engines.winning cimport MAX_LINE, Played
from solver.klondike.referee.spread cimport Spread

cdef extern from "<stdint.h>":
    const u64 ANY_EFFORT "UINT64_MAX"

cdef enum Verdict:
    UNKNOWN = 0
    LOST
    WON


cdef struct Goal:
    # Something less than a win that counts as one. Both are 0 in a search for a verdict.
    int cards_up
    u64 released


cdef struct StepPath:
    # The steps from the root, in the real game
    Played steps[MAX_LINE]
    int length
    int cards_up  # at their end


cdef class Decider:
    cdef Budget budget
    cdef StepPath* found

    cdef object answer(self, object position, Goal goal, u64 effort)
    cdef object told(self, Verdict verdict)
    cdef int prepare(self, object rules, const Spread* spread) except -1
    cdef Verdict decide_spread(self, const Spread* spread, Goal goal, u64 effort) noexcept nogil
