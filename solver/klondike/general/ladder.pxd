from solver.kernel.bits cimport u8, u32, u64
from solver.kernel.limits cimport Meter
from solver.kernel.table cimport Slots
from solver.klondike.decks cimport Line, Verdict
from solver.klondike.general.steps cimport Cards, Moving
from solver.klondike.general.tableau cimport Tableau
from solver.klondike.search.pacing cimport MAX_RUNGS, Pacing
from solver.klondike.search.steps cimport Steps

cdef enum:
    KEY_WORDS = 3
    MAX_STOCK = 24
    NO_CARD = 63
    UNLIMITED = -1   # redeals


cdef struct State:
    Cards cards
    u32 stock    # which places of the root's list still hold their card
    int waste    # the cards at places before this one are in the waste
    int redeals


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
    # The question: to release these cards and have so many up. With neither, to win.
    u64 goal_released
    int goal_up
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
    int found_up
    Line line


cdef Verdict decide(Search* search, const State* root, u64 effort) noexcept nogil
cdef void turn_up(const Tableau* tableau, Cards* cards, int card, bint is_last) noexcept nogil
