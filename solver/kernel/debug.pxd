# Assertions for the kernels. `check(holds, claim)` prints the claim and aborts the process if `holds` is false.
#
# The checks run only in a build made with SOLVER_DEBUG=1. In any other build `holds` is not even evaluated.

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
