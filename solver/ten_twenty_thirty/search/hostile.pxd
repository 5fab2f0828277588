from solver.ten_twenty_thirty.search.state cimport Opening
from solver.ten_twenty_thirty.search.workspace cimport Workspace

cdef enum Duel:
    DUEL_GAVE_UP
    PLAYER_WINS
    SHUFFLER_WINS  # the shuffler can make the game lost or endless


# With `one_line`, it stops at the first line that doesn't win, and SHUFFLER_WINS says no more than that.
cdef Duel fight(Workspace* work, const Opening* opening, bint one_line) noexcept nogil

# Straight after PLAYER_WINS: make the winning route one game of the strategy found, or none if the table has lost it.
cdef void route_strategy(Workspace* work, const Opening* opening) noexcept nogil
