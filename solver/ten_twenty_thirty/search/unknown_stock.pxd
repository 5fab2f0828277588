from solver.ten_twenty_thirty.search.board cimport Board
from solver.ten_twenty_thirty.search.workspace cimport Workspace


cdef struct Survey:
    int endings        # those found in any order; 0 if they don't settle the verdict
    size_t orders      # tried
    size_t winnable    # of those
    bint is_complete   # the orders tried stand for all
    bint is_too_many   # the sample came to its end without an answer


cdef Survey survey_orders(Workspace* work, const Board* start, int hidden, bint picking) noexcept nogil
