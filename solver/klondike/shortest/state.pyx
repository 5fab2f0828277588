"""Reads a spread into sets of cards. Their layout and their operations are in state.pxd."""

from libc.string cimport memset

from solver.kernel.bits cimport bit, u8
from solver.klondike.referee.spread cimport MAX_STOCK, Spread, redeals_within


cdef void lay_out(Setup* game, State* state, const Spread* spread) noexcept nogil:
    """Fill in the game and its first state."""
    cdef int i
    memset(game, 0, sizeof(Setup))
    memset(state, 0, sizeof(State))
    game.cards = bit(4 * spread.ranks) - 1
    game.kings = game.cards & ~(game.cards >> 4)
    game.piles, game.draw, game.worry_back = spread.pile_count, spread.draw, spread.worry_back
    for i in range(4, CARDS):
        game.lower[i] = game.lower[(i - 4) ^ 2] | predecessors(bit(i))
    for i in range(4):
        state.up |= suit(bit_of(i)) & (bit(4 * spread.heights[i]) - 1)
    for i in range(spread.pile_count):
        add_pile(game, state, spread.piles[i], spread.hidden[i], spread.sizes[i])
    for i in range(spread.talon_size):
        game.stock[i] = bit_of(spread.talon[i])
    for i in range(MAX_STOCK + 1):
        game.draws[i] = (i + game.draw - 1) // game.draw
    state.stock, state.waste = bit(spread.talon_size) - 1, spread.drawn
    state.redeals = redeals_within(spread, MAX_STOCK)


cdef void add_pile(Setup* game, State* state, const u8* codes, int hidden, int size) noexcept nogil:
    cdef int i, card, under = 0, stride = state.progress + 1
    for i in range(size):
        card = bit_of(codes[i])
        if i > hidden:
            state.free |= bit(card)
            state.links |= link(card, under) << (card & ~1)
        elif not i and bit(card) & game.kings:
            game.grounded |= bit(card)
            state.free |= 0 if hidden else bit(card)
        else:
            game.beneath[card], game.stride[card] = bit(under) if i else 0, stride
            state.locked |= bit(card) if i == hidden else 0
            state.progress += stride
        under = card
