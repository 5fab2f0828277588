# A game as its player knows it. An unseen card has no place here until it is shown, so nothing can peek at it.
#
# A filling has a card for each place in the stock's list, and then those that the piles will turn up, the last first.
# Which pile turns one up makes no difference to the odds, and so two ways to play meet the same luck.

from solver.kernel.bits cimport bit, u8, u32, u64
from solver.klondike.engines.second.steps cimport Moving
from solver.klondike.engines.second.tableau cimport Tableau
from solver.klondike.engines.tuned.encoding cimport Layout, Rung, State
from solver.klondike.engines.tuned.steps cimport Step, Steps
from solver.klondike.referee.spread cimport MAX_STOCK, PILES, Spread

cdef enum:
    FILLING = MAX_STOCK + 52


cdef struct BlindGame:
    State state       # its held cards include the unseen ones
    u64 unseen
    u64 stock_cards   # the cards that have been seen in the stock
    u32 hidden        # the places in the stock whose cards are unseen
    u32 due           # what is about to show: places in the stock, and from bit MAX_STOCK on, piles
    u8 top[PILES]     # each pile's locked card, or NO_CARD
    u8 depth[PILES]   # how many cards lie under that card, or under the one that is due


cdef struct Board:
    # What the games that follow from one position share
    Layout layout     # only its stock is used; a place's card is written when it is shown
    Rung rung
    bint at_hand      # draw 1 with unlimited passes, in the standard game
    bint is_standard  # if not, the steps are the second engine's
    bint top_only     # a draw shows the player only the card that ends on top
    Tableau tableau
    Moving moving
    u8 piles[PILES][PILES]
    Steps steps
    Steps free_sets


cdef int set_rules(Board* board, object rules, const Spread* spread) except -1
cdef void lay_out(Board* board, BlindGame* game, const Spread* spread, int turned) noexcept nogil
cdef void add_steps(Board* board, const BlindGame* game) noexcept nogil
cdef void make(Board* board, BlindGame* game, Step step) noexcept nogil
cdef void show(Board* board, BlindGame* game, int card) noexcept nogil
cdef void show_all(Board* board, BlindGame* game, const u8* filling) noexcept nogil


cdef inline bint is_won(const BlindGame* game) noexcept nogil:
    return not game.unseen and not game.state.locked and not (game.state.stock & (game.state.stock - 1))


cdef inline u32 in_waste(const State* state) noexcept nogil:
    return state.stock & (bit(state.waste) - 1)
