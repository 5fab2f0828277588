cimport cython

from solver.kernel.bits cimport popcount
from solver.kernel.limits cimport Budget
from solver.kernel.table cimport Table
from solver.klondike.advice.exact cimport Exact
from solver.klondike.advice.game cimport BlindGame, Board
from solver.klondike.advice.plans cimport Plans
from solver.klondike.advice.value cimport CARDS, ON_THE_WAY, WINS, Net
from solver.klondike.engines.tuned.encoding cimport gone

cdef enum:
    # In training and roll-outs
    BREADTH = 30     # about how many states it searches for a better plan
    PATIENCE = 1000  # and the most for a first plan


@cython.final
cdef class Weights:
    cdef Net* net
    cdef void* block


cdef class Player:
    cdef Board board
    cdef Plans plans
    cdef Exact exact
    cdef Weights weights
    cdef Budget budget
    cdef Table table

    cdef bint for_cards  # if not, it plays to win
    cdef int best        # the node that `advance` chose
    cdef readonly bint is_exhausted  # and whether it had searched them all

    cdef float estimate(self, const BlindGame* game, int head) noexcept nogil
    cdef float value(self, const BlindGame* game) noexcept nogil
    cdef bint has_enough(self, float best, float hope, int breadth, int patience) noexcept nogil
    cdef float chance(self, const BlindGame* game, float value) noexcept nogil
    cdef float advance(self, BlindGame* game, int breadth, int patience) noexcept nogil


cdef inline float share_up(const BlindGame* game) noexcept nogil:
    return popcount(gone(game.state.free, game.state.held)) / <float>52


cdef inline int head_for(const BlindGame* game, bint for_cards) noexcept nogil:
    return (CARDS if for_cards else WINS) + (0 if game.due else ON_THE_WAY)
