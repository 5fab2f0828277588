# A function that returns `wide_void` is also compiled for processors with wider vectors, and the loader picks one.
# setup.py keeps multiplications and additions apart, so all of them give the same numbers.

cdef extern from *:
    """
    #if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
    #define SOLVER_WIDE __attribute__((target_clones("avx512f", "avx2", "default")))
    #else
    #define SOLVER_WIDE
    #endif
    """
    ctypedef void wide_void "SOLVER_WIDE void"
