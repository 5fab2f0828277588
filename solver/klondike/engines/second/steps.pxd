from solver.kernel.bits cimport u64
from solver.klondike.engines.second.tableau cimport Tableau
from solver.klondike.engines.tuned.steps cimport Steps  # only as a list to fill


cdef struct Cards:
    u64 held    # not yet released: face down, locked, or in the stock
    u64 locked
    u64 free


cdef struct Moving:
    # How cards may move on one rung
    const Tableau* tableau
    u64 optional
    u64 ghosts      # the optional cards that serve as parents without being fetched, and need no place
    u64 tokens      # the optional cards with an optional twin. Those on the tableau are the lowest of their type.
    u64 returning   # the cards that may come down again once they are up
    u64 fetchable   # those of them that a repair may bring down. The others come down one move at a time.
    bint safe_moves
    bint safe_stock  # whether a safe card may be taken from the stock too
    bint is_floor


cdef int set_rules(Tableau* tableau, Moving* moving, object rules, int piles, int ranks) except -1
cdef u64 cards_up(const Moving* moving, const Cards* cards) noexcept nogil
cdef bint is_safe(const Moving* moving, u64 up, int card) noexcept nogil
cdef u64 lifted(const Moving* moving, Cards cards, u64 rising) noexcept nogil
cdef void list_steps(
    const Moving* moving, Cards cards, u64 stock, Steps* steps, Steps* sets, int first_set
) noexcept nogil
cdef void append(Steps* steps, int card, u64 free) noexcept nogil
