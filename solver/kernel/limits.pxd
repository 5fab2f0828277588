# Declares `Budget`, the limits on a search's time, states and memory, for other compiled modules. See limits.pyx.

cimport cython

from solver.kernel.meter cimport Meter


@cython.final
cdef class Budget:
    cdef Meter meter                         # the part that a kernel uses, which needs no Python
    cdef readonly size_t memory              # the bytes that the tables may take
    cdef readonly int jobs                   # how many threads a search may use, if it can use several
    cdef readonly bint stopped               # this search, and every later one, must give up
    cdef double timeout, started, next_call  # in seconds; `next_call` is when `call_python` is next due
    cdef object progress, error              # the callback, and any exception that `check` has yet to raise

    cdef void restart(self) noexcept nogil
    cdef bint has_ended(self) noexcept nogil
    cdef double elapsed(self) noexcept nogil
    cdef void call_python(self) noexcept
