"""Keeps a beam from wasting its width on lost states, by asking the verdict search's easiest rung about them."""

cimport cython

from solver.kernel.bits cimport bit, lowest, popcount, u64
from solver.kernel.limits cimport Budget
from solver.klondike.engines.decider cimport LOST, Goal
from solver.klondike.engines.numbering cimport index_of
from solver.klondike.engines.tuned.encoding cimport State as Relaxed
from solver.klondike.engines.tuned.engine cimport Engine
from solver.klondike.engines.tuned.ladder cimport ask_once
from solver.klondike.referee.spread cimport Spread
from solver.klondike.shortest.state cimport Setup, State, bit_of, held

from solver.klondike.referee.rules import Rules
from solver.klondike.engines.tuned.schedule import schedule_for

cdef enum:
    EFFORT = 200  # states for each question

SCHEDULE = schedule_for(Rules())  # its one rung ignores the stock, so it suits every draw


@cython.final
cdef class DeadEnds:
    cdef int begin(self, object rules, const Spread* spread, size_t memory) except -1:
        cdef Relaxed root
        cdef int code
        self.engine = Engine(Budget(memory=memory), SCHEDULE)
        self.engine.prepare(rules, spread)
        self.engine.begin(&root, spread, Goal(0, 0))
        for code in range(4 * spread.ranks):
            self.renamed[bit_of(code)] = bit(index_of(code, spread.ranks))
        return 0

    cdef u64 rename(self, u64 cards) noexcept nogil:
        cdef u64 renamed = 0
        while cards:
            renamed |= self.renamed[lowest(cards)]
            cards &= cards - 1
        return renamed

    cdef bint has(self, const Setup* game, const State* state) noexcept nogil:
        cdef Relaxed relaxed
        if not state.locked:
            return False
        relaxed.free, relaxed.held = self.rename(state.free), self.rename(held(game, state))
        relaxed.locked, relaxed.room = self.rename(state.locked), game.piles - popcount(state.locked)
        relaxed.stock = relaxed.waste = relaxed.redeals = 0
        return ask_once(&self.engine.search, &relaxed, 0, EFFORT) == LOST
