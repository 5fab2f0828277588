from solver.kernel.bits cimport bit, lowest, u8, u32, u64
from solver.kernel.limits cimport Meter
from solver.kernel.table cimport Slots
from solver.klondike.engines.decider cimport Goal, StepPath, Verdict
from solver.klondike.engines.second.steps cimport Cards, Moving
from solver.klondike.engines.second.tableau cimport Tableau
from solver.klondike.engines.tuned.pacing cimport MAX_RUNGS, Pacing
from solver.klondike.engines.tuned.steps cimport Steps
from solver.klondike.referee.spread cimport MAX_STOCK

cdef enum:
    KEY_WORDS = 3


cdef struct State:
    Cards cards
    u32 stock    # which places of the root's list still hold their card
    int waste    # the cards at places before this one are in the waste
    int redeals  # left, or UNLIMITED


cdef struct Rung:
    Moving moving
    u32 places   # its real stock
    bint limited  # whether it counts redeals


cdef struct Search:
    # The deal
    Tableau tableau
    int draw
    u8 beneath[64]  # the card that a pile card's release turns up, or NO_CARD
    u8 depth[64]
    u8 place[64]
    u8 stock_card[MAX_STOCK]
    u32 ordered     # the places that a draw must leave on top. A card past them is in reach whenever it is passed.
    Goal goal
    # The ladder, easiest first. The real game is at `top`.
    Rung rungs[MAX_RUNGS]
    int top
    Pacing pacing
    u64 seed
    # The work
    Slots* table
    Meter* meter
    Steps steps, sets
    u64 stop_at, random
    int noise
    # The last win
    u32 winning_way  # the place of the next stock card that it plays, or 0 if any way will do
    StepPath line


cdef Verdict decide(Search* search, const State* root, u64 effort) noexcept nogil
cdef void turn_up(const Tableau* tableau, Cards* cards, int card, bint is_last) noexcept nogil


cdef inline u64 cards_at(const Search* search, u32 places) noexcept nogil:
    cdef u64 cards = 0
    while places:
        cards |= bit(search.stock_card[lowest(places)])
        places &= places - 1
    return cards
