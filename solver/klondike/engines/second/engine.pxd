from solver.kernel.bits cimport u8, u32, u64
from solver.kernel.table cimport Slots
from solver.klondike.engines.decider cimport Decider
from solver.klondike.engines.second.ladder cimport Search, State
from solver.klondike.engines.second.steps cimport Cards
from solver.klondike.referee.spread cimport Spread


cdef class SecondEngine(Decider):
    cdef Search search
    cdef Slots table
    cdef object planned
    cdef bint checker
    cdef u64 returning  # in the real game
    cdef u32 repairing  # the rungs on which a repair may bring any card down

    cdef int plan(self, rules, const Spread* spread) except -1
    cdef void add_pile(self, Cards* cards, const u8* pile, int count) noexcept nogil
    cdef void set_rungs(self, const State* root, u64 optional, u64 ghosts, bint repairs) noexcept nogil
