# What the model player sees, and how it chooses. No face-down card, in a pile or the stock, is in a `View`.

from solver.kernel.bits cimport u8, u64

cdef enum:
    MAX_PILES = 7
    MAX_RUN = 13
    MAX_CHOICES = 24  # two for each pile and the waste, one for each foundation, and the stock
    NO_CARD = 255
    # The places, after the piles 0 to 6.
    WASTE = 7
    FOUNDATION = 8
    STOCK = 9
    NOWHERE = 10


cdef struct View:
    u8 run[MAX_PILES][MAX_RUN]  # each pile's face-up cards, bottom first
    u64 runs[MAX_PILES]         # the same, as sets
    u8 shown[MAX_PILES]         # how many those are
    u8 hidden[MAX_PILES]        # how many cards lie under them
    u8 height[4]                # of each foundation
    u8 waste_top
    int piles, ranks
    bint worry_back
    bint may_turn               # a draw or a redeal is allowed
    int redeals_left            # negative if unlimited
    int idle_redeals            # redeals since a card last moved


cdef struct Transfer:
    u8 card, source, target


cdef struct Choice:
    Transfer setup  # played first, to make the move possible; from NOWHERE if none is needed
    Transfer move   # from STOCK for a draw or a redeal, and from NOWHERE to give up


cdef struct Mind:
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
