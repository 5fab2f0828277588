from solver.kernel.bits cimport u8, u64
from solver.kernel.limits cimport Meter
from solver.klondike.shortest.state cimport CARDS, Setup, State


cdef struct Play:
    # One card's move and the lifts just before it. A step is a chain of these: worry-backs, then the release.
    u64 lifts
    int card
    bint goes_up
    const Play* before


ctypedef void (*Visit)(void* context, const State* state, const Play* play) noexcept nogil


cdef struct Reach:
    # How a stock card gets to the top of the waste.
    u8 place    # in `Setup.stock`
    u8 under    # cards left in the waste beneath it
    u8 draws
    u8 redeals
    u8 bound    # of the stock that it leaves


cdef struct Stepper:
    const Setup* game
    Meter* meter
    Visit visit       # is given each step
    void* context
    u64 allowed       # the cards that a step may release, unless a safe one comes first
    int slack         # no step may add more than this to the cost and the stock's bound
    int dearest       # no worry-back may take `State.cost` above this
    u64 releasable    # this and the rest are set by `expand`
    u64 safe
    u64 lowest_held   # of each suit
    u64 liftable      # the cards below those
    Reach reach[CARDS]


cdef void expand(Stepper* stepper, const State* state) noexcept nogil
