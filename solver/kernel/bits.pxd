# Short names for the unsigned integer types, and the bit operations that the kernels' bitboards need.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

ctypedef uint8_t u8
ctypedef uint16_t u16
ctypedef uint32_t u32
ctypedef uint64_t u64

cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static inline int solver_lowest(uint64_t x) { unsigned long i; _BitScanForward64(&i, x); return (int)i; }
    static inline int solver_highest(uint64_t x) { unsigned long i; _BitScanReverse64(&i, x); return (int)i; }
    #define solver_prefetch(address) ((void)0)
    #else
    #define solver_lowest(x) __builtin_ctzll(x)
    #define solver_highest(x) (63 - __builtin_clzll(x))
    /* Without the empty statement, GCC takes a function that only prefetches for dead code and drops it. */
    #define solver_prefetch(address) do { __builtin_prefetch(address); __asm__ volatile(""); } while (0)
    #endif
    """
    # The index of the lowest or highest set bit. The word must not be 0.
    int lowest "solver_lowest"(u64 word) noexcept nogil
    int highest "solver_highest"(u64 word) noexcept nogil
    void prefetch "solver_prefetch"(const void* address) noexcept nogil


cdef inline u64 bit(int index) noexcept nogil:
    return 1ULL << index


cdef inline int popcount(u64 word) noexcept nogil:
    # Compilers turn this into one instruction where the target has it.
    word -= (word >> 1) & 0x5555555555555555ULL
    word = (word & 0x3333333333333333ULL) + ((word >> 2) & 0x3333333333333333ULL)
    word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FULL
    return <int>((word * 0x0101010101010101ULL) >> 56)
