"""The quick player: it takes the plan that the value likes best."""

cimport cython
from cpython.buffer cimport PyBUF_WRITE
from cpython.memoryview cimport PyMemoryView_FromMemory
from libc.stdlib cimport calloc, free, malloc

from solver.kernel.limits cimport Budget, Meter, tick
from solver.kernel.table cimport Table
from solver.klondike.advice.exact cimport KEY_WORDS, UNFINISHED, begin_exact, count_wins
from solver.klondike.advice.features cimport Features, describe
from solver.klondike.advice.game cimport Game
from solver.klondike.advice.plans cimport MAX_NODES, Node, begin_plans, find_plans
from solver.klondike.advice.value cimport WIDTH, Layers, Net, evaluate

cdef enum:
    ENDGAME = 2000  # the states that it spends on a game with every card seen, before it gives up
    CACHE_LINE = 64


@cython.final
cdef class Weights:
    """A network. Players only read it, so threads can share it.

    In a file, each run of WIDTH weights is a byte `e` and then a signed byte for each, to be divided by 2 ** e.
    """

    def __cinit__(self, bytes packed=None):
        cdef const signed char* codes
        cdef Py_ssize_t run, i, runs = sizeof(Net) // sizeof(float) // WIDTH
        self.block = calloc(sizeof(Net) + CACHE_LINE, 1)
        if self.block == NULL:
            raise MemoryError
        self.net = <Net*>((<size_t>self.block | (CACHE_LINE - 1)) + 1)
        if packed is None:
            return
        if len(packed) != runs * (WIDTH + 1):
            raise ValueError("the weights were made for another network")
        for run in range(runs):
            codes = <const signed char*><const char*>packed + run * (WIDTH + 1)
            for i in range(WIDTH):
                (<float*>self.net)[run * WIDTH + i] = <float>codes[1 + i] / (1 << codes[0])

    def __dealloc__(self):
        free(self.block)

    def numbers(self):
        """The weights as a writable view of floats, for training. It must not outlive this object."""
        return PyMemoryView_FromMemory(<char*>self.net, sizeof(Net), PyBUF_WRITE).cast("f")


cdef class Player:
    """Owns the memory for plans and the exact search. One thread uses it at a time."""

    def __cinit__(self, Weights weights not None, Budget budget not None):
        self.weights, self.net, self.budget = weights, weights.net, budget
        self.table = Table(KEY_WORDS, budget.memory, budget)
        self.exact.board, self.exact.table, self.exact.meter = &self.board, &self.table.slots, &budget.meter
        self.plans.nodes = <Node*>malloc(MAX_NODES * sizeof(Node))
        if self.plans.nodes == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.plans.nodes)
        free(self.board.steps.items)
        free(self.board.free_sets.items)

    cdef float value(self, const Game* game) noexcept nogil:
        """The estimated chance of a game in which a card is due."""
        cdef Features features
        cdef Layers layers
        describe(&features, &self.board, game)
        return evaluate(self.net, &features, &layers)

    cdef float advance(self, Game* game, int breadth, int patience) noexcept nogil:
        """Play the best plan and return its value. The others stay in `self.plans`.

        If no card is due afterwards, the game is over, and the value says whether it was won, or is UNFINISHED.
        """
        cdef float best = UNFINISHED
        cdef int i = 0, most = patience
        cdef Node* end
        if not game.unseen:
            begin_exact(&self.exact, game, ENDGAME)
            return count_wins(&self.exact, game)
        begin_plans(&self.plans, &self.board, game)
        while find_plans(&self.plans, &self.board, most):
            while i < self.plans.count:
                end = &self.plans.nodes[self.plans.ends[i]]
                end.value = self.value(&end.game)
                if end.value > best:
                    best, game[0] = end.value, end.game
                i += 1
            # A longer search has most to gain when the best plan so far is neither hopeless nor sure.
            most = <int>(breadth * (1 - best) * min(1, 0.2 + 3 * best))
        count_states(&self.budget.meter, self.plans.searched + 2 * self.plans.count)  # a value costs about two
        return max(best, 0) if self.plans.cursor == self.plans.size and not self.plans.overflowed else best


cdef inline void count_states(Meter* meter, int states) noexcept nogil:
    cdef int _
    for _ in range(states):
        tick(meter)
