# Which sets of cards can be laid out on the tableau, under any way to build and to fill an empty pile.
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
    SUIT = 0x1FFF
    KING = 0x1000


cdef struct Tableau:
    Build build
    u64 deck            # a small game's ranks end at the king, and the cards below them count as up
    u64 roots           # the cards that may fill an empty pile
    int piles
    u64 twins[64]       # the cards of a card's type, itself among them
    u64 parents[64]
    u64 descendants[64]  # all that could lie on it, directly or not


cdef inline u64 moved_down(u64 cards, int distance, u64 lanes) noexcept nogil:
    """Fill the gaps in `lanes` with the cards that are `distance` bits higher."""
    cdef u64 moving = (cards >> distance) & lanes & ~cards
    return cards ^ moving ^ (moving << distance)


cdef inline u64 counted(Build build, u64 cards) noexcept nogil:
    """A set with as many cards of each type, in that type's lowest lanes. Two such sets compare like their counts."""
    if build != SAME_SUIT:
        cards = moved_down(cards, 32, 0x00000000FFFFFFFFULL)
    if build == ANY_SUIT:  # the rest of a sorting network for four lanes
        cards = moved_down(moved_down(cards, 16, 0x0000FFFF0000FFFFULL), 16, 0x00000000FFFF0000ULL)
    return cards


cdef inline u64 orphans(const Tableau* tableau, u64 needing, u64 offering) noexcept nogil:
    """A card of the right type for each of those `needing` a parent that those `offering` to be one leave without."""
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
    return (up + in_each_lane(1)) & in_each_lane(SUIT)


cdef inline u64 lower(int card) noexcept nogil:
    """The lower cards of a card's suit."""
    return (1ULL << card) - (1ULL << (card & 48))


cdef inline u64 higher(int card) noexcept nogil:
    return (<u64>SUIT << (card & 48)) & ~((2ULL << card) - 1)
