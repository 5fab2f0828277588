# The fields of the classes in adviser.pyx, declared here so that the trainer (benchmarks/training.pyx) can use them.

cimport cython

from solver.kernel.limits cimport Budget
from solver.klondike.advice.player cimport Player
from solver.klondike.advice.value cimport Net


@cython.final
cdef class Weights:
    cdef Net* net
    cdef void* block  # the allocation that `net` lies in, at the start of a cache line


cdef class QuickPlayer:
    cdef Player player
    cdef Weights weights
    cdef Budget budget
