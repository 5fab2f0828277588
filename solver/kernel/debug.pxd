# Invariants are checked only in a build made with SOLVER_DEBUG=1. In any other, the compiler drops the checks.

cdef extern from *:
    """
    #if SOLVER_DEBUG
    #include <stdio.h>
    #include <stdlib.h>
    #define solver_check(holds, claim) if (!(holds)) fprintf(stderr, "Broken invariant: %s\\n", claim), abort()
    #else
    #define solver_check(holds, claim) ((void)sizeof(holds), (void)(claim))
    #endif
    """
    void check "solver_check"(bint holds, const char* claim) noexcept nogil
