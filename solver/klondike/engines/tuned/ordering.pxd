from solver.kernel.bits cimport u64
from solver.klondike.engines.tuned.encoding cimport Layout, Rung, State
from solver.klondike.engines.tuned.steps cimport Step


# What each feature of a step adds to its score. "Stuck" is a locked card with no bare parent.
cdef struct Weights:
    # A locked card
    int pile_up
    int pile_across
    int depth            # for each card under it
    int low_buried       # for each of those that is within three ranks of its foundation
    int blocker          # it lies above a lower card of its suit
    int turns_ready      # the card that it turns up is next on its foundation,
    int turns_fitting    # or has a bare parent,
    int turns_wanted     # or is a parent of a stuck card
    int pile_steals      # it takes the only parent, while its twin is held in a pile
    # A stock card that goes up
    int stock_up
    int up_rank
    int up_safe
    int up_frees         # the next card of its suit is locked
    # A stock card that goes to the tableau
    int stock_across
    int across_rank
    int wanted           # it is a parent of a stuck card,
    int wanted_next      # or of a stock card that is
    int steals
    int steals_blocker   # and that twin is a blocker
    int pins             # its parent is locked, and near to going up
    # Any stock card
    int earlier          # for each stock card before it
    int later
    int skipped          # for each card that the draws to it pass
    int top_of_waste
    int last_card
    int redeal
    int playable_after   # for each card that can then be reached and played
    int useful_after     # for each of those that goes up or is wanted
    # A free card that goes up for good
    int lift
    # Any step
    int fetched          # for each card that its repair brings to the tableau
    int fetched_steals   # for each of those whose twin is held in a pile
    # What a card's standing moves towards when its step is lost
    int pile_blamed
    int pile_blameless
    int stock_blamed
    int stock_blameless


cdef inline void learn(int* standing, bint in_piles, bint is_blameless, const Weights* w) noexcept nogil:
    if in_piles:
        standing[0] += ((w.pile_blameless if is_blameless else w.pile_blamed) - standing[0]) // 4
    else:
        standing[0] += ((w.stock_blameless if is_blameless else w.stock_blamed) - standing[0]) // 4


cdef void score_steps(
    Step* steps, int count, const State* state, const Layout* layout, const Rung* rung, u64 ways, const Weights* weights
) noexcept nogil
