from solver.kernel.bits cimport u32, u64
from solver.kernel.limits cimport Meter
from solver.kernel.table cimport Slots
from solver.klondike.advice.game cimport BlindGame, Board

cdef enum:
    KEY_WORDS = 4
    MOST_UNSEEN = 8  # the key has room for so many cards in the stock
    UNFINISHED = -1


cdef struct Exact:
    Board* board
    Slots* table
    Meter* meter
    u32 hidden   # the root's unseen places in the stock
    u64 stop_at
    bint is_to_show  # the search only asks whether a card can show, and counts that as the one win


cdef void begin_exact(Exact* exact, const BlindGame* root, u64 effort) noexcept nogil
cdef int count_wins(Exact* exact, const BlindGame* game) noexcept nogil
cdef int count_fillings(const BlindGame* game) noexcept nogil
