# How the engines number cards: a lane of 16 bits for each of clubs, diamonds, spades and hearts, the ace lowest.
#
# A small game's ranks are moved up to end at the king. The cards below them count as up, and no card needs them.

from solver.kernel.bits cimport bit, u8, u64
from solver.klondike.referee.spread cimport PILES, UNSEEN, Spread


cdef inline int index_of(int code, int ranks) noexcept nogil:
    # Codes have the last two suits the other way round.
    cdef int suit = code & 3
    return UNSEEN if code == UNSEEN else ((suit ^ (suit >> 1)) << 4) | ((code >> 2) + 13 - ranks)


cdef inline int code_of(int index, int ranks) noexcept nogil:
    return 4 * ((index & 15) + ranks - 13) + ((index >> 4) ^ (index >> 5))


cdef inline int read_pile(const Spread* spread, int pile, u8* held, u64* free) noexcept nogil:
    """Put a pile's face-down cards and its first face-up one in `held`, and count them. The others join `free`."""
    cdef int i, count = min(spread.hidden[pile] + 1, spread.sizes[pile], <int>PILES)
    for i in range(count):
        held[i] = index_of(spread.piles[pile][i], spread.ranks)
    for i in range(count, spread.sizes[pile]):
        free[0] |= bit(index_of(spread.piles[pile][i], spread.ranks))
    return count
