cimport cython

from solver.kernel.limits cimport Budget
from solver.kernel.table cimport Table
from solver.klondike.advice.exact cimport Exact
from solver.klondike.advice.game cimport Board, Game
from solver.klondike.advice.plans cimport Plans
from solver.klondike.advice.value cimport Net


@cython.final
cdef class Weights:
    cdef Net* net
    cdef void* block


cdef class Player:
    cdef Board board
    cdef Plans plans
    cdef Exact exact
    cdef const Net* net
    cdef Weights weights
    cdef Budget budget
    cdef Table table
    cdef public int breadth

    cdef float value(self, const Game* game) noexcept nogil
    cdef float advance(self, Game* game, bint valued) noexcept nogil
