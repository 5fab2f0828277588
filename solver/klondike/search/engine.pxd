from solver.kernel.bits cimport u64
from solver.kernel.table cimport Table
from solver.klondike.decks cimport Decider
from solver.klondike.search.encoding cimport State
from solver.klondike.search.ladder cimport Goal, Search


cdef class Engine(Decider):
    cdef Search search
    cdef int redeals  # of a new deal
    cdef Table low_table, high_table
    cdef object schedule, planned, root

    cdef int lay_out(self, State* root, object position, Goal goal) except -1
    cdef int prepare(self, object rules, bint limited, Goal goal) except -1
    cdef object search_from(self, const State* state, int rung, u64 effort)
