# The second engine's bitboards, and its test of whether a set of cards can be laid out on the tableau. The test only
# counts cards and places, and works under any rule for building and for filling an empty pile.
#
# A card's parents are the cards that it may lie on. A type is a set of cards with the same parents, which are called
# twins: one, two or four cards, depending on the rule for building. A card with no parent to lie on must start a pile,
# and is then a root. See docs/inside/second-engine.md, "Counting places".
#
# A set of cards is a word with a lane of 16 bits for each suit, and the ace in the lane's lowest bit. The lanes are
# clubs, diamonds, spades and hearts, so lanes 0 and 2 are black. A card is its bit's index.

from solver.kernel.bits cimport popcount, u64
from solver.klondike.referee.spread cimport ALTERNATE, ANY_SUIT, SAME_SUIT, Build

cdef extern from *:
    """
    #define SOLVER_EACH_LANE(bits) (0x0001000100010001ULL * (bits))
    """
    u64 in_each_lane "SOLVER_EACH_LANE"(u64 bits) noexcept nogil

cdef enum:
    SUIT = 0x1FFF  # the 13 cards of one lane
    KING = 0x1000


cdef struct Tableau:
    Build build
    u64 deck             # the game's cards. A small game's ranks end at the king, and the rest count as up.
    u64 roots            # the cards that may fill an empty pile
    int piles
    u64 twins[64]        # the cards of a card's type, itself among them
    u64 parents[64]      # the cards that a card may lie on
    u64 descendants[64]  # the cards that could lie on a card, directly or not


cdef inline u64 moved_down(u64 cards, int distance, u64 lanes) noexcept nogil:
    """Move each card `distance` bits down, if that bit is in `lanes` and empty: one stage of a sorting network."""
    cdef u64 moving = (cards >> distance) & lanes & ~cards
    return cards ^ moving ^ (moving << distance)


cdef inline u64 counted(Build build, u64 cards) noexcept nogil:
    """The set with the same number of cards of each type, but packed into that type's lowest lanes.

    This writes each count in unary, so counts can be compared bit by bit. If colours alternate, {7S} becomes {7C}.
    """
    if build != SAME_SUIT:
        cards = moved_down(cards, 32, 0x00000000FFFFFFFFULL)
    if build == ANY_SUIT:  # the rest of a sorting network for four lanes
        cards = moved_down(moved_down(cards, 16, 0x0000FFFF0000FFFFULL), 16, 0x00000000FFFF0000ULL)
    return cards


cdef inline u64 orphans(const Tableau* tableau, u64 needing, u64 offering) noexcept nogil:
    """The cards of `needing` that are left without a parent, when each card of `offering` can carry one child.

    The result has the right number of cards of each type, but they need not be the same cards.
    """
    cdef u64 places = counted(tableau.build, offering) >> 1
    if tableau.build == ALTERNATE:  # a place is for the other colour
        places = ((places >> 16) & 0x00007FFF00007FFFULL) | ((places & 0x00007FFF00007FFFULL) << 16)
    return counted(tableau.build, needing) & ~places


cdef inline bint have_piles(const Tableau* tableau, u64 cards, int room) noexcept nogil:
    """Whether each of the cards can be the root of a pile, when so many piles have no locked card."""
    return not cards or (not (cards & ~tableau.roots) and popcount(cards) <= room)


cdef inline u64 on_foundations(u64 missing) noexcept nogil:
    """Each suit from its ace to just below its lowest `missing` card."""
    cdef u64 present = in_each_lane(SUIT) & ~missing
    return present & ~(present + in_each_lane(1))  # the carry runs up to the first gap


cdef inline u64 next_on(u64 up) noexcept nogil:
    """The ready cards: the next one for each foundation."""
    return (up + in_each_lane(1)) & in_each_lane(SUIT)


cdef inline u64 lower(int card) noexcept nogil:
    """The lower cards of a card's suit."""
    return (1ULL << card) - (1ULL << (card & 48))


cdef inline u64 higher(int card) noexcept nogil:
    """The higher cards of a card's suit."""
    return (<u64>SUIT << (card & 48)) & ~((2ULL << card) - 1)
