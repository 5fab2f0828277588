"""Runs the network. Its loops have fixed lengths and no sums across lanes, so that compilers vectorise them."""

from libc.math cimport exp

from solver.kernel.bits cimport u16
from solver.klondike.advice.features cimport CARD_ROWS, GAME_ROWS, KINDS, OF_STOCK, STOCK_ROWS, Features
from solver.klondike.advice.wide cimport wide_void


cdef float evaluate(const Net* net, const Features* features, Layers* layers) noexcept nogil:
    cdef float total = 0
    cdef int i
    forward(net, features, layers)
    for i in range(HIDDEN):
        total += layers.hidden[i] * net.output[i]
    return 1 / (1 + exp(-total))


cdef wide_void forward(const Net* net, const Features* features, Layers* result) noexcept nogil:
    cdef Layers layers  # a local copy, which the compiler knows that the weights don't overlap
    cdef float pool[WIDTH]
    cdef float sums[4][HIDDEN]
    cdef const u16* rows
    cdef float one[WIDTH]
    cdef Py_ssize_t i, j, k, kind, card = 0

    # 1. The game's own rows.
    for j in range(WIDTH):
        layers.game[j] = 0
    for i in range(GAME_ROWS):
        add(layers.game, net.rows[features.game[i]])
    for j in range(WIDTH):
        layers.inputs[KINDS * WIDTH + j] = rectified(layers.game[j])

    # 2. The cards, pooled by kind.
    for kind in range(KINDS):
        for j in range(WIDTH):
            pool[j] = 0
        while card < features.ends[kind]:
            rows = features.cards[card]
            card += 1
            one = layers.game
            for i in range(CARD_ROWS):
                add(one, net.rows[rows[i]])
            if kind == OF_STOCK:
                for i in range(CARD_ROWS, STOCK_ROWS):
                    add(one, net.rows[rows[i]])
            for j in range(WIDTH):
                pool[j] += rectified(one[j])
        for j in range(WIDTH):
            layers.inputs[kind * WIDTH + j] = pool[j] * <float>0.25

    # 3. The hidden layer, summed pool by pool so that no addition waits for the last.
    for k in range(4):
        for j in range(HIDDEN):
            sums[k][j] = 0
    for i in range(WIDTH):
        for k in range(4):
            for j in range(HIDDEN):
                sums[k][j] += layers.inputs[k * WIDTH + i] * net.hidden[k * WIDTH + i][j]
    for j in range(HIDDEN):
        layers.hidden[j] = rectified(net.bias[j] + sums[0][j] + sums[1][j] + sums[2][j] + sums[3][j])
    result[0] = layers
