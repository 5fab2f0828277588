"""Teaches the value from the quick player's own games, by TD(λ). benchmarks/train_advice.py runs it."""

cimport cython
from libc.math cimport sqrt

from solver.kernel.bits cimport u8, u16, u64
from solver.kernel.rng cimport below
from solver.klondike.advice.features cimport GAME_ROWS, KINDS, ROWS, Features, describe
from solver.klondike.advice.game cimport SLOTS, Game, lay_out, set_rules, show_all, slot_of
from solver.klondike.advice.player cimport BREADTH, PATIENCE, Player
from solver.klondike.advice.value cimport HIDDEN, INPUTS, WIDTH, Layers, Net, add, evaluate, rows_of
from solver.klondike.advice.wide cimport wide_void
from solver.klondike.engines.numbering cimport index_of
from solver.klondike.referee.spread cimport MAX_STOCK, PILES, UNSEEN, Spread, deal, set_rules as clear_spread

cdef enum:
    MAX_TURNS = 46  # each shows a card, but for the last
    STRAY_ONE_IN = 50
    MOST_BOOST = 6

cdef float TRACE = 0.5        # λ
cdef float DENSE_SHARE = 0.3  # of the rate, for the layers after the pools
cdef float GAME_SHARE = 0.05  # and for the game's rows, which get the gradient of every card


cdef struct Pace:
    float rate
    float boost[ROWS]  # a row that is seldom used takes longer steps
    double uses[ROWS]
    double lessons


@cython.final
cdef class Trainer(Player):
    """A player that changes its weights as it plays."""

    cdef Pace pace
    cdef u64 random

    def train(self, bytes decks, rules, bint stock_seen, float rate):
        """Play each deck of 52 card codes and learn from it. Returns how many were won."""
        cdef const u8* codes = decks
        cdef int i, wins = 0
        cdef Spread spread
        cdef u8 filling[SLOTS]
        cdef Game game
        self.pace.rate = rate
        self.random = int.from_bytes(decks[:8])
        for i in range(ROWS):
            self.pace.boost[i] = min(sqrt((self.pace.lessons + 1) / (self.pace.uses[i] + 1)), MOST_BOOST)
        clear_spread(&spread, rules, PILES, 13)
        set_rules(&self.board, rules, &spread)
        for i in range(len(decks) // 52):
            deal(&spread, codes + 52 * i)
            hide(&spread, filling, stock_seen)
            lay_out(&self.board, &game, &spread, 0)
            wins += self.play(&game, filling)
        self.budget.check()
        return wins

    cdef bint play(self, Game* game, const u8* filling) noexcept nogil:
        cdef Features features[MAX_TURNS]
        cdef float best[MAX_TURNS]
        cdef bint strayed[MAX_TURNS]
        cdef int turn, turns = 0
        cdef float target

        # 1. Play. Now and then take any plan, so that those which the value dislikes are learnt too.
        while True:
            best[turns] = max(self.advance(game, BREADTH, PATIENCE), 0)
            if not game.due:
                break
            strayed[turns] = self.plans.count > 1 and not below(&self.random, STRAY_ONE_IN)
            if strayed[turns]:
                game[0] = self.plans.nodes[self.plans.ends[below(&self.random, self.plans.count)]].game
            describe(&features[turns], &self.board, game)
            show_all(&self.board, game, filling)
            turns += 1

        # 2. Learn, from the end back. What followed a stray plan says nothing of the turns before it.
        target = best[turns]
        for turn in reversed(range(turns)):
            learn(self.weights.net, &self.pace, &features[turn], target)
            target = best[turn] if strayed[turn] else best[turn] + TRACE * (target - best[turn])
        return best[turns] == 1


cdef void hide(Spread* spread, u8* filling, bint stock_seen) noexcept nogil:
    """Move the cards that the player can't see into their slots of the `filling`."""
    cdef int i, pile
    for pile in range(PILES):
        for i in range(pile):
            filling[slot_of(pile, i)], spread.piles[pile][i] = index_of(spread.piles[pile][i], 13), UNSEEN
    for i in range(0 if stock_seen else MAX_STOCK):
        filling[i], spread.talon[i] = index_of(spread.talon[i], 13), UNSEEN


cdef wide_void learn(Net* net, Pace* pace, const Features* features, float target) noexcept nogil:
    """Take one gradient step on the cross-entropy."""
    cdef Layers layers
    cdef float error = pace.rate * (target - evaluate(net, features, &layers)), scale
    cdef float to_hidden[HIDDEN]
    cdef float products[HIDDEN]
    cdef float to_inputs[INPUTS]
    cdef float to_game[WIDTH]
    cdef float to_card[WIDTH]
    cdef const u16* rows
    cdef Py_ssize_t i, j, kind, card = 0
    pace.lessons += 1

    # 1. The output and the hidden layer.
    for j in range(HIDDEN):
        to_hidden[j] = error * net.output[j] * (layers.hidden[j] > 0)
        net.output[j] += error * DENSE_SHARE * layers.hidden[j]
        net.bias[j] += to_hidden[j]
    for i in range(INPUTS):
        scale = layers.inputs[i] * DENSE_SHARE
        for j in range(HIDDEN):
            products[j] = net.hidden[i][j] * to_hidden[j]
            net.hidden[i][j] += scale * to_hidden[j]
        for j in range(8):
            products[j] += products[j + 8] + products[j + 16] + products[j + 24]
        to_inputs[i] = 0
        for j in range(8):
            to_inputs[i] += products[j]

    # 2. The rows of each card, and the game's, which every card shares.
    for j in range(WIDTH):
        to_game[j] = to_inputs[KINDS * WIDTH + j] * (layers.game[j] > 0)
    for kind in range(KINDS):
        while card < features.ends[kind]:
            rows = features.cards[card]
            card += 1
            to_card = layers.game
            for i in range(rows_of(kind)):
                add(to_card, net.rows[rows[i]])
            for j in range(WIDTH):
                scale = <float>0.25 * to_inputs[kind * WIDTH + j]
                to_card[j] = scale * (to_card[j] > 0)
                to_game[j] += to_card[j]
            for i in range(rows_of(kind)):
                adjust(net, pace, rows[i], to_card, 1)
    for i in range(GAME_ROWS):
        adjust(net, pace, features.game[i], to_game, GAME_SHARE)


cdef inline void adjust(Net* net, Pace* pace, int row, const float* step, float share) noexcept nogil:
    cdef Py_ssize_t j
    cdef float scale = pace.boost[row] * share
    pace.uses[row] += 1
    for j in range(WIDTH):
        net.rows[row][j] += scale * step[j]
