from solver.ten_twenty_thirty.search.state cimport Opening
from solver.ten_twenty_thirty.search.workspace cimport Workspace

cdef enum Help:
    HELP_GAVE_UP
    NO_WIN
    WIN_BY_LUCK       # some order of the hidden cards wins
    WIN_IN_FIRST_PASS


cdef Help find_win(Workspace* work, const Opening* opening) noexcept nogil
