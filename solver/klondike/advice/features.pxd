# What the value is told of a game: a few rows of its table for the game as a whole, and a few for each held card.

from solver.kernel.bits cimport u16
from solver.klondike.advice.game cimport Board, Game

cdef enum:
    # The kinds of held card. A known card that is still face down counts as unseen.
    OF_UNSEEN = 0
    OF_LOCKED = 1
    OF_STOCK = 2
    KINDS = 3

    GAME_ROWS = 18
    CARD_ROWS = 5
    STOCK_ROWS = 8  # a stock card has three more

    CLASSES = 10    # of a card, as its neighbours see it
    PAIRS = 58      # two classes in either order; or, for the parents of a king, room for 0, 1 or more kings

    # Where each feature's rows start
    RANK = 0
    PARENTS = RANK + 13 * 12
    SUIT = PARENTS + KINDS * PAIRS * CLASSES
    CHILDREN = SUIT + KINDS * CLASSES * 6 * 4
    GRANDPARENTS = CHILDREN + KINDS * PAIRS * 6
    PLACE = GRANDPARENTS + KINDS * PAIRS * 3
    COVER = PLACE + 24 * 8
    ORDER = COVER + 3 * 4 * 4 * 4 * 4
    WHOLE = ORDER + 5 * 5 * 5 * 3
    ROWS = WHOLE + 9 * 48


cdef struct Features:
    u16 game[GAME_ROWS]
    u16 cards[52][STOCK_ROWS]  # kind by kind
    int ends[KINDS]


cdef void describe(Features* features, const Board* board, const Game* game) noexcept nogil
