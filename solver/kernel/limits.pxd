cimport cython

from solver.kernel.meter cimport Meter


@cython.final
cdef class Budget:
    cdef Meter meter
    cdef readonly size_t memory
    cdef readonly bint stopped
    cdef double timeout, started, next_call
    cdef object progress, error

    cdef void restart(self) noexcept nogil
    cdef double elapsed(self) noexcept nogil
    cdef void call_python(self) noexcept
