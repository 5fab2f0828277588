# What can happen to a state: the lifts and forced moves that settle it, and the steps that leave it.

from solver.kernel.bits cimport bit, u32, u64
from solver.klondike.engines.tuned.encoding cimport Layout, Rung, State, gone
from solver.klondike.engines.tuned.sets cimport (
    KINGS, below, both, cards_of, either, from_ace, needed, next_up, parents, safe,
)


cdef struct Step:
    u64 free  # the free cards once it is made; the card went up if it is not among them
    int card
    int score


cdef struct Steps:
    Step* items
    int size
    int capacity
    bint failed  # a step was lost for want of memory, so nothing may be concluded


cdef u64 list_plain_steps(Steps* steps, const State* state, const Rung* rung) noexcept nogil
cdef u64 list_steps(
    Steps* steps, Steps* free_sets, const State* state, const Rung* rung, u64 stock_cards, bint stock_only, u64 plain
) noexcept nogil


cdef inline u64 lift(u64 free, u64 held, u64 locked, const Rung* rung) noexcept nogil:
    """The free cards that are left when all that can go up, and could come back, have gone."""
    cdef u64 rising, off, tokens
    while True:
        off = gone(free, held) | rung.tokens
        tokens = free & rung.tokens
        # Ready cards rise. So does a token if either twin could be up; of two tokens, the one in the higher bit.
        rising = (next_up(off) & free & ~rung.fixed) | (cards_of(either(from_ace(off))) & tokens & ~(tokens >> 32))
        rising &= ~cards_of(needed(free, free | locked))
        if not rising:
            return free
        # If twins could both go but a child needs one of them, only the first goes.
        free ^= rising & ~(<u64>(both(rising) & parents(either(free))) << 32)


cdef inline u64 forced(const State* state, const Rung* rung) noexcept nogil:
    """The cards that can go up now, and that no win needs anywhere else."""
    cdef u64 up = from_ace(gone(state.free, state.held) | rung.tokens), face_up = state.free | state.locked
    cdef u64 ready = next_up(up) & (face_up | (state.held & rung.at_hand))
    cdef u64 unwanted = safe(up) | cards_of(parents(both(up & rung.fixed)))  # or both children are up for good
    return ready & unwanted & ~(cards_of(needed(state.free, face_up)) & face_up)


cdef inline void take(State* state, const Layout* layout, int card) noexcept nogil:
    """Take a step's card from where it is, once `state.free` has been set to the step's."""
    cdef int beneath
    if state.locked & bit(card):
        state.locked ^= bit(card)
        beneath = layout.beneath[card]
        if layout.pile_cards & bit(beneath):
            state.locked |= bit(beneath)
        else:
            state.room += 1
            state.free |= bit(beneath) & KINGS
    elif state.held & bit(card) and state.stock & bit(layout.place[card]):
        state.waste = layout.place[card]
        state.stock ^= <u32>bit(state.waste)
    # Cards at hand leave the stock with the step that needs them: as parents, or under a card that goes up.
    state.held &= ~(state.free | bit(card))
    if not (state.free & bit(card)):
        state.held &= ~below(card)
