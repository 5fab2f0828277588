"""Joins a block's columns into lines. It is compiled because the rows of all threads pass through it, under the GIL."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.string cimport memcpy

from solver.kernel.bits cimport u64

cdef enum:
    DIGITS = 20  # the most that a number has
    MICROS = 1_000_000


def joined(block, list ids, object first, list middles, bytes between, list checksums, list ends):
    """For each row: its id, its kind's middle, its states, `between`, its seconds, its checksum and its kind's end.

    `ids` and `checksums` are texts, one for each row or one for all. With a `first` number, each id ends in its own.
    """
    cdef list kind_of = block.kind_of, states = block.states, micros = block.micros
    cdef Py_ssize_t i, count = len(kind_of), size = count * (3 * DIGITS + 1 + len(between))
    cdef bint has_ids = len(ids) > 1, has_checksums = len(checksums) > 1, is_numbered = first is not None
    cdef u64 time, number = first or 0
    cdef int kind
    for i in range(count):
        kind = kind_of[i]
        size += len(<bytes?>ids[i * has_ids]) + len(<bytes?>middles[kind])
        size += len(<bytes?>checksums[i * has_checksums]) + len(<bytes?>ends[kind])
    cdef bytes lines = PyBytes_FromStringAndSize(NULL, size)
    cdef char* at = PyBytes_AS_STRING(lines)
    for i in range(count):
        kind, time = kind_of[i], micros[i]
        at = put(at, ids[i * has_ids])
        if is_numbered:
            at = put_number(at, number + i, 1)
        at = put_number(put(at, middles[kind]), states[i], 1)
        at = put_number(put(at, between), time // MICROS, 1)
        at[0] = c"."
        at = put_number(at + 1, time % MICROS, 6)
        at = put(put(at, checksums[i * has_checksums]), ends[kind])
    return lines[:at - PyBytes_AS_STRING(lines)]


cdef inline char* put(char* at, bytes text) noexcept:
    memcpy(at, PyBytes_AS_STRING(text), len(text))
    return at + len(text)


cdef inline char* put_number(char* at, u64 number, int least_digits) noexcept:
    cdef char digits[DIGITS]
    cdef int count = 0
    while number or count < least_digits:
        count += 1
        digits[DIGITS - count] = c"0" + number % 10
        number //= 10
    memcpy(at, digits + DIGITS - count, count)
    return at + count
