from solver.kernel.bits cimport u64
from solver.klondike.engines.tuned.encoding cimport Layout, Rung, State


cdef struct Lookups:
    # A layout's answers for whole sets, each looked up a few bits at a time
    u64 beneath[4][192]   # [suit][its 7 low cards, or 128 + its 6 high ones]: what releasing those turns up
    u64 cards_at[4][64]   # [which 6 places][those places]
    u64 upper_twins       # pile cards that lie above their twin


cdef void make_lookups(Lookups* lookups, const Layout* layout) noexcept nogil
cdef int most_up(
    const Lookups* lookups, const Layout* layout, const State* state, const Rung* rung, u64 watched, u64* blamed
) noexcept nogil
