# The floor: the easiest game of the ladder, which knows only how far each pile is released.

from solver.kernel.bits cimport bit, lowest, u8, u32, u64
from solver.kernel.limits cimport Meter, tick
from solver.klondike.decks cimport LOST, UNKNOWN, WON, Verdict
from solver.klondike.search.encoding cimport MAX_PROGRESS, Layout, State, gone
from solver.klondike.search.sets cimport (
    DECK,
    above,
    below,
    cards_of,
    count_kings,
    from_ace,
    lowest_type,
    next_up,
    orphans,
    parents,
)
from solver.klondike.search.steps cimport take


cdef struct Floor:
    u8 verdicts[MAX_PROGRESS]


cdef inline bint repairable(u64 free, u64 locked, u64 off, u64 optional, int room) noexcept nogil:
    """Whether bringing down cards from `off` can make `free` legal."""
    cdef u32 lacking
    cdef u64 choices, coming, other
    cdef int card
    while count_kings(free) <= room:
        lacking = orphans(free, free | locked)
        if not lacking:
            return True
        choices = cards_of(parents(lowest_type(lacking))) & off & ~free
        if not choices:
            return False
        card = lowest(choices)
        coming = bit(card) | (above(card) & off & ~optional & ~free)
        if choices != bit(card) and coming != bit(card):
            # A parent that brings no other card with it is as good as its twin, so only this case branches.
            other = bit(card ^ 32) | (above(card ^ 32) & off & ~optional & ~free)
            if other != bit(card ^ 32) and repairable(free | coming, locked, off, optional, room):
                return True
            coming = other
        free |= coming
    return False


cdef inline Verdict ask_floor(Floor* floor, const Layout* layout, const State* state, Meter* meter) noexcept nogil:
    cdef Verdict verdict = <Verdict>floor.verdicts[state.progress]
    cdef State child
    cdef u64 held = state.held & ~layout.stock_cards, optional = layout.stock_cards
    cdef u64 free = DECK & ~held & ~optional & ~from_ace(DECK & ~held)
    cdef u64 off = gone(free, held), cards = state.locked, rest
    cdef int card, other
    if verdict != UNKNOWN:
        return verdict
    if not cards:
        return WON
    if tick(meter):
        return UNKNOWN

    verdict = LOST
    while cards and verdict == LOST:
        card = lowest(cards)
        rest = cards & (cards - 1)
        while rest:
            other = lowest(rest)
            rest &= rest - 1
            if layout.depth[other] > layout.depth[card]:
                card = other
        cards ^= bit(card)
        if floor.verdicts[state.progress + layout.stride[card]] == LOST:
            continue
        if (
            next_up(off) & bit(card)
            and repairable(free, state.locked ^ bit(card), off & ~below(card), optional, state.room)
            or repairable(free | bit(card), state.locked, off, optional, state.room)
        ):
            child = state[0]
            child.free = bit(card)
            take(&child, layout, card)
            verdict = ask_floor(floor, layout, &child, meter)
    floor.verdicts[state.progress] = verdict
    return verdict
