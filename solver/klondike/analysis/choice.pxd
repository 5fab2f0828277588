# What the model player sees, and how it chooses. No face-down card, in a pile or the stock, is in a `View`.

from solver.kernel.bits cimport u8, u64
from solver.klondike.referee.spread cimport PILES, Move

cdef enum:
    MAX_CHOICES = 24  # two for each pile and the waste, one for each foundation, and the stock


cdef struct View:
    u64 runs[PILES]             # each pile's face-up cards. The highest is the first, and the lowest is on top.
    u8 hidden[PILES]            # how many cards lie under them
    u8 height[4]                # of each foundation
    u8 waste_top
    int piles, ranks
    bint worry_back
    bint may_turn               # a draw or a redeal is allowed
    int redeals_left            # or UNLIMITED
    int idle_redeals            # redeals since a card last moved


cdef struct Choice:
    Move setup  # played first, to make the move possible; from NOWHERE if none is needed
    Move move   # from STOCK for a draw or a redeal, and from NOWHERE to give up


cdef struct Mind:
    int whim  # chance adds from 0 to one less than this to a move's appeal. It is a power of 2.
    # What the player has worked out about the piles and foundations. It holds until a card moves.
    bint is_fresh
    bint king_waits  # on the waste, which makes it worth more to empty a pile
    const View* view
    u64 placeable    # the cards that some pile would take
    u64 movable      # those, and the ones that a pile would take once a card is worried back
    u64 ready        # the next card of each foundation
    u64 stuck        # the first face-up cards of piles, where moving them would gain something
    int empty        # an empty pile, or NOWHERE
    Choice choices[MAX_CHOICES]
    int appeals[MAX_CHOICES]
    int count


cdef inline int rank_of(int card) noexcept nogil:
    return (card >> 2) + 1


cdef inline int suit_of(int card) noexcept nogil:
    return card & 3


cdef Choice choose(Mind* mind, const View* view, u64* luck) noexcept nogil
