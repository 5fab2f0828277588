cimport cython

from solver.kernel.bits cimport u64
from solver.klondike.engines.tuned.engine cimport Engine
from solver.klondike.referee.spread cimport Spread
from solver.klondike.shortest.state cimport CARDS, Setup, State


@cython.final
cdef class DeadEnds:
    cdef Engine engine
    cdef u64 renamed[CARDS]  # each card's bit in that engine

    cdef int begin(self, object rules, const Spread* spread, size_t memory) except -1
    cdef u64 rename(self, u64 cards) noexcept nogil
    cdef bint has(self, const Setup* game, const State* state) noexcept nogil
