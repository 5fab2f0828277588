from solver.kernel.bits cimport u64
from solver.klondike.replay cimport Move, Table

cdef enum:
    MAX_LINE = 128    # each card is released once, and goes up for good once
    MAX_MOVES = 16384  # each of a line's steps may take every card down and up again, and go round the stock
    REST = 63         # as a step's card: only the free cards move
    LOOK = 61         # as a step's card: the draws up to the first unseen card


cdef struct Played:
    # A step of an engine, with the cards numbered as the engines number them
    u64 free  # the free cards just before it
    int card
    bint goes_up


cdef struct Game:
    Table table
    Move moves[MAX_MOVES]
    int count
    bint failed  # the referee has refused a move, and gets no more


cdef void play_line(Game* game, const Played* line, int length) noexcept nogil
cdef void finish(Game* game) noexcept nogil
cdef void send_up(Game* game, int card) noexcept nogil
cdef void put_on(Game* game, int card, int pile) noexcept nogil
cdef int pile_for(const Table* table, int card, int first) noexcept nogil
cdef tuple moves_made(const Game* game)
