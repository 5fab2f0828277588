from solver.klondike.referee.spread cimport Move, Spread


cdef bint play(Spread* spread, Move move) noexcept nogil
