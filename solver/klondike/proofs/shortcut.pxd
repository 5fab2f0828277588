# Lets the prover's searches use the tuned engine's deadlock test, which the second engine lacks.
#
# The two engines number the cards alike, so a state only has to be copied across. What is new to the test is what a
# case has forgotten. A stock card that is not in order counts as at hand. A ghost, which is a parent that needs no
# place, is passed as a locked card, since that needs none either; and as a token, so that no child holds it down.

from solver.kernel.bits cimport popcount, u32, u64
from solver.klondike.engines.second.ladder cimport State as Asked
from solver.klondike.engines.second.steps cimport Moving
from solver.klondike.engines.tuned.deadlock cimport Lookups, most_up
from solver.klondike.engines.tuned.encoding cimport Layout, Rung, State
from solver.klondike.engines.tuned.sets cimport DECK
from solver.klondike.referee.spread cimport UNLIMITED


cdef struct Shortcut:
    # The case that is being searched
    Layout layout
    Lookups lookups
    u32 ordered    # the places of the stock that keep their order
    u64 unordered  # the cards at its other places


cdef inline bint is_deadlocked(void* context, const Asked* asked, const Moving* moving) noexcept nogil:
    cdef const Shortcut* case = <const Shortcut*>context
    cdef u64 blamed
    cdef Rung rung
    cdef State state
    state.free, state.held, state.locked = asked.cards.free, asked.cards.held, asked.cards.locked | moving.ghosts
    state.stock, state.waste, state.redeals = asked.stock & case.ordered, asked.waste, max(asked.redeals, 0)
    state.room = moving.tableau.piles - popcount(asked.cards.locked)
    rung.tokens, rung.at_hand, rung.limited = moving.tokens | moving.ghosts, case.unordered, asked.redeals != UNLIMITED
    rung.fixed = moving.tableau.deck & ~(moving.returning | moving.optional)
    return not moving.is_floor and most_up(&case.lookups, &case.layout, &state, &rung, DECK, &blamed) < 52
