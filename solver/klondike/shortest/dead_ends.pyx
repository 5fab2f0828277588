"""Keeps a beam from wasting its width on lost states, by asking the verdict search's easiest rung about them."""

cimport cython

from solver.kernel.bits cimport bit, lowest, popcount, u64
from solver.kernel.limits cimport Budget
from solver.klondike.decks cimport LOST
from solver.klondike.search.encoding cimport State as Relaxed, index_of
from solver.klondike.search.engine cimport Engine
from solver.klondike.search.ladder cimport Goal, ask_once
from solver.klondike.shortest.state cimport Game, State, held

from solver.klondike.rules import Rules
from solver.klondike.search.schedule import schedule_for
from solver.klondike.shortest.state import BY_BIT

cdef enum:
    EFFORT = 200  # states for each question

SCHEDULE = schedule_for(Rules())  # its one rung ignores the stock, so it suits every draw


@cython.final
cdef class DeadEnds:
    def __cinit__(self, position, size_t memory):
        cdef Relaxed root
        cdef int card, ranks = position.ranks
        self.engine = Engine(Budget(memory=memory), SCHEDULE)
        self.engine.lay_out(&root, position, Goal(0, 0))
        for card in range(4 * ranks):
            self.renamed[card] = bit(index_of(BY_BIT[card], ranks))

    cdef u64 rename(self, u64 cards) noexcept nogil:
        cdef u64 renamed = 0
        while cards:
            renamed |= self.renamed[lowest(cards)]
            cards &= cards - 1
        return renamed

    cdef bint has(self, const Game* game, const State* state) noexcept nogil:
        cdef Relaxed relaxed
        if not state.locked:
            return False
        relaxed.free, relaxed.held = self.rename(state.free), self.rename(held(game, state))
        relaxed.locked, relaxed.room = self.rename(state.locked), game.piles - popcount(state.locked)
        relaxed.stock = relaxed.waste = relaxed.redeals = 0
        return ask_once(&self.engine.search, &relaxed, 0, EFFORT) == LOST
