# A column is a run of bytes, one value each, oldest first.
#
# Whatever the pattern, the cards that it leaves lie side by side: it drops two, one or none from the front, and the
# rest of its three from the back. So a pattern is known here by its *drop*, and a set of patterns is a mask of drops.

from libc.string cimport memcpy

from solver.kernel.bits cimport bit, lowest, u8, u64

cdef enum:
    COLUMNS = 7
    CARDS = 52
    ROOM = 64  # bytes that hold any run of cards, with a mark after each column
    FIRST_PATTERN = 1 << 2
    TENS = (1 << 10) | (1 << 20) | (1 << 30)
    ANY_VALUE = (1 << 11) - 2


cdef inline int matching(const u8* column, size_t size) noexcept nogil:
    """The patterns that match. In a column of three they are all one, which counts as the first."""
    if size < 3:
        return 0
    cdef int totals = TENS >> column[size - 1]  # shifted down by three values, bit 0 says if they make 10, 20 or 30
    cdef int first = totals >> (column[0] + column[1])
    cdef int second = totals >> (column[0] + column[size - 2])
    cdef int third = totals >> (column[size - 3] + column[size - 2])
    if not ((first | second | third) & 1):
        return 0
    return FIRST_PATTERN if size == 3 else ((first & 1) << 2) | ((second & 1) << 1) | (third & 1)


cdef inline int completing(const u8* column, int size) noexcept nogil:
    """A mask of the values that would match if they were dealt to the column."""
    if size < 2:
        return 0
    cdef int first = TENS >> (column[0] + column[1]), second = TENS >> (column[0] + column[size - 1])
    return (first | second | TENS >> (column[size - 2] + column[size - 1])) & ANY_VALUE


cdef inline int pattern_number(int drop) noexcept nogil:
    return 3 - drop


# Lists what a chain of removals can leave of a column, each remainder once however many picks lead to it.
cdef struct Remainders:
    u8 column[ROOM]
    int size
    int start, length  # the remainder found last
    u64 starts         # the runs of `length` cards that are still to be looked at
    u64 shorter        # the runs of three cards fewer that they have led to


cdef inline void load_column(Remainders* remainders, const u8* column) noexcept nogil:
    memcpy(remainders.column, column, ROOM)


cdef inline void list_remainders(Remainders* remainders, int size, int card) noexcept nogil:
    """Start on the loaded column of `size` cards, with `card` dealt to it unless that is 0."""
    remainders.column[size] = card
    remainders.size = remainders.length = size + (card != 0)
    remainders.starts = 1
    remainders.shorter = 0


cdef inline bint next_remainder(Remainders* remainders) noexcept nogil:
    """Move on to another run in which nothing matches. False means that there is none."""
    cdef u64 drops
    while remainders.starts or remainders.shorter:
        if not remainders.starts:
            remainders.starts, remainders.shorter = remainders.shorter, 0
            remainders.length -= 3
        remainders.start = lowest(remainders.starts)
        remainders.starts ^= bit(remainders.start)
        drops = matching(remainders.column + remainders.start, remainders.length)
        if not drops:
            return True
        remainders.shorter |= drops << remainders.start
    return False
