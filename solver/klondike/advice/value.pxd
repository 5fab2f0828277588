# The value: a small network that estimates the chance of winning, just before a card shows.
#
# Each held card is a task. Its rows and the game's are summed and rectified, which weighs that one task. The cards
# of each kind are then pooled, and the pools feed one hidden layer.

from solver.klondike.advice.features cimport CARD_ROWS, KINDS, OF_STOCK, ROWS, STOCK_ROWS, Features

cdef enum:
    WIDTH = 32
    INPUTS = (KINDS + 1) * WIDTH  # the last pool is the game's own rows
    HIDDEN = 32


cdef struct Net:
    float rows[ROWS][WIDTH]
    float hidden[INPUTS][HIDDEN]
    float bias[HIDDEN]
    float output[HIDDEN]


cdef struct Layers:
    float game[WIDTH]
    float inputs[INPUTS]
    float hidden[HIDDEN]


cdef float evaluate(const Net* net, const Features* features, Layers* layers) noexcept nogil


cdef inline int rows_of(int kind) noexcept nogil:
    return STOCK_ROWS if kind == OF_STOCK else CARD_ROWS


cdef inline float rectified(float x) noexcept nogil:
    return x if x > 0 else 0


cdef inline void add(float* total, const float* row) noexcept nogil:
    cdef Py_ssize_t j
    for j in range(WIDTH):
        total[j] += row[j]
