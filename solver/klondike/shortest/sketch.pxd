# Turns the sketch of a win into real moves. A sketch says only which card moves, and whether it goes up.

from solver.kernel.bits cimport bit, u8, u64
from solver.klondike.engines.winning cimport Playback, pile_for, put_on, send_up
from solver.klondike.referee.spread cimport Spread, top_of

cdef enum:
    MAX_STROKES = 1000
    TWIN = 3  # a card's code differs from its twin's in these bits


cdef struct Stroke:
    u8 card  # its code
    u8 goes_up


cdef inline void play_sketch(Playback* game, const Stroke* sketch, int count) noexcept nogil:
    cdef const Spread* spread = &game.spread
    cdef int i, card, pile, other
    for i in range(count):
        card = sketch[i].card
        if sketch[i].goes_up:
            send_up(game, card)
            continue
        pile = pile_for(spread, card, 0)
        other = pile_for(spread, card, pile + 1)
        if other < spread.pile_count and spread.sizes[other]:
            if top_of(spread, other) < top_of(spread, pile):
                pile, other = other, pile
            if must_be_bare(card, top_of(spread, pile), sketch + i + 1, count - i - 1):
                pile = other
        put_on(game, card, pile)


cdef inline bint must_be_bare(int child, int parent, const Stroke* later, int count) noexcept nogil:
    """Whether `child` would be in the way on `parent`, or would push its twin into the way on the other parent."""
    cdef u64 lying = bit(child)
    cdef int i, card
    for i in range(count):
        card = later[i].card
        if later[i].goes_up and card in (parent, parent ^ TWIN):
            return (card == parent) == (lying & bit(child) != 0)
        if card in (child, child ^ TWIN):
            lying = lying & ~bit(card) if later[i].goes_up else lying | bit(card)
            if not lying:
                break
    return False
