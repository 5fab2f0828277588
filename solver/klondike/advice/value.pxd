# The value: a small network that estimates how a game will end.
#
# Each held card is a task. Its rows and the game's are summed and rectified, which weighs that one task. The cards
# of each kind are then pooled, and the pools feed one hidden layer for each thing that is estimated.
# All of it comes in two halves. The end of a plan gets both, and the many states on the way get only the first.
# It works in whole numbers: a weight counts in steps of 1 / UNIT, and an input or a hidden unit in twice that.

from libc.stdint cimport int16_t as i16

from solver.kernel.bits cimport u16
from solver.klondike.advice.features cimport KINDS, ROWS, Features

cdef enum:
    # Of a half
    WIDTH = 32
    INPUTS = (KINDS + 1) * WIDTH  # the last pool is the game's own rows
    HIDDEN = 16

    UNIT = 2048

cdef enum:
    # The heads
    WINS            # the chance of winning
    CARDS           # in a game played for cards, the share of those not yet up that will go up
    WINS_FOR_CARDS  # the chance of winning such a game
    ON_THE_WAY      # plus WINS or CARDS: the same, by the first half
    HEADS = ON_THE_WAY + 2

ctypedef i16 Row[WIDTH]


cdef struct Head:
    i16 hidden[2 * HIDDEN][2 * INPUTS]
    i16 bias[2 * HIDDEN]
    i16 output[2 * HIDDEN]


cdef struct Net:
    Row rows[2][ROWS]
    Head heads[HEADS]


cdef struct Layers:
    Row game[2]
    i16 inputs[2 * INPUTS]
    int hidden[2 * HIDDEN]


cdef float evaluate(Net* net, const Features* features, int head, Layers* layers) noexcept nogil


cdef inline int halves_of(int head) noexcept nogil:
    return 1 if head >= ON_THE_WAY else 2


cdef inline i16 rectified(i16 x) noexcept nogil:
    return x if x > 0 else 0


cdef inline void sum_rows(i16* total, const i16* game, Row* rows, const u16* card, bint is_placed) noexcept nogil:
    """`card` points into `Features.cards[0]`. Compilers keep the sum in registers only if it is written out."""
    cdef Py_ssize_t j
    for j in range(WIDTH):
        total[j] = game[j] + rows[card[0]][j] + rows[card[64]][j] + rows[card[128]][j]
        total[j] += rows[card[192]][j] + rows[card[256]][j]
    if is_placed:
        for j in range(WIDTH):
            total[j] += rows[card[320]][j] + rows[card[384]][j] + rows[card[448]][j] + rows[card[512]][j]
