from solver.kernel.bits cimport u64
from solver.klondike.referee.spread cimport NO_CARD, Move, Spread

cdef enum:
    MAX_LINE = 128    # each card is released once, and goes up for good once
    MAX_MOVES = 16384  # each of a line's steps may take every card down and up again, and go round the stock

cdef enum:
    # The steps that release no card have these in its place. No card has such a number: see numbering.pxd.
    REST = NO_CARD  # only the free cards move
    LOOK = 61       # the draws up to the first unseen card
    REDEAL = 47


cdef struct Played:
    # A step of an engine, with the cards numbered as the engines number them
    u64 free  # the free cards just before it
    int card
    bint goes_up


cdef struct Playback:
    Spread spread
    Move moves[MAX_MOVES]
    int count
    bint failed  # the referee has refused a move, and gets no more


cdef void play_line(Playback* game, const Played* line, int length) noexcept nogil
cdef void finish(Playback* game) noexcept nogil
cdef void send_up(Playback* game, int card) noexcept nogil
cdef void put_on(Playback* game, int card, int pile) noexcept nogil
cdef int pile_for(const Spread* spread, int card, int first) noexcept nogil
cdef tuple moves_made(const Playback* game)
