/* patience.c: the solver that patience.h describes. MIT licence.
 *
 * This file is generated from the Cython sources of patience-solver, by `python -m core.build`. Read and change those,
 * and not this.
 */

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "patience.c needs a little-endian processor"
#endif

/* Multiplications and additions must stay apart, so that every processor gets the same sums, and the same hints. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#include <stddef.h>

/* The few names of Cython's and Python's that the code uses. */
#ifdef __GNUC__
#define CYTHON_UNUSED __attribute__((unused))
#else
#define CYTHON_UNUSED
#endif
#define CYTHON_INLINE inline CYTHON_UNUSED
#define __PYX_EXTERN_C extern
#define Py_ssize_t ptrdiff_t

#ifndef SOLVER_DEBUG
#define SOLVER_DEBUG 0
#endif
