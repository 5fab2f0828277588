# Bitboards for the standard game: a set of cards is one 64-bit word, and the rules are applied to whole sets at once.
#
#     bits 63..48    47..32    31..16    15..0       a suit is a lane of 16 bits,
#          hearts    spades   diamonds   clubs       with its ace in the lowest
#
# The tuned engine's files share these terms. docs/inside/search.md explains them, in "An example" and "States".
#
#     twins    the two cards of one rank and colour, such as JH and JD. That rank and colour is their type.
#     parent   a card that another may lie on. QC and QS are the parents of JH, and JH is their child.
#     held     still where it was dealt, in a pile or the stock. A held card's first move is its release.
#     locked   held, and face up in a pile
#     free     on the tableau and not held. Which pile a free card lies in is not recorded.
#     up       on a foundation. A card that could go there next is ready.
#     legal    said of a set of free cards in which each has a face-up parent of its own, or is a king with a pile
#
# A card is its bit's index: `card & 48` is its suit's ace, and `card ^ 32` its twin. Since twins lie 32 bits apart,
# folding a word's halves together gives a set of types, as a u32: black types in the low lane, red in the high. Two
# idioms recur. Adding 1 to a lane carries up to its lowest missing card, and `x & -x` is the lowest bit of x.

from solver.kernel.bits cimport u32, u64

cdef extern from *:
    """
    #define SOLVER_ACES 0x0001000100010001ULL
    #define SOLVER_KINGS 0x1000100010001000ULL
    #define SOLVER_DECK 0x1FFF1FFF1FFF1FFFULL
    """
    const u64 ACES "SOLVER_ACES"
    const u64 KINGS "SOLVER_KINGS"
    const u64 DECK "SOLVER_DECK"


cdef inline u32 either(u64 cards) noexcept nogil:
    """The types with at least one card in the set."""
    return <u32>(cards | (cards >> 32))


cdef inline u32 both(u64 cards) noexcept nogil:
    """The types with both twins in the set."""
    return <u32>(cards & (cards >> 32))


cdef inline u64 cards_of(u32 types) noexcept nogil:
    """Both cards of each of the types."""
    return (<u64>types << 32) | types


cdef inline u64 twins(u64 cards) noexcept nogil:
    return (cards << 32) | (cards >> 32)


cdef inline u32 other_colour(u32 types) noexcept nogil:
    return (types << 16) | (types >> 16)


cdef inline u32 parents(u32 types) noexcept nogil:
    return (other_colour(types) << 1) & <u32>DECK


cdef inline u32 children(u32 types) noexcept nogil:
    return (other_colour(types) >> 1) & <u32>DECK


cdef inline u32 lowest_type(u32 types) noexcept nogil:
    """One type of the lowest rank in the set."""
    cdef u32 ranks = (types | (types >> 16)) & 0xFFFF
    types &= (ranks & -ranks) * 0x10001  # the lowest rank, in both colours' lanes
    return types & -types


cdef inline u64 from_ace(u64 cards) noexcept nogil:
    """The cards of the set that form an unbroken run from their suit's ace."""
    return cards & ~(cards + ACES)


cdef inline u64 next_up(u64 cards) noexcept nogil:
    """Each suit's lowest card that is not in the set. Given the cards that are up, these are the ready ones."""
    return (cards + ACES) & ~cards


cdef inline u64 above(int card) noexcept nogil:
    """The higher cards of a card's suit."""
    return (0x2000ULL << (card & 48)) - (2ULL << card)


cdef inline u64 below(int card) noexcept nogil:
    """The lower cards of a card's suit."""
    return (1ULL << card) - (1ULL << (card & 48))


cdef inline int count_kings(u64 cards) noexcept nogil:
    return <int>((((cards >> 12) & ACES) * ACES) >> 48)  # the product adds the four lanes up in the highest


cdef inline u32 orphans(u64 free, u64 face_up) noexcept nogil:
    """The types below king that have more free cards than face-up parents."""
    cdef u32 lacking = (either(free) & ~children(either(face_up))) | (both(free) & ~children(both(face_up)))
    return lacking & ~<u32>KINGS


cdef inline u32 needed(u64 free, u64 face_up) noexcept nogil:
    """The types that can't spare a face-up card, because each face-up card of the type must carry a free child."""
    return (parents(either(free)) & ~both(face_up)) | parents(both(free))


cdef inline u32 with_room(u64 free, u64 face_up, int room) noexcept nogil:
    """The types of which one more card could be free: a parent is bare, or they are kings and a pile is empty.

    `room` is the number of piles that have no locked card.
    """
    cdef u32 types = children(both(face_up)) | (children(either(face_up)) & ~either(free))
    return types | <u32>KINGS if count_kings(free) < room else types


cdef inline u64 in_the_way(u64 stuck, u64 free, u64 fetchable) noexcept nogil:
    """The cards that explain why the `stuck` cards have no place.

    Those are the stuck cards themselves; the `fetchable` parents that might have come for them, and the parents of
    those in turn; and the free cards that take the places of any of these, which are their twins or other kings.
    """
    cdef u64 more = stuck
    while more:
        more = cards_of(parents(either(more))) & fetchable & ~stuck
        stuck |= more
    return stuck | (free & (twins(stuck) | (KINGS if stuck & KINGS else 0)))


cdef inline bint leads_to(u64 free, u64 other, u64 fixed) noexcept nogil:
    """Whether the legal set `free` becomes `other` just by bringing cards down. The `fixed` cards can't come down.

    If so, `free` dominates `other`: any win from `other` is also a win from `free`.
    """
    return not ((free & ~other) | ((free ^ other) & fixed))


cdef inline u64 safe(u64 up) noexcept nogil:
    """The cards that no win needs on the tableau once they are ready: see docs/inside/search.md, "Safe cards".

    A card of rank r is safe if both suits of the other colour are up to r - 2, and its twin's suit to r - 3.
    """
    # A shift raises each foundation by that many ranks, and the multiple of ACES fills in the ranks below.
    return cards_of(other_colour(both((up << 2) | (3 * ACES)))) & twins((up << 3) | (7 * ACES))
