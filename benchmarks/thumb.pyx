"""New games of 10-20-30 played by rules of thumb, for ten_twenty_thirty_picks.py."""

from libc.string cimport memcpy

from solver.kernel.bits cimport highest, popcount, u8, u64
from solver.kernel.rng cimport below, mix
from solver.ten_twenty_thirty.search.board cimport Board, cards_of, clear_board, deal, patterns, stock_size, take
from solver.ten_twenty_thirty.search.column cimport CARDS, COLUMNS, Remainders, completing
from solver.ten_twenty_thirty.search.column cimport list_remainders, next_remainder

from solver.ten_twenty_thirty.rules import VALUES

RULES = (
    "the first pattern",
    "the last pattern",
    "the shortest column",
    "shortest, then take the highest total",
    "shortest, then take the lowest total",
    "shortest, then leave a column that a 10 would match",
    "shortest, then leave the most cards that would match",
    "shortest, then the same, counting the cards left in the stock",
)

cdef enum:
    FIRST, LAST, SHORTEST, HIGH_TOTAL, LOW_TOTAL, TEN_MATCHES, MOST_MATCHES, COUNTING  # in the order of RULES

cdef enum:
    ENDLESS_CARDS = 5000
    CARD_WORTH = 1000  # more than any tie-break


cdef int merit(const u8* column, int size, int rule, const u8* stock, int hidden) noexcept nogil:
    cdef int i, total = 0, matches = completing(column, size), ten = matches >> 10
    for i in range(size):
        total += column[i]
    if rule == COUNTING:
        total = 0
        for i in range(hidden):
            total += matches >> stock[i] & 1
        return total
    if rule == HIGH_TOTAL:
        return -total
    if rule == LOW_TOTAL:
        return total
    if rule == MOST_MATCHES:
        return popcount(matches) + 3 * ten  # there are four times as many 10s
    return ten if rule == TEN_MATCHES else 0


cdef int pick(const Board* board, int drops, int rule, int hidden) noexcept nogil:
    cdef int drop, score, best = highest(drops), most = -CARDS * 2 * CARD_WORTH, size = board.sizes[board.last] - 3
    cdef Remainders rest
    if rule == FIRST or drops == 1 << best:
        return best
    for drop in range(2, -1, -1):
        if drops >> drop & 1:
            memcpy(rest.column, cards_of(board, board.last) + drop, size)
            list_remainders(&rest, size, 0)
            while next_remainder(&rest):
                score = merit(rest.column + rest.start, rest.length, rule, board.queue + board.front, hidden)
                score -= CARD_WORTH * rest.length
                if score > most or rule == LAST:
                    best, most = drop, score
    return best


cdef bint is_won(const u8* deck, int rule, u64 random) noexcept nogil:
    cdef Board board
    cdef u8* stock
    cdef int drawn, drops, hidden = 0
    clear_board(&board)
    memcpy(board.queue, deck, CARDS)
    board.back, board.live, board.last = CARDS, (1 << COLUMNS) - 1, COLUMNS - 1
    while board.live and stock_size(&board) and board.dealt < ENDLESS_CARDS:
        hidden = hidden or stock_size(&board)
        stock, drawn = board.queue + board.front, below(&random, hidden)
        stock[0], stock[drawn] = stock[drawn], stock[0]
        hidden -= 1
        drops = deal(&board, 1)
        while drops:
            take(&board, pick(&board, drops, rule, hidden or stock_size(&board)))
            drops = patterns(&board)
    return not board.live


def wins(str rule, u64 games):
    """How many of `games` are won by one of the `RULES`."""
    cdef bytes deck = bytes(VALUES)
    cdef int number = RULES.index(rule)
    cdef u64 game, won = 0
    for game in range(games):
        won += is_won(deck, number, mix(game))
    return won
