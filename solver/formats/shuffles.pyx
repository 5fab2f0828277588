"""The shuffles of the numbered deals. docs/reference/formats.md defines `random`; the rest are other programs'."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport int32_t

from solver.kernel.bits cimport u8, u32, u64
from solver.kernel.rng cimport shuffle_deck

cdef enum:
    CARDS = 52
    RANKS = 13
    SUITS = 4
    PILES = 7
    STOCK = 24
    TWISTER_WORDS = 624
    TWISTER_REACH = 397

ctypedef void (*Shuffle)(u64 number, u8* deck) noexcept nogil


# Fresh decks. `suits` gives their order as digits: 0 clubs, 1 diamonds, 2 hearts, 3 spades.

cdef inline void rank_major(u8* deck, const char* suits) noexcept nogil:
    cdef int i
    for i in range(CARDS):
        deck[i] = i // SUITS * SUITS + suits[i % SUITS] - c"0"


cdef inline void suit_major(u8* deck, const char* suits) noexcept nogil:
    cdef int i
    for i in range(CARDS):
        deck[i] = i % RANKS * SUITS + suits[i // RANKS] - c"0"


cdef inline void exchange(u8* deck, u32 i, u32 j) noexcept nogil:
    deck[i], deck[j] = deck[j], deck[i]


cdef inline void reverse(u8* deck) noexcept nogil:
    cdef int i
    for i in range(CARDS // 2):
        exchange(deck, i, CARDS - 1 - i)


# MT19937 (Matsumoto and Nishimura, 1998). A deal takes about 51 words, so each is seeded and twisted only when needed.

cdef struct Twister:
    u32 words[TWISTER_WORDS]
    int seeded
    int index


cdef inline void seed_twister(Twister* twister, u32 seed) noexcept nogil:
    twister.words[0] = seed
    twister.seeded = 1
    twister.index = 0


cdef inline u32 twist(Twister* twister) noexcept nogil:
    cdef u32* words = twister.words
    cdef int i = twister.index
    cdef int needed = min(i + TWISTER_REACH + 1, <int>TWISTER_WORDS)
    cdef int k
    cdef u32 word = words[twister.seeded - 1]
    for k in range(twister.seeded, needed):
        word = 1812433253U * (word ^ (word >> 30)) + k
        words[k] = word
    twister.seeded = max(twister.seeded, needed)
    twister.index = (i + 1) % TWISTER_WORDS

    word = (words[i] & 0x80000000U) | (words[twister.index] & 0x7FFFFFFFU)
    word = words[(i + TWISTER_REACH) % TWISTER_WORDS] ^ (word >> 1) ^ (word & 1) * 0x9908B0DFU
    words[i] = word
    word ^= word >> 11
    word ^= (word << 7) & 0x9D2C5680U
    word ^= (word << 15) & 0xEFC60000U
    return word ^ (word >> 18)


# Klondike-Solver's own generator. Its words are signed, which shows only in right shifts.

cdef struct Mixer:
    u32 value
    u32 mix
    u32 twist


cdef inline u32 signed_shift(u32 word, int bits) noexcept nogil:
    return <u32>(<int32_t>word >> bits)


cdef inline u32 step(Mixer* mixer) noexcept nogil:
    cdef u32 y = (mixer.twist - mixer.mix) ^ mixer.twist ^ mixer.value ^ mixer.mix
    mixer.mix ^= mixer.twist ^ mixer.value
    mixer.value ^= mixer.twist - mixer.mix
    mixer.twist ^= mixer.value ^ y
    mixer.value ^= (mixer.twist << 7) ^ signed_shift(mixer.mix, 16) ^ (y << 8)
    return mixer.value & 0x7FFFFFFFU


# The schemes

cdef void shuffle_kpat(u64 number, u8* deck) noexcept nogil:
    cdef u32 state = <u32>number
    cdef u32 left
    rank_major(deck, b"0123")
    for left in range(CARDS, 1, -1):
        state = 214013U * state + 2531011U
        exchange(deck, left - 1, ((state >> 16) & 0x7FFFU) % left)
    reverse(deck)


cdef void shuffle_greenfelt(u64 number, u8* deck) noexcept nogil:
    cdef int i
    suit_major(deck, b"0123")
    for i in range(7 * CARDS):
        number = number * 16807U % 0x7FFFFFFFU
        exchange(deck, i % CARDS, number % CARDS)
    reverse(deck)


cdef void shuffle_solvitaire(u64 number, u8* deck) noexcept nogil:
    cdef Twister twister
    cdef u8[CARDS] cards
    cdef u32 left, pick
    cdef int i, length
    cdef int row_start = 0
    seed_twister(&twister, <u32>number)
    rank_major(cards, b"0231")
    for left in range(CARDS, 1, -1):
        pick = left
        while pick >= left:
            pick = twist(&twister) // <u32>((1ULL << 32) // left)
        exchange(cards, left - 1, pick)
    # The stock comes off the end of the array, and the rows, each from the right, off what is left.
    for i in range(CARDS - STOCK, CARDS):
        deck[i] = cards[i]
    for length in range(PILES, 0, -1):
        for i in range(length):
            deck[row_start + length - 1 - i] = cards[CARDS - STOCK - 1 - row_start - i]
        row_start += length


cdef void shuffle_ksolve(u64 number, u8* deck) noexcept nogil:
    cdef Twister twister
    cdef u64 product, left
    seed_twister(&twister, <u32>number)
    suit_major(deck, b"0132")
    for left in range(CARDS, 2, -1):
        product = twist(&twister) * left
        while <u32>product < left and <u32>product < (1ULL << 32) % left:
            product = twist(&twister) * left
        exchange(deck, CARDS - left, CARDS - left + (product >> 32))


cdef void shuffle_klondike_solver(u64 number, u8* deck) noexcept nogil:
    cdef Mixer mixer = Mixer(<u32>number, 51651237, 895213268)
    cdef u32 first
    for _ in range(50):
        step(&mixer)
    mixer.value = 0x9417B3AFU ^ <u32>number ^ signed_shift(<u32>number, 15)
    for _ in range(950):
        step(&mixer)
    suit_major(deck, b"0132")
    for _ in range(269):
        first = step(&mixer) % CARDS
        exchange(deck, first, step(&mixer) % CARDS)


cdef Shuffle shuffle_named(str scheme) except NULL:
    if scheme == "random":
        return shuffle_deck
    if scheme == "solvitaire":
        return shuffle_solvitaire
    if scheme == "ksolve":
        return shuffle_ksolve
    if scheme == "klondike-solver":
        return shuffle_klondike_solver
    if scheme == "kpat":
        return shuffle_kpat
    if scheme == "greenfelt":
        return shuffle_greenfelt
    raise KeyError(scheme)


def deal(str scheme, u64 first, u32 count):
    """The decks numbered from `first` on, joined. The caller has checked that the scheme has these numbers."""
    cdef Shuffle shuffle = shuffle_named(scheme)
    cdef bytes decks = PyBytes_FromStringAndSize(NULL, <Py_ssize_t>count * CARDS)
    cdef u8* cards = <u8*>PyBytes_AS_STRING(decks)
    cdef size_t i
    with nogil:
        for i in range(count):
            shuffle(first + i, cards + i * CARDS)
    return decks
