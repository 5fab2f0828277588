# What the value is told of a game: a few rows of its table for the game as a whole, and a few for each held card.

from solver.kernel.bits cimport u16, u64
from solver.klondike.advice.game cimport BlindGame, Board

cdef enum:
    # The kinds of held card
    OF_FACE_DOWN = 0
    OF_LOCKED = 1
    OF_STOCK = 2
    KINDS = 3

    GAME_ROWS = 19
    CARD_ROWS = 5
    PLACED_ROWS = 9  # a card has four more if its place is known and matters: face down, or among the draws

    CLASSES = 10     # of a card, as its neighbours see it
    PAIRS = 58       # two classes in either order; or, for the parents of a king, room for 0, 1 or more kings

    # Where each feature's rows start
    RANK = 0
    PARENTS = RANK + 13 * 12
    SUIT = PARENTS + KINDS * PAIRS * CLASSES
    CHILDREN = SUIT + KINDS * CLASSES * 6 * 4
    GRANDPARENTS = CHILDREN + KINDS * PAIRS * 6
    PLACE = GRANDPARENTS + KINDS * PAIRS * 3
    COVER = PLACE + 24 * 8
    ORDER = COVER + 3 * 4 * 4 * 4 * 4
    HOPES = ORDER + 5 * 5 * 5 * 3
    DEPTH = HOPES + 3 * 4 * 4 * 4 * 4
    BLOCKS = DEPTH + 6 * 6 * 4
    NEEDS = BLOCKS + 3 * 3 * 3 * 3 * 3
    ON_TOP = NEEDS + 8 * 8 * 7
    WHOLE = ON_TOP + PAIRS * 6
    ROWS = WHOLE + 10 * 48


cdef struct Features:
    u16 cards[PLACED_ROWS][64]  # by card; only those of held cards mean anything
    u16 game[GAME_ROWS]
    u64 kinds[KINDS]
    u64 placed


cdef void describe(Features* features, const Board* board, const BlindGame* game) noexcept nogil
