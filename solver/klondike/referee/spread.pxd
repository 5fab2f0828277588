# A Klondike position as a C struct, card for card, with the rules. We call it a spread. Every Klondike kernel loads its
# starting position from a spread, and shares the constants here.
#
# A card is its code: 4 times its rank, counted from 0, plus its suit (clubs, diamonds, hearts, spades). So AC is 0, AS
# is 3, and KS is 51. The functions here don't check that a move is legal: replay.pxd does.

from libc.string cimport memcpy, memmove

from solver.kernel.bits cimport u8, u64

cdef enum:
    PILES = 7
    MAX_STOCK = 24
    UNLIMITED = -1  # as a count of redeals

cdef enum:
    # These stand in the place of a card. Neither is the number of a real card, here or in any search's own numbering.
    UNSEEN = 62   # a card that the player doesn't know, written `??`
    NO_CARD = 63  # what a draw or a redeal moves, and what an empty pile shows

cdef enum:
    # The sources and targets of moves. The numbers 0 to 6 are the piles.
    WASTE = PILES
    FOUNDATION
    STOCK
    NOWHERE

cdef enum Build:
    # What a card may lie on
    ALTERNATE
    SAME_SUIT
    ANY_SUIT

cdef enum Filler:
    # What may fill an empty pile
    ONLY_A_KING
    ANY_CARD
    NOTHING


cdef struct Move:
    u8 card, source, target


cdef struct Spread:
    u8 piles[PILES][19]  # bottom first; at most 6 face-down cards and a run of 13
    u8 sizes[PILES]
    u8 hidden[PILES]     # how many of a pile's cards are face down
    u8 heights[4]        # how many cards each suit's foundation has
    u8 talon[MAX_STOCK]  # the waste and then the stock, in drawing order
    int talon_size
    int drawn            # how many of the talon's cards are the waste
    int redeals          # how many are left, or UNLIMITED
    int pile_count, ranks, draw
    int passes           # how many the rules allow in all, or 0 if there is no limit
    bint worry_back      # whether a card may come back down from its foundation
    Build build
    Filler filler
    const u64* takes     # [a pile's top card, or NO_CARD]: the cards that may be put there, a bit for each code


cdef inline void deal(Spread* spread, const u8* deck) noexcept nogil:
    """Deal 52 cards onto a spread on which nothing has been played."""
    cdef int row, pile
    for row in range(PILES):
        spread.hidden[row], spread.sizes[row] = row, row + 1
        for pile in range(row, PILES):
            spread.piles[pile][row] = deck[0]
            deck += 1
    spread.talon_size = MAX_STOCK
    memcpy(spread.talon, deck, MAX_STOCK)


cdef inline int redeals_within(const Spread* spread, int enough) noexcept nogil:
    """The redeals left, or UNLIMITED if there are at least `enough`.

    Reaching a stock card never takes more than one redeal, so one for each stock card is as good as no limit.
    """
    return spread.redeals if spread.redeals < enough else UNLIMITED


cdef inline bint is_standard(const Spread* spread) noexcept nogil:
    """Whether colours alternate and only kings fill empty piles. The draw and the house rules may be any."""
    return spread.build == ALTERNATE and spread.filler == ONLY_A_KING


cdef inline int top_of(const Spread* spread, int pile) noexcept nogil:
    return spread.piles[pile][spread.sizes[pile] - 1] if spread.sizes[pile] else NO_CARD


cdef inline bint is_won(const Spread* spread) noexcept nogil:
    return spread.heights[0] + spread.heights[1] + spread.heights[2] + spread.heights[3] == 4 * spread.ranks


cdef inline Move next_turn(const Spread* spread) noexcept nogil:
    """A draw, or a redeal if the stock is empty."""
    return Move(NO_CARD, STOCK, WASTE) if spread.drawn < spread.talon_size else Move(NO_CARD, WASTE, STOCK)


cdef inline void turn_stock(Spread* spread) noexcept nogil:
    """Draw or redeal, which must be legal."""
    if spread.drawn < spread.talon_size:
        spread.drawn = min(spread.drawn + spread.draw, spread.talon_size)
    else:
        spread.drawn = 0
        spread.redeals -= spread.redeals != UNLIMITED


cdef inline void move_cards(Spread* spread, Move move, int count) noexcept nogil:
    """Make a legal move of a run of `count` cards, and turn up any face-down card that it uncovers."""
    cdef const u8* run = &move.card
    if move.source == FOUNDATION:
        spread.heights[move.card % 4] -= 1
    elif move.source == WASTE:
        memmove(spread.talon + spread.drawn - 1, spread.talon + spread.drawn, spread.talon_size - spread.drawn)
        spread.drawn -= 1
        spread.talon_size -= 1
    else:
        spread.sizes[move.source] -= count
        run = spread.piles[move.source] + spread.sizes[move.source]
        if spread.hidden[move.source] and spread.hidden[move.source] == spread.sizes[move.source]:
            spread.hidden[move.source] -= 1

    if move.target == FOUNDATION:
        spread.heights[move.card % 4] += 1
    else:
        memcpy(spread.piles[move.target] + spread.sizes[move.target], run, count)
        spread.sizes[move.target] += count
