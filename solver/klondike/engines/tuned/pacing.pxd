# When to ask a rung. A state asks once its own subtree has cost a share of what that rung has spent on each
# refutation in this deal, so a rung that keeps finding wins is asked less and less, and one that pays is asked at once.

from solver.kernel.bits cimport lowest, u32, u64

cdef enum:
    MAX_RUNGS = 32


cdef struct Pacing:
    u64 first[MAX_RUNGS]      # the cost at which a deal starts to ask each rung
    double thrift             # what share of a rung's cost so far a state waits for
    u64 after[MAX_RUNGS]      # the cost at which it is asked now
    u64 spent[MAX_RUNGS]
    u64 refuted[MAX_RUNGS]
    u64 soonest               # no rung is asked below this cost


cdef inline void start_pacing(Pacing* pacing, int rungs) noexcept nogil:
    cdef int rung
    pacing.soonest = ~0ULL
    for rung in range(rungs):
        pacing.after[rung] = pacing.first[rung]
        pacing.spent[rung] = pacing.refuted[rung] = 0
        pacing.soonest = min(pacing.soonest, pacing.first[rung])


cdef inline int due(const Pacing* pacing, u32 rungs, u64 cost) noexcept nogil:
    """The easiest of the rungs that is worth asking at this cost, or -1."""
    if cost >= pacing.soonest:
        while rungs:
            if cost >= pacing.after[lowest(rungs)]:
                return lowest(rungs)
            rungs &= rungs - 1
    return -1


cdef inline void account(Pacing* pacing, int rung, u64 cost, bint refuted) noexcept nogil:
    pacing.spent[rung] += cost
    pacing.refuted[rung] += refuted
    pacing.after[rung] = <u64>((pacing.first[rung] + pacing.thrift * pacing.spent[rung]) / (pacing.refuted[rung] + 1))
    pacing.soonest = min(pacing.soonest, pacing.after[rung])
