# The state of a search, and the part of a deal that stays the same from state to state.

from solver.kernel.bits cimport u8, u32, u64
from solver.kernel.table cimport Slots
from solver.klondike.engines.tuned.sets cimport DECK
from solver.klondike.referee.spread cimport MAX_STOCK, Spread


cdef struct State:
    u64 free      # face-up tableau cards that have been released
    u64 held      # cards not yet released: face down, locked, or in the stock
    u64 locked
    u32 stock     # which places of the root's list still hold their card
    int waste     # the cards at places before this one are in the waste
    int redeals   # how many are left; 0 on a rung that doesn't count them
    int room      # piles without a locked card


cdef struct Layout:
    u8 beneath[64]             # the card that a pile card's release turns up, or NO_CARD
    u64 buried[64]             # every card under a pile card
    u8 depth[64]               # how many those are
    u8 place[64]               # where a stock card is in the root's list
    u8 stock_card[MAX_STOCK]
    u64 stock_cards
    u64 blockers               # pile cards above a lower card of their suit, so that they must go to the tableau
    u64 pile_cards             # those that are, or will be, locked
    int stock_size
    int draw
    u8 nth[MAX_STOCK][256]     # [cards passed, modulo draw][8 places]: those that a draw leaves on top
    u8 phase[MAX_STOCK][256]   # the same index: cards passed after these 8 places


cdef struct Rung:
    u32 places    # its real stock
    u64 optional  # the stock cards past that
    u64 tokens    # the optional cards whose twins are optional too; one on the tableau is kept in the lower bit
    u64 at_hand   # real stock cards that can be played at any time: all of them, or none
    u64 fixed     # the cards that can't come down once they are up
    bint exact    # it has no optional cards
    bint worry_back
    bint limited  # whether redeals are counted
    u32 easier    # the rungs that relax this one
    int number
    Slots* table


cdef void set_draw(Layout* layout, int draw) noexcept nogil
cdef void lay_out(Layout* layout, State* root, const Spread* spread) noexcept nogil
cdef bint locate(const Layout* layout, State* state, const Spread* spread) noexcept nogil


cdef inline u64 gone(u64 free, u64 held) noexcept nogil:
    """The cards that are neither held nor on the tableau: those that are up, and optional ones."""
    return DECK & ~(free | held)
