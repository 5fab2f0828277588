"""Joins the columns of `Rows` into lines.

Plain Python here and in counts.pyx makes a batch take 6% longer at draw 1, and 30% longer under the contest's rules.
"""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.string cimport memcpy

from solver.kernel.bits cimport u64

cdef enum:
    MICROS = 1_000_000


def joined(rows, list ids, object first, list middles, bytes between, list checksums, list ends):
    """For each row: its id, its kind's middle, its states, `between`, its seconds, its checksum and its kind's end.

    `ids` and `checksums` are texts, one for each row or one for all. With a `first` number, each id ends in its own.
    """
    cdef list kind_of = rows.kind_of, states = rows.states, micros = rows.micros
    cdef Py_ssize_t i, count = len(kind_of), size = count * (len(between) + len(b".000000"))
    cdef bint has_ids = len(ids) > 1, has_checksums = len(checksums) > 1, is_numbered = first is not None
    cdef u64 time, number = first or 0
    cdef int kind
    for i in range(count):
        kind = kind_of[i]
        size += is_numbered * digits_of(number + i) + digits_of(states[i]) + digits_of(<u64>micros[i] // MICROS)
        size += len(<bytes?>ids[i * has_ids]) + len(<bytes?>middles[kind])
        size += len(<bytes?>checksums[i * has_checksums]) + len(<bytes?>ends[kind])
    cdef bytes lines = PyBytes_FromStringAndSize(NULL, size)
    cdef char* at = PyBytes_AS_STRING(lines)
    for i in range(count):
        kind, time = kind_of[i], micros[i]
        at = put(at, ids[i * has_ids])
        if is_numbered:
            at = put_number(at, number + i, digits_of(number + i))
        at = put_number(put(at, middles[kind]), states[i], digits_of(states[i]))
        at = put_number(put(at, between), time // MICROS, digits_of(time // MICROS))
        at[0] = c"."
        at = put_number(at + 1, time % MICROS, 6)
        at = put(put(at, checksums[i * has_checksums]), ends[kind])
    return lines


cdef inline char* put(char* at, bytes text) noexcept:
    memcpy(at, PyBytes_AS_STRING(text), len(text))
    return at + len(text)


cdef inline int digits_of(u64 number) noexcept:
    cdef int digits = 1
    while number >= 10:
        number, digits = number // 10, digits + 1
    return digits


cdef inline char* put_number(char* at, u64 number, int digits) noexcept:
    cdef int i
    for i in reversed(range(digits)):
        at[i], number = c"0" + number % 10, number // 10
    return at + digits
