# The compiled referee: it checks that a move is legal, and makes it. The solver replays its own wins with it.
#
# These are the rules of position.py over again, for speed. The tests compare the two, move by move.

from solver.klondike.referee.spread cimport (
    FOUNDATION, NO_CARD, STOCK, UNSEEN, WASTE, Move, Spread, move_cards, top_of, turn_stock,
)


cdef inline bint play(Spread* spread, Move move) noexcept nogil:
    """Make the move if it is legal, and say whether it was."""
    if move.card == NO_CARD:
        if not may_turn(spread, move):
            return False
        turn_stock(spread)
        return True
    cdef int count = movable(spread, move)
    if not count or move.source == move.target:
        return False
    if move.target == FOUNDATION:
        if count > 1 or spread.heights[move.card % 4] != move.card // 4:
            return False
    elif move.target >= spread.pile_count or not (spread.takes[top_of(spread, move.target)] >> move.card) & 1:
        return False
    move_cards(spread, move, count)
    return True


cdef inline int movable(const Spread* spread, Move move) noexcept nogil:
    """How many cards the move would pick up. It is 0 unless its card is face up at its source, and may leave."""
    cdef int index
    if move.card == UNSEEN:
        return 0
    if move.source == FOUNDATION:
        return spread.worry_back and spread.heights[move.card % 4] == move.card // 4 + 1
    if move.source == WASTE:
        return spread.drawn and spread.talon[spread.drawn - 1] == move.card
    if move.source < spread.pile_count:
        for index in range(spread.hidden[move.source], spread.sizes[move.source]):
            if spread.piles[move.source][index] == move.card:
                return spread.sizes[move.source] - index
    return 0


cdef inline bint may_turn(const Spread* spread, Move move) noexcept nogil:
    """Whether a move is the draw or the redeal that is legal now."""
    if spread.drawn < spread.talon_size:
        return move.source == STOCK and move.target == WASTE
    return move.source == WASTE and move.target == STOCK and spread.drawn and spread.redeals
