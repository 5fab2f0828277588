# Seeded pseudo-random numbers, and the shuffle that is built on them.
#
# The generator is SplitMix64 (Steele, Lea and Flood, 2014). Its whole state is one 64-bit word, and a seed gives the
# same numbers on every platform.

from solver.kernel.bits cimport u8, u32, u64


cdef inline u64 mix(u64 word) noexcept nogil:
    """Scramble a word. No two words give the same result."""
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL
    return word ^ (word >> 31)


cdef inline u64 next_word(u64* state) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    return mix(state[0])


cdef inline u32 below(u64* state, u32 bound) noexcept nogil:
    """An unbiased number from 0 to bound - 1 (Lemire, 2019), from the high half of each word."""
    cdef u64 product = (next_word(state) >> 32) * bound
    while <u32>product < bound and <u32>product < (<u32>0 - bound) % bound:
        product = (next_word(state) >> 32) * bound
    return <u32>(product >> 32)


cdef inline void shuffle_deck(u64 number, u8* deck) noexcept nogil:
    """Fill `deck` with the 52 card codes of the deal `random:NUMBER`, by a Fisher-Yates shuffle."""
    # Without `mix`, two deal numbers that differ by the generator's increment would give the same stream of words,
    # shifted by one.
    cdef u64 state = mix(number)
    cdef u32 left, pick
    for left in range(52):
        deck[left] = left
    for left in range(52, 1, -1):
        pick = below(&state, left)
        deck[left - 1], deck[pick] = deck[pick], deck[left - 1]
