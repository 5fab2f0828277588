# Declares `SecondEngine`, so that the prover (proofs/prover.pyx) can extend it. See engine.pyx.

from solver.kernel.bits cimport u8, u32, u64
from solver.kernel.table cimport Slots
from solver.klondike.engines.decider cimport Decider
from solver.klondike.engines.second.ladder cimport Search, State
from solver.klondike.engines.second.steps cimport Cards
from solver.klondike.referee.spread cimport Spread


cdef class SecondEngine(Decider):
    cdef Search search
    cdef Slots table
    cdef object planned  # the rules, piles and ranks that the rungs were last set up for
    cdef bint checker    # whether this is the cross-checking run, with no safe moves and other rungs
    cdef u64 returning   # the cards that may come down from the foundations in the real game
    cdef u32 repairing   # a bit for each rung on which a repair may bring any card down

    cdef int plan(self, rules, const Spread* spread) except -1
    cdef void add_pile(self, Cards* cards, const u8* pile, int count) noexcept nogil
    cdef void set_rungs(self, const State* root, u64 optional, u64 ghosts, bint repairs) noexcept nogil
