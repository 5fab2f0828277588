# The state of a search, and the part of a deal that stays the same from state to state.
#
# Turns spreads into layouts and states.

from libc.string cimport memset

from solver.kernel.bits cimport bit, highest, lowest, u8, u32, u64
from solver.kernel.table cimport Slots
from solver.klondike.engines.numbering cimport index_of, read_pile
from solver.klondike.engines.tuned.sets cimport DECK, KINGS, below
from solver.klondike.referee.spread cimport MAX_STOCK, NO_CARD, PILES, Spread, redeals_within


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


cdef inline u64 gone(u64 free, u64 held) noexcept nogil:
    """The cards that are neither held nor on the tableau: those that are up, and optional ones."""
    return DECK & ~(free | held)


cdef inline void set_draw(Layout* layout, int draw) noexcept nogil:
    cdef int start, places, last, passed
    if layout.draw == draw:
        return
    layout.draw = draw
    for start in range(draw):
        layout.nth[start][0], layout.phase[start][0] = 0, start
        for places in range(1, 256):  # each follows from the same places without the last
            last = bit(highest(places))
            passed = layout.phase[start][places ^ last] + 1
            layout.nth[start][places] = layout.nth[start][places ^ last] | (last if passed == draw else 0)
            layout.phase[start][places] = 0 if passed == draw else passed


cdef inline void lay_out(Layout* layout, State* root, const Spread* spread) noexcept nogil:
    """Make a spread the root."""
    cdef u8 held[PILES]
    cdef int i
    memset(root, 0, sizeof(State))
    root.room, root.waste, root.redeals = spread.pile_count, spread.drawn, max(redeals_within(spread, MAX_STOCK), 0)
    layout.stock_cards = layout.pile_cards = layout.blockers = layout.stock_size = 0
    for i in range(spread.pile_count):
        if spread.sizes[i]:
            add_pile(layout, root, held, read_pile(spread, i, held, &root.free))
    for i in range(spread.talon_size):
        add_to_stock(layout, root, index_of(spread.talon[i], spread.ranks))


cdef inline void add_pile(Layout* layout, State* root, const u8* cards, int count) noexcept nogil:
    """Add a pile's face-down cards, bottom first, and its first face-up one."""
    cdef int i, card = NO_CARD
    cdef u64 buried = 0
    for i in range(count):
        layout.beneath[cards[i]] = card
        card = cards[i]
        layout.buried[card] = buried
        layout.depth[card] = i
        if buried & below(card):
            layout.blockers |= bit(card)
        buried |= bit(card)
    if count == 1 and buried & KINGS:
        root.free |= buried
        return
    root.held |= buried
    root.locked |= bit(card)
    root.room -= 1
    layout.pile_cards |= buried & ~(bit(cards[0]) & KINGS)


cdef inline void add_to_stock(Layout* layout, State* root, int card) noexcept nogil:
    layout.place[card] = layout.stock_size
    layout.stock_card[layout.stock_size] = card
    layout.stock_cards |= bit(card)
    root.held |= bit(card)
    root.stock |= bit(layout.stock_size)
    layout.stock_size += 1


cdef inline bint locate(const Layout* layout, State* state, const Spread* spread) noexcept nogil:
    """Find the state of a spread within another's layout. Returns whether its piles and stock fit that layout."""
    cdef Layout own
    cdef int i, card
    cdef u64 cards
    lay_out(&own, state, spread)
    if own.pile_cards != state.held & layout.pile_cards or own.stock_cards & ~layout.stock_cards:
        return False

    cards = own.pile_cards
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if own.beneath[card] != layout.beneath[card]:
            return False

    state.stock = 0
    for i in range(own.stock_size):
        if state.stock >> layout.place[own.stock_card[i]]:
            return False
        state.stock |= bit(layout.place[own.stock_card[i]])
    state.waste = layout.place[own.stock_card[state.waste]] if state.waste < own.stock_size else MAX_STOCK
    return True
