from solver.kernel.bits cimport u16, u32, u64
from solver.klondike.advice.game cimport BlindGame, Board
from solver.klondike.engines.tuned.steps cimport Step

cdef enum:
    MAX_NODES = 1 << 14
    MAX_PLANS = 512
    BUCKETS = 512


cdef struct Node:
    BlindGame game
    Step step    # the one that led here
    float value  # once the player has looked at it
    u64 ways     # to play the next stock card
    int parent
    int first    # its own steps, in the board's list, once they are listed
    int end
    int next     # the node before it in its bucket


cdef struct Plans:
    Node* nodes  # MAX_NODES of them; the root is the first
    int size
    int ends[MAX_PLANS]  # the last node of each plan
    int count
    int searched         # how many states' steps were listed
    u32 open[MAX_NODES]  # a heap of the nodes that are yet to be searched: each is a value and a number
    int open_count
    bint overflowed
    u16 buckets[BUCKETS]


cdef void begin_plans(Plans* plans, Board* board, const BlindGame* root) noexcept nogil
cdef void search(Plans* plans, Board* board, int number) noexcept nogil
cdef void leave_open(Plans* plans, int number) noexcept nogil
cdef int take_open(Plans* plans) noexcept nogil
