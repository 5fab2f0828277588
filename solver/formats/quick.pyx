"""Compiled readers of well-formed decks. Each gives `None` for anything else, which the general readers then take.

Those need 100 to 700 µs for a deck, where these need under 10 (benchmarks/reading.py) and a search about 20.
"""

from solver.kernel.bits cimport bit, u8, u64

cdef enum:
    CARDS = 52
    RANKS = 13
    SUITS = 4
    TEN = 10
    TENS = 16
    LONGEST_ROW = 64
    ASCII = 128


cdef inline bint is_separator(Py_UCS4 letter) noexcept:
    return letter in ' \n\t,;"'


# By character: the rank, from 0 for an ace to 12 for a king, or the suit; otherwise -1.
cdef signed char[ASCII] RANK_OF = ["A23456789TJQK".find(chr(code).upper()) for code in range(ASCII)]
cdef signed char[ASCII] SUIT_OF = ["CDHS".find(chr(code).upper()) for code in range(ASCII)]


cdef inline int rank_of(Py_UCS4 letter) noexcept:
    return RANK_OF[<int>letter] if <int>letter < ASCII else -1


cdef inline int suit_of(Py_UCS4 letter) noexcept:
    if <int>letter < ASCII:
        return SUIT_OF[<int>letter]
    return 0 if letter == "♣" else 1 if letter == "♦" else 2 if letter == "♥" else 3 if letter == "♠" else -1


cdef inline int digit_of(Py_UCS4 letter) noexcept:
    return <int>letter - ord("0")


def deck_of_line(str line not None):
    """The codes of a line that holds each card once, rank first, and nothing else."""
    cdef u8[CARDS] deck
    cdef u64 seen = 0
    cdef int rank, suit
    cdef Py_ssize_t count = 0, at = 0, end = len(line)
    while at < end:
        if is_separator(line[at]):
            at += 1
            continue
        rank = rank_of(line[at])
        if line[at] == "1" and at + 1 < end and line[at + 1] == "0":
            rank = TEN - 1
            at += 1
        suit = suit_of(line[at + 1]) if at + 1 < end else -1
        if rank < 0 or suit < 0 or seen & bit(rank * SUITS + suit):
            return None
        deck[count] = rank * SUITS + suit  # a 53rd card has been seen before
        seen |= bit(deck[count])
        count += 1
        at += 2
    return deck[:CARDS] if count == CARDS else None


def deck_of_digits(str line not None):
    """The codes of a line that holds each card once as three digits, and nothing else."""
    cdef u8[CARDS] deck
    cdef u64 seen = 0
    cdef int i, ones, rank, suit
    line = line.strip()
    if len(line) != 3 * CARDS:
        return None
    for i in range(CARDS):
        ones = digit_of(line[3 * i + 1])
        rank = 10 * digit_of(line[3 * i]) + ones - 1
        suit = digit_of(line[3 * i + 2]) - 1
        if not (0 <= ones <= 9 and 0 <= rank < RANKS and 0 <= suit < SUITS):
            return None
        deck[i] = rank * SUITS + suit
        seen |= bit(deck[i])
    return deck[:CARDS] if seen == bit(CARDS) - 1 else None


def values_of_line(str line not None):
    """The values of a short line that holds only numbers from 1 to 10."""
    cdef u8[LONGEST_ROW] values
    cdef Py_ssize_t count = 0, at = 0, end = len(line)
    while at < end:
        if not is_separator(line[at]):
            if count == LONGEST_ROW or not "1" <= line[at] <= "9":
                return None
            values[count] = digit_of(line[at])
            if values[count] == 1 and at + 1 < end and line[at + 1] == "0":
                values[count] = TEN
                at += 1
            if at + 1 < end and not is_separator(line[at + 1]):
                return None
            count += 1
        at += 1
    return values[:count]


def deck_of_values(bytes values not None):
    """Card codes for a right deck of 10-20-30 values. Suits, and the courts for the 10s, are given out in order."""
    cdef u8[CARDS] deck
    cdef u8[TEN + 1] counts = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
    cdef u8 value
    cdef int i
    if len(values) != CARDS:
        return None
    for i in range(CARDS):
        value = values[i]
        if not 1 <= value <= TEN or counts[value] == (<int>TENS if value == TEN else <int>SUITS):
            return None
        deck[i] = (value - 1) * SUITS + counts[value]
        counts[value] += 1
    return deck[:CARDS]
