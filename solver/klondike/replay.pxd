from solver.kernel.bits cimport u8, u64

cdef enum:
    # A card is its code: 4 times its rank, from 0, plus its suit. There are two more.
    UNSEEN = 52
    NO_CARD = 53  # what a draw or a redeal moves, and what an empty pile shows
    # The places, after the piles 0 to 6.
    WASTE = 7
    FOUNDATION = 8
    STOCK = 9


cdef struct Move:
    u8 card, source, target


cdef struct Table:
    u8 piles[7][19]  # bottom first
    u8 sizes[7]
    u8 hidden[7]     # how many of a pile's cards are face down
    u8 heights[4]    # of the foundations
    u8 talon[24]     # the waste and then the stock, in drawing order
    int talon_size
    int drawn        # how many of those are the waste
    int redeals      # left; negative if there is no limit
    int pile_count, ranks, draw
    bint worry_back
    u64 takes[54]    # by a pile's last card, the cards that may be put on it


cdef int set_rules(Table* table, object rules, int piles, int ranks) except -1
cdef int set_position(Table* table, object position) except -1
cdef int store(u8* codes, tuple row) except -1
cdef void deal(Table* table, const u8* deck) noexcept nogil
cdef bint play(Table* table, Move move) noexcept nogil
cdef object named(Move move)


cdef inline int top_of(const Table* table, int pile) noexcept nogil:
    return table.piles[pile][table.sizes[pile] - 1] if table.sizes[pile] else NO_CARD


cdef inline bint is_won(const Table* table) noexcept nogil:
    return table.heights[0] + table.heights[1] + table.heights[2] + table.heights[3] == 4 * table.ranks
