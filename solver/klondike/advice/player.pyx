"""The quick player: it takes the plan that the value likes best."""

cimport cython
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from solver.kernel.limits cimport Budget, tick
from solver.kernel.table cimport Table
from solver.klondike.advice.exact cimport KEY_WORDS, begin_exact, count_wins
from solver.klondike.advice.features cimport Features, describe
from solver.klondike.advice.game cimport Game
from solver.klondike.advice.plans cimport MAX_NODES, Node, list_plans
from solver.klondike.advice.value cimport Layers, Net, evaluate

cdef enum:
    ENDGAME = 2000  # the states that it spends on a game with every card seen, before it gives up
    CACHE_LINE = 64

SIZE = sizeof(Net) // sizeof(float)


@cython.final
cdef class Weights:
    """A network's weights, as `SIZE` floats. Players only read them, so threads can share them."""

    def __cinit__(self, const float[::1] numbers):
        if len(numbers) != SIZE:
            raise ValueError(f"a network has {SIZE} weights, not {len(numbers)}")
        self.block = malloc(sizeof(Net) + CACHE_LINE)
        if self.block == NULL:
            raise MemoryError
        self.net = <Net*>((<size_t>self.block | CACHE_LINE - 1) + 1)
        memcpy(self.net, &numbers[0], sizeof(Net))

    def __dealloc__(self):
        free(self.block)

    def __bytes__(self):
        return (<char*>self.net)[:sizeof(Net)]


cdef class Player:
    """Owns the memory for plans and the exact search. One thread uses it at a time."""

    def __cinit__(self, Weights weights not None, Budget budget not None):
        self.weights, self.net, self.budget = weights, weights.net, budget
        self.table = Table(KEY_WORDS, budget.memory, budget)
        self.exact.board, self.exact.table, self.exact.meter = &self.board, &self.table.slots, &budget.meter
        self.enough, self.most = 40, 500
        self.plans.nodes = <Node*>malloc(MAX_NODES * sizeof(Node))
        if self.plans.nodes == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.plans.nodes)
        free(self.board.steps.items)
        free(self.board.foundations.items)

    cdef float value(self, const Game* game) noexcept nogil:
        """The estimated chance of a game in which a card is due."""
        cdef Features features
        cdef Layers layers
        describe(&features, &self.board, game)
        return evaluate(self.net, &features, &layers)

    cdef float advance(self, Game* game, bint valued) noexcept nogil:
        """Play the best plan and return its value, which may be left out unless `valued`.

        If no card is due afterwards, the game is over, and the value says whether it was won.
        """
        cdef float value, best = -1
        cdef int i
        cdef const Game* end
        if not game.unseen:
            begin_exact(&self.exact, game, ENDGAME)
            return count_wins(&self.exact, game) == 1
        list_plans(&self.plans, &self.board, game, self.enough, self.most)
        for i in range(self.plans.searched):
            tick(&self.budget.meter)
        for i in range(self.plans.count):
            end = &self.plans.nodes[self.plans.ends[i]].game
            value = self.value(end) if valued or self.plans.count > 1 else 0
            if value > best:
                best, game[0] = value, end[0]
        return max(best, 0)
