# The value: a small network that estimates the chance of winning, just before a card shows.
#
# Each held card is a task. Its rows and the game's are summed and rectified, which weighs that one task. The cards
# of each kind are then pooled, and the pools feed one hidden layer.

from solver.klondike.advice.features cimport CARD_ROWS, KINDS, OF_STOCK, ROWS, STOCK_ROWS, Features

cdef enum:
    WIDTH = 32
    INPUTS = (KINDS + 1) * WIDTH  # the last pool is the game's own rows
    HIDDEN = 32

cdef extern from *:
    """
    /* A function of this type is compiled for wider vectors too, and the loader picks what the processor has. */
    #if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
    #define SOLVER_WIDE __attribute__((target_clones("avx512f", "avx2", "default"), optimize("fp-contract=off")))
    #else
    #define SOLVER_WIDE
    #endif
    """
    ctypedef void wide_void "SOLVER_WIDE void"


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
