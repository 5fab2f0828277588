"""The quick player: it takes the plan that the value likes best."""

cimport cython
from libc.stdint cimport int16_t as i16
from libc.stdlib cimport free, malloc

from solver.kernel.limits cimport Budget, Meter, tick
from solver.kernel.table cimport Table
from solver.klondike.advice.exact cimport KEY_WORDS, UNFINISHED, begin_exact, count_wins
from solver.klondike.advice.features cimport Features, describe
from solver.klondike.advice.game cimport BlindGame
from solver.klondike.advice.plans cimport MAX_NODES, Node, Plans, begin_plans, leave_open, search, take_open
from solver.klondike.advice.value cimport WINS_FOR_CARDS, Layers, Net, evaluate

cdef enum:
    ENDGAME = 2000  # the states that it spends on a game with every card seen, before it gives up
    EAGERNESS = 300  # the states that it would search for a promise of the whole game
    CACHE_LINE = 64

cdef float LEAST_PATIENCE = 0.02


@cython.final
cdef class Weights:
    """A network. Players only read it, so threads can share it.

    It is made from a signed byte for each weight, and then one more for each, which counts 256 times.
    """

    def __cinit__(self, bytes packed not None):
        cdef const signed char* codes = <const signed char*><const char*>packed
        cdef Py_ssize_t i, count = sizeof(Net) // sizeof(i16)
        if len(packed) != 2 * count:
            raise ValueError("the weights were made for another network")
        self.block = malloc(sizeof(Net) + CACHE_LINE)
        if self.block == NULL:
            raise MemoryError
        self.net = <Net*>((<size_t>self.block | (CACHE_LINE - 1)) + 1)
        for i in range(count):
            (<i16*>self.net)[i] = codes[i] + 256 * codes[count + i]

    def __dealloc__(self):
        free(self.block)


cdef class Player:
    """Owns the memory for plans and the exact search. One thread uses it at a time."""

    def __cinit__(self, Weights weights not None, Budget budget not None, bint for_cards=False, bint top_only=False):
        self.weights, self.budget, self.for_cards, self.board.top_only = weights, budget, for_cards, top_only
        self.table = Table(KEY_WORDS, budget.memory, budget)
        self.exact.board, self.exact.table, self.exact.meter = &self.board, &self.table.slots, &budget.meter
        self.plans.nodes = <Node*>malloc(MAX_NODES * sizeof(Node))
        if self.plans.nodes == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.plans.nodes)
        free(self.board.steps.items)
        free(self.board.free_sets.items)

    cdef float estimate(self, const BlindGame* game, int head) noexcept nogil:
        cdef Features features
        cdef Layers layers
        describe(&features, &self.board, game)
        return evaluate(self.weights.net, &features, head, &layers)

    cdef float value(self, const BlindGame* game) noexcept nogil:
        """The chance of winning or, in a game for cards, the share of them that will be up at the end."""
        cdef float estimate = self.estimate(game, head_for(game, self.for_cards))
        return share_up(game) + (1 - share_up(game)) * estimate if self.for_cards else estimate

    cdef float chance(self, const BlindGame* game, float value) noexcept nogil:
        """The chance of winning, where `advance` has left a game of this `value`."""
        if not self.for_cards:
            return value
        return self.estimate(game, WINS_FOR_CARDS) if game.due else value == 1

    cdef float advance(self, BlindGame* game, int breadth, int patience) noexcept nogil:
        """Play the best plan, and return its value. The others stay in `self.plans`.

        If no card is due afterwards, the game is over, and the value is its result; or an estimate, if the search
        was cut off. A game for cards may end in any state, with the cards that are up there.
        """
        cdef Plans* plans = &self.plans
        cdef Node* node
        cdef float best = share_up(game) if self.for_cards else 0, value
        cdef int i, number = 0, wins
        if not game.unseen:
            begin_exact(&self.exact, game, ENDGAME)
            wins = count_wins(&self.exact, game)
            if wins == 1 or not self.for_cards:
                return self.value(game) if wins == UNFINISHED else wins
        begin_plans(plans, &self.board, game)
        self.best = 0
        while True:
            i = plans.size
            search(plans, &self.board, number)
            if plans.size == i + 1 and not (plans.count or plans.open_count or self.for_cards):
                number = i  # there is no choice yet, and so no need of a value
                continue
            for i in range(i, plans.size):
                node = &plans.nodes[i]
                value = node.value = self.value(&node.game)
                if not node.game.due:
                    leave_open(plans, i)
                    value = share_up(&node.game) if self.for_cards else -1
                if value > best or (value == best and node.game.due):
                    best, self.best = value, i
            self.is_exhausted = not plans.open_count and not plans.overflowed
            if not plans.open_count or plans.overflowed:
                break
            number = take_open(plans)
            if self.has_enough(best, plans.nodes[number].value, breadth, patience):
                best = best if plans.count else max(best, plans.nodes[number].value)
                break
        count_states(&self.budget.meter, plans.size)
        game[0] = plans.nodes[self.best].game
        return best

    cdef bint has_enough(self, float best, float hope, int breadth, int patience) noexcept nogil:
        """A search has most to gain if an open state promises more, and if the game is neither hopeless nor sure."""
        cdef float gain = (hope - best) * (3 if self.for_cards else 1)
        if not self.plans.nodes[self.best].game.due:
            return self.plans.searched >= patience * min(1, LEAST_PATIENCE + 5 * max(gain, 0))
        return self.plans.searched >= breadth * (1 - best) * min(1, 0.2 + 3 * best) + (EAGERNESS + breadth) * gain


cdef inline void count_states(Meter* meter, int states) noexcept nogil:
    cdef int _
    for _ in range(states):
        tick(meter)
