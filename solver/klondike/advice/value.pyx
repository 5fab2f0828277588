"""Runs the network. Its loops have fixed lengths, so that compilers vectorise them."""

from libc.math cimport exp
from libc.stdint cimport int16_t as i16

from solver.kernel.bits cimport bit, lowest, u64
from solver.klondike.advice.features cimport GAME_ROWS, KINDS, Features
from solver.klondike.advice.wide cimport wide_void


cdef float evaluate(Net* net, const Features* features, int head, Layers* layers) noexcept nogil:
    cdef int total
    forward(net, features, head, layers, &total)
    return 1 / (1 + exp(-2.0 * total / (UNIT * UNIT)))


cdef wide_void forward(Net* net, const Features* features, int head, Layers* layers, int* total) noexcept nogil:
    pool_cards(layers.inputs, layers.game[0], net.rows[0], features)
    if halves_of(head) == 1:
        total[0] = weigh(&net.heads[head], layers, 1)
    else:
        pool_cards(layers.inputs + INPUTS, layers.game[1], net.rows[1], features)
        total[0] = weigh(&net.heads[head], layers, 2)


cdef inline void pool_cards(i16* inputs, i16* whole, Row* rows, const Features* features) noexcept nogil:
    cdef Row game, pool  # local copies, which the compiler knows that the weights don't overlap
    cdef u64 rest = bit(GAME_ROWS) - 1
    cdef Py_ssize_t i, j
    for j in range(WIDTH):
        game[j] = 0
    while rest:  # GCC fuses a counted loop with the one inside it, and then doesn't vectorise them
        i, rest = features.game[lowest(rest)], rest & (rest - 1)
        for j in range(WIDTH):
            game[j] += rows[i][j]
    for j in range(WIDTH):
        whole[j] = game[j]
    for j in range(WIDTH):
        inputs[KINDS * WIDTH + j] = rectified(game[j]) >> 1
    for i in range(KINDS):
        for j in range(WIDTH):
            pool[j] = 0
        add_cards(pool, game, rows, features, features.kinds[i] & ~features.placed, False)
        add_cards(pool, game, rows, features, features.kinds[i] & features.placed, True)
        for j in range(WIDTH):
            inputs[i * WIDTH + j] = pool[j]


cdef inline void add_cards(
    i16* pool, const i16* game, Row* rows, const Features* features, u64 cards, bint are_placed
) noexcept nogil:
    """A pool is a quarter of its cards' sum."""
    cdef Row one
    cdef Py_ssize_t j
    while cards:
        sum_rows(one, game, rows, &features.cards[0][lowest(cards)], are_placed)
        cards &= cards - 1
        for j in range(WIDTH):
            pool[j] += rectified(one[j]) >> 3


cdef inline int weigh(const Head* head, Layers* layers, int halves) noexcept nogil:
    cdef int unit, total = 0
    cdef Py_ssize_t i, j
    for i in range(halves * HIDDEN):
        unit = head.bias[i] * (UNIT // 2)
        for j in range(halves * INPUTS):
            unit += layers.inputs[j] * head.hidden[i][j]
        layers.hidden[i] = unit
    for i in range(halves * HIDDEN):
        layers.hidden[i] = max(layers.hidden[i], 0) // UNIT
        total += layers.hidden[i] * head.output[i]
    return total
