"""Turns spreads into layouts and states."""

from libc.string cimport memset

from solver.kernel.bits cimport bit, highest, lowest, u8, u64
from solver.klondike.engines.numbering cimport index_of, read_pile
from solver.klondike.engines.tuned.sets cimport KINGS, below
from solver.klondike.referee.spread cimport MAX_STOCK, NO_CARD, PILES, Spread, redeals_within


cdef void set_draw(Layout* layout, int draw) noexcept nogil:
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


cdef void lay_out(Layout* layout, State* root, const Spread* spread) noexcept nogil:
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


cdef void add_pile(Layout* layout, State* root, const u8* cards, int count) noexcept nogil:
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


cdef void add_to_stock(Layout* layout, State* root, int card) noexcept nogil:
    layout.place[card] = layout.stock_size
    layout.stock_card[layout.stock_size] = card
    layout.stock_cards |= bit(card)
    root.held |= bit(card)
    root.stock |= bit(layout.stock_size)
    layout.stock_size += 1


cdef bint locate(const Layout* layout, State* state, const Spread* spread) noexcept nogil:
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
