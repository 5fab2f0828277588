from solver.kernel.table cimport Table
from solver.klondike.engines.decider cimport Decider, Goal
from solver.klondike.engines.tuned.encoding cimport State
from solver.klondike.engines.tuned.ladder cimport Search
from solver.klondike.referee.spread cimport Spread


cdef class Engine(Decider):
    cdef Search search
    cdef Table low_table, high_table
    cdef object schedule, planned
    cdef bint has_root  # the tables are those of a search for a verdict, under the plan

    cdef void begin(self, State* root, const Spread* spread, Goal goal) noexcept nogil
