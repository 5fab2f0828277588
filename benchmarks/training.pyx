"""Teaches the value from the quick player's own games, by TD(λ). benchmarks/train_advice.py runs it."""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport int16_t as i16

from solver.kernel.bits cimport bit, lowest, u8, u64
from solver.kernel.rng cimport below
from solver.klondike.advice.adviser cimport QuickPlayer
from solver.klondike.advice.features cimport (
    CARD_ROWS, GAME_ROWS, KINDS, PARENTS, PLACED_ROWS, ROWS, WHOLE, Features, describe,
)
from solver.klondike.advice.game cimport FILLING, BlindGame, add_steps, lay_out, make, set_rules, show_all
from solver.klondike.advice.player cimport BREADTH, PATIENCE, Player, advance, chance_of, head_for, share_up
from solver.klondike.advice.value cimport (
    HIDDEN, INPUTS, UNIT, WIDTH, WINS_FOR_CARDS, Head, Layers, Net, Row, evaluate, halves_of, sum_rows,
)
from solver.klondike.advice.wide cimport wide_void
from solver.klondike.engines.numbering cimport index_of
from solver.klondike.engines.tuned.steps cimport Steps
from solver.klondike.engines.winning cimport LOOK
from solver.klondike.referee.binding cimport set_rules as clear_spread
from solver.klondike.referee.spread cimport MAX_STOCK, PILES, UNSEEN, Spread, deal

WEIGHTS = sizeof(Net) // sizeof(i16)
# Where the weights lie: those of the cards' rows in each half, and among them the ranks'; and the heads'.
CARDS_AT = [range(half * ROWS * WIDTH, (half * ROWS + WHOLE) * WIDTH) for half in range(2)]
RANKS_AT = [cards[:PARENTS * WIDTH] for cards in CARDS_AT]
HEADS_AT = range(2 * ROWS * WIDTH, WEIGHTS)
STEPS = UNIT

cdef enum:
    MAX_TURNS = 100
    STRAY_ONE_IN = 50
    ON_THE_WAY_ONE_IN = 2  # turns, from which a state before the plan's end is learnt too
    MOST_BOOST = 6

cdef float TRACE = 0.5        # λ
cdef float DENSE_SHARE = 0.3  # of the rate, for the layers after the pools
cdef float GAME_SHARE = 0.05  # and for the game's rows, which get the gradient of every card
cdef float CARDS_SHARE = 2    # a score varies less than a win


cdef struct Lessons:
    Net* net
    float* fine        # the same weights before they are rounded
    float rate
    float boost[ROWS]  # a row that is seldom used takes longer steps
    float uses[ROWS]
    float count


cdef struct Turn:
    BlindGame on_the_way, end
    float value, chance  # of the best plan
    bint strayed


