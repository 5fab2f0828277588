cimport cython

from solver.kernel.limits cimport Budget
from solver.klondike.advice.player cimport Player
from solver.klondike.advice.value cimport Net


@cython.final
cdef class Weights:
    cdef Net* net
    cdef void* block


cdef class QuickPlayer:
    cdef Player player
    cdef Weights weights
    cdef Budget budget
