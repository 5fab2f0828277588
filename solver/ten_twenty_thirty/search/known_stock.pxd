from solver.kernel.bits cimport u64
from solver.ten_twenty_thirty.search.board cimport Board
from solver.ten_twenty_thirty.search.workspace cimport Workspace


# Each gives the set of endings that it found, or 0 if a limit was reached.
cdef int play_contest(Workspace* work, const Board* start, u64* cards) noexcept nogil
cdef int search_choice(Workspace* work, const Board* start) noexcept nogil