@cython.final
cdef class Trainer(QuickPlayer):
    """A player that changes its weights as it plays. `fine` is an array of floats that has them unrounded."""

    cdef Lessons lessons
    cdef u64 random

    def train(self, float[::1] fine, bytes decks, rules, knowledge, bint for_cards, float rate):
        """Play each deck of 52 card codes and learn from it. Returns the sum of the results."""
        cdef const u8* codes = decks
        cdef int i
        cdef double total = 0
        cdef Spread spread
        cdef u8 filling[FILLING]
        cdef BlindGame game
        self.lessons.net, self.lessons.fine, self.lessons.rate = self.weights.net, &fine[0], rate
        self.player.for_cards, self.random = for_cards, int.from_bytes(decks[:8])
        for i in range(ROWS):
            self.lessons.boost[i] = min(sqrt((self.lessons.count + 1) / (self.lessons.uses[i] + 1)), MOST_BOOST)
            self.lessons.uses[i] *= 0.999
        self.lessons.count *= 0.999
        clear_spread(&spread, rules, PILES, 13)
        set_rules(&self.player.board, &spread)
        for i in range(len(decks) // 52):
            deal(&spread, codes + 52 * i)
            hide(&spread, filling, knowledge.piles, knowledge.stock, &self.random)
            lay_out(&self.player.board, &game, &spread, 0)
            self.wander(&game, filling, below(&self.random, knowledge.steps + 1))
            total += self.play(&game, filling)
        self.budget.check()
        return total

    cdef void wander(self, BlindGame* game, const u8* filling, int steps) noexcept nogil:
        """Play as a hasty person might: any step, but seldom a look or one that needs a repair."""
        cdef Steps* listed = &self.player.board.steps
        cdef int i, _step, _try
        for _step in range(steps):
            listed.size = 0
            add_steps(&self.player.board, game)
            if not listed.size:
                return
            for _try in range(4):
                i = below(&self.random, listed.size)
                if listed.items[i].card != LOOK and not (
                    listed.items[i].free & ~game.state.free & ~bit(listed.items[i].card)
                ):
                    break
            make(&self.player.board, game, listed.items[i])
            show_all(&self.player.board, game, filling)

    cdef float play(self, BlindGame* game, const u8* filling) noexcept nogil:
        cdef Turn turns[MAX_TURNS]
        cdef Turn* turn
        cdef int number, count = 0
        cdef float value, chance
        cdef bint learning = self.lessons.rate > 0

        # 1. Play. Now and then go to any state that the search met, so that those which it dislikes are learnt too.
        while True:
            turn = &turns[count]
            turn.on_the_way = game[0]
            turn.value = advance(&self.player, game, BREADTH, PATIENCE)
            turn.chance = chance_of(&self.player, game, turn.value)
            if not game.due:
                break
            number = self.player.plans.nodes[self.player.best].parent
            while number and below(&self.random, 3):
                number = self.player.plans.nodes[number].parent
            turn.on_the_way = self.player.plans.nodes[number].game
            turn.strayed = learning and count < MAX_TURNS // 2 and not below(&self.random, STRAY_ONE_IN)
            if turn.strayed:
                game[0] = self.player.plans.nodes[1 + below(&self.random, self.player.plans.size - 1)].game
            turn.end = game[0]
            show_all(&self.player.board, game, filling)
            count += 1
        if not learning:
            return turn.value

        # 2. Learn, from the end back. What followed a stray plan says nothing of the turns before it.
        value, chance = turn.value, turn.chance
        self.teach(&turn.on_the_way, value)
        for number in reversed(range(count)):
            turn = &turns[number]
            if turn.end.due:
                self.teach(&turn.end, value)
                if self.player.for_cards:
                    learn_from(&self.lessons, &self.player, &turn.end, WINS_FOR_CARDS, chance)
            value = turn.value if turn.strayed else turn.value + TRACE * (value - turn.value)
            chance = turn.chance if turn.strayed else turn.chance + TRACE * (chance - turn.chance)
            if not below(&self.random, ON_THE_WAY_ONE_IN):
                self.teach(&turn.on_the_way, value)
        return turns[count].value

    cdef void teach(self, const BlindGame* game, float value) noexcept nogil:
        if self.player.for_cards:
            value = (value - share_up(game)) / (1.0001 - share_up(game))
        learn_from(&self.lessons, &self.player, game, head_for(game, self.player.for_cards), max(value, 0))


cdef void hide(Spread* spread, u8* filling, bint piles_in_part, int stock_seen, u64* random) noexcept nogil:
    """Move the cards that the player can't see into the `filling`."""
    cdef int i, pile, place = MAX_STOCK, reached = below(random, 100), scattered = not below(random, 4)
    cdef int seen = MAX_STOCK * stock_seen if stock_seen >= 0 else below(random, MAX_STOCK)
    cdef bint known
    for pile in range(PILES):
        known = piles_in_part
        for i in reversed(range(pile)):
            known = piles_in_part and (known or scattered) and below(random, 100) < reached + (100 - reached) // 3
            if not known:
                filling[place], spread.piles[pile][i] = index_of(spread.piles[pile][i], 13), UNSEEN
                place += 1
    for i in range(MAX_STOCK):
        filling[i] = index_of(spread.talon[i], 13)
        if (below(random, MAX_STOCK) if scattered else i) >= seen:
            spread.talon[i] = UNSEEN


cdef void learn_from(Lessons* lessons, Player* player, const BlindGame* game, int head, float target) noexcept nogil:
    """Take one gradient step on the cross-entropy."""
    cdef Features features
    cdef Layers layers
    describe(&features, &player.board, game)
    cdef float error = target - evaluate(lessons.net, &features, head, &layers)
    learn(lessons, &features, &layers, head, lessons.rate * error * (CARDS_SHARE if player.for_cards else 1))


cdef wide_void learn(
    Lessons* lessons, const Features* features, const Layers* layers, int number, float error
) noexcept nogil:
    cdef Head* head = &lessons.net.heads[number]
    cdef float inputs[2 * INPUTS]
    cdef float to_inputs[2 * INPUTS]
    cdef float hidden[2 * HIDDEN]
    cdef float to_hidden[2 * HIDDEN]
    cdef float scale
    cdef Py_ssize_t i, j, halves = halves_of(number)
    for j in range(halves * INPUTS):
        inputs[j], to_inputs[j] = layers.inputs[j] * <float>(2.0 / UNIT), 0
    for i in range(halves * HIDDEN):
        hidden[i] = layers.hidden[i] * <float>(2.0 / UNIT)
        to_hidden[i] = error * head.output[i] / UNIT if layers.hidden[i] else 0
        if layers.hidden[i]:
            scale = to_hidden[i] / UNIT
            for j in range(halves * INPUTS):
                to_inputs[j] += scale * head.hidden[i][j]
            adjust(lessons, head.hidden[i], inputs, to_hidden[i] * DENSE_SHARE, halves * INPUTS)
    adjust(lessons, head.bias, to_hidden, 1, halves * HIDDEN)
    adjust(lessons, head.output, hidden, error * DENSE_SHARE, halves * HIDDEN)
    if number != WINS_FOR_CARDS:  # no choice depends on that, so it makes do with what the others teach the rows
        lessons.count += halves
        for i in range(halves):
            learn_rows(lessons, lessons.net.rows[i], features, layers.game[i], to_inputs + i * INPUTS)


cdef inline void learn_rows(
    Lessons* lessons, Row* rows, const Features* features, const i16* game, const float* to_inputs
) noexcept nogil:
    """Those of each card, and the game's, which every card shares."""
    cdef float to_game[WIDTH]
    cdef float to_card[WIDTH]
    cdef Row sums
    cdef u64 cards
    cdef Py_ssize_t i, j, kind, card
    for j in range(WIDTH):
        to_game[j] = to_inputs[KINDS * WIDTH + j] * <float>(game[j] > 0)
    for kind in range(KINDS):
        cards = features.kinds[kind]
        while cards:
            card, cards = lowest(cards), cards & (cards - 1)
            sum_rows(sums, game, rows, &features.cards[0][card], (features.placed >> card) & 1)
            for j in range(WIDTH):
                to_card[j] = <float>0.25 * to_inputs[kind * WIDTH + j] * <float>(sums[j] > 0)
                to_game[j] += to_card[j]
            for i in range(PLACED_ROWS if features.placed & bit(card) else CARD_ROWS):
                adjust_row(lessons, rows, features.cards[i][card], to_card, 1)
    for i in range(GAME_ROWS):
        adjust_row(lessons, rows, features.game[i], to_game, GAME_SHARE)


cdef inline void adjust_row(Lessons* lessons, Row* rows, int row, const float* step, float share) noexcept nogil:
    lessons.uses[row] += 1
    adjust(lessons, rows[row], step, lessons.boost[row] * share, WIDTH)


cdef inline void adjust(Lessons* lessons, i16* weights, const float* step, float scale, int count) noexcept nogil:
    """Change some of the network's weights. Their fine values count in its own steps."""
    cdef float* fine = lessons.fine + (weights - <i16*>lessons.net)
    cdef Py_ssize_t j
    scale *= UNIT
    for j in range(count):
        fine[j] += scale * step[j]
        weights[j] = <i16><int>fine[j]
