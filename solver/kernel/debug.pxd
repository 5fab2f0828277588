# Invariants are checked only in a build made with SOLVER_DEBUG=1. In any other, the compiler drops the checks.

cdef extern from *:
    """
    #define solver_check(holds, claim) if (SOLVER_DEBUG && !(holds)) Py_FatalError(claim)
    """
    void check "solver_check"(bint holds, const char* claim) noexcept nogil
