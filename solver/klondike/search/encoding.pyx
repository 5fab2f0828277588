"""Turns decks and positions into layouts and states."""

from libc.string cimport memset

from solver.kernel.bits cimport bit, highest, lowest, u8, u64
from solver.klondike.search.sets cimport KINGS, below

from solver.cards import CODES, SUITS, Card

cdef enum:
    PILES = 7


cdef int index_of(object card, int ranks) except -1:
    # A small game's ranks are moved up to end at the king. The cards below them count as up, and no card needs them.
    cdef int code = CODES.get(card, 52)
    if not code < 4 * ranks <= 52:
        raise ValueError(f"the search can't take {card}")
    return index_of_code(code + 4 * (13 - ranks))


cdef object card_at(int index, int ranks):
    cdef int lane = index >> 4
    return Card((index & 15) + ranks - 12, SUITS[lane ^ (lane >> 1)])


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


cdef void begin(Layout* layout, State* root, int piles) noexcept nogil:
    memset(root, 0, sizeof(State))
    root.room = piles
    layout.stock_cards = layout.pile_cards = layout.blockers = 0
    layout.stock_size = 0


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


cdef void lay_out_deck(Layout* layout, State* root, const u8* deck) noexcept nogil:
    """Deal 52 card codes, which the caller has checked."""
    cdef u8 piles[PILES][PILES]
    cdef int row, pile, _
    begin(layout, root, PILES)
    for row in range(PILES):
        for pile in range(row, PILES):
            piles[pile][row] = index_of_code(deck[0])
            deck += 1
    for pile in range(PILES):
        add_pile(layout, root, piles[pile], pile + 1)
    for _ in range(MAX_STOCK):
        add_to_stock(layout, root, index_of_code(deck[0]))
        deck += 1


cdef int lay_out_position(Layout* layout, State* root, object position) except -1:
    """Make a position the root. `Position` has checked its sizes and cards."""
    cdef int ranks = position.ranks
    cdef bytes chain
    begin(layout, root, len(position.piles))
    for down, up in position.piles:
        if up:
            chain = bytes([index_of(card, ranks) for card in down + up[:1]])
            add_pile(layout, root, chain, len(chain))
        for card in up[1:]:
            root.free |= bit(index_of(card, ranks))
    for card in position.waste + position.stock:
        add_to_stock(layout, root, index_of(card, ranks))
    root.waste = len(position.waste)
    return 0


cdef int locate(const Layout* layout, State* state, object position) except -1:
    """Find the state of a position within another's layout. Returns whether its piles and stock fit that layout."""
    cdef Layout own
    cdef int i, card
    cdef u64 cards
    lay_out_position(&own, state, position)
    if own.pile_cards & ~layout.pile_cards or own.stock_cards & ~layout.stock_cards:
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
