from solver.ten_twenty_thirty.search.state cimport State


cdef struct Stuck:
    int column  # its place in the order of dealing, or -1 if every column might be cleared
    int supply  # a mask of the values that might ever be dealt


cdef Stuck find_stuck(const State* state) noexcept nogil
