"""The referee once more, compiled, to replay the solver's own wins. The tests hold it to position.py, move by move."""

from libc.string cimport memcpy, memmove, memset

from solver.kernel.bits cimport u8, u64

from array import array
from functools import lru_cache

from solver import cards
from solver.klondike import moves

cdef tuple CARDS = (*cards.DECK, cards.UNSEEN, None)
cdef tuple PLACES = (*moves.PILES, moves.WASTE, moves.FOUNDATION, moves.STOCK)
cdef dict CODES = {card: code for code, card in enumerate(CARDS)}
cdef dict NUMBERS = {place: number for number, place in enumerate(PLACES)}
cdef list NAMED = [None] * (len(CARDS) * 100)  # each `moves.Move`, once it has been needed


def wins(position, line):
    """Whether the moves of `line` are all legal, and win."""
    cdef Table table
    set_position(&table, position)
    return play_all(&table, line) == len(line) and is_won(&table)


def count_legal(position, line):
    """How many of the moves of `line` can be played, one after another."""
    cdef Table table
    set_position(&table, position)
    return play_all(&table, line)


cdef int play_all(Table* table, object line) except -1:
    cdef int played = 0
    for card, source, target in line:
        if not play(table, Move(CODES[card], NUMBERS[source], NUMBERS[target])):
            break
        played += 1
    return played


cdef bint play(Table* table, Move move) noexcept nogil:
    """Make the move if it is legal, and say whether it was."""
    if move.card == NO_CARD:
        return turn_stock(table, move)
    cdef int count = movable(table, move), suit = move.card % 4, rank = move.card // 4 + 1
    cdef const u8* run = &move.card
    if not count or move.source == move.target:
        return False
    if move.target == FOUNDATION:
        if count > 1 or table.heights[suit] != rank - 1:
            return False
    elif move.target >= table.pile_count or not (table.takes[top_of(table, move.target)] >> move.card) & 1:
        return False

    if move.source == FOUNDATION:
        table.heights[suit] -= 1
    elif move.source == WASTE:
        memmove(table.talon + table.drawn - 1, table.talon + table.drawn, table.talon_size - table.drawn)
        table.drawn -= 1
        table.talon_size -= 1
    else:
        table.sizes[move.source] -= count
        run = table.piles[move.source] + table.sizes[move.source]
        if table.hidden[move.source] and table.hidden[move.source] == table.sizes[move.source]:
            table.hidden[move.source] -= 1

    if move.target == FOUNDATION:
        table.heights[suit] += 1
    else:
        memcpy(table.piles[move.target] + table.sizes[move.target], run, count)
        table.sizes[move.target] += count
    return True


cdef inline int movable(const Table* table, Move move) noexcept nogil:
    """How many cards the move would pick up. It is 0 unless its card is face up at its source, and may leave."""
    cdef int index
    if move.card == UNSEEN:
        return 0
    if move.source == FOUNDATION:
        return table.worry_back and table.heights[move.card % 4] == move.card // 4 + 1
    if move.source == WASTE:
        return table.drawn and table.talon[table.drawn - 1] == move.card
    if move.source < table.pile_count:
        for index in range(table.hidden[move.source], table.sizes[move.source]):
            if table.piles[move.source][index] == move.card:
                return table.sizes[move.source] - index
    return 0


cdef inline bint turn_stock(Table* table, Move move) noexcept nogil:
    if table.drawn < table.talon_size:
        if move.source != STOCK or move.target != WASTE:
            return False
        table.drawn = min(table.drawn + table.draw, table.talon_size)
        return True
    if move.source != WASTE or move.target != STOCK or not table.drawn or not table.redeals:
        return False
    table.drawn = 0
    table.redeals -= 1
    return True


@lru_cache(64)
def _takes(rules, ranks):
    deck, tops = cards.DECK[:4 * ranks], [*cards.DECK, cards.UNSEEN, None]
    return array("Q", [
        sum([1 << CODES[card] for card in deck if rules.takes(top, card, ranks)]) for top in tops
    ]).tobytes()


cdef int set_rules(Table* table, object rules, int piles, int ranks) except -1:
    """Make a table with no card on it."""
    cdef bytes takes = _takes(rules, ranks)
    memset(table, 0, sizeof(Table))
    memcpy(table.takes, <const char*>takes, 54 * sizeof(u64))
    table.pile_count, table.ranks, table.draw, table.worry_back = piles, ranks, rules.draw, rules.worry_back
    table.redeals = (rules.passes or 0) - 1
    return 0


cdef int set_position(Table* table, object position) except -1:
    """A `Position` has checked that its cards fit the arrays."""
    cdef int pile
    set_rules(table, position.rules, len(position.piles), position.ranks)
    for pile, (down, up) in enumerate(position.piles):
        table.hidden[pile], table.sizes[pile] = len(down), store(table.piles[pile], down + up)
    table.drawn, table.talon_size = len(position.waste), store(table.talon, position.waste + position.stock)
    table.heights = position.foundations
    table.redeals -= position.redeals_used
    return 0


cdef int store(u8* codes, tuple row) except -1:
    cdef int index
    for index, card in enumerate(row):
        codes[index] = CODES[card]
    return len(row)


cdef void deal(Table* table, const u8* deck) noexcept nogil:
    """Deal 52 cards onto a table that has none."""
    cdef int row, pile
    for row in range(7):
        table.hidden[row], table.sizes[row] = row, row + 1
        for pile in range(row, 7):
            table.piles[pile][row] = deck[0]
            deck += 1
    table.talon_size = 24
    memcpy(table.talon, deck, 24)


cdef object named(Move move):
    """The move as Python has it."""
    cdef int index = 100 * move.card + 10 * move.source + move.target
    if NAMED[index] is None:
        NAMED[index] = moves.Move(CARDS[move.card], PLACES[move.source], PLACES[move.target])
    return NAMED[index]
