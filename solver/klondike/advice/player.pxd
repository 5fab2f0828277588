cimport cython

from solver.kernel.limits cimport Budget
from solver.kernel.table cimport Table
from solver.klondike.advice.exact cimport Exact
from solver.klondike.advice.game cimport Board, Game
from solver.klondike.advice.plans cimport Plans
from solver.klondike.advice.value cimport Net

cdef enum:
    BREADTH = 300    # the most states that it searches for a better plan, in training and roll-outs
    PATIENCE = 2000  # and for a first plan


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

    cdef float value(self, const Game* game) noexcept nogil
    cdef float advance(self, Game* game, int breadth, int patience) noexcept nogil
