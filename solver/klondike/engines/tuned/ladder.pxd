from solver.kernel.bits cimport u32, u64
from solver.kernel.limits cimport Meter
from solver.kernel.table cimport Slots
from solver.klondike.engines.decider cimport Goal, StepPath, Verdict
from solver.klondike.engines.tuned.deadlock cimport Lookups
from solver.klondike.engines.tuned.encoding cimport Layout, Rung, State
from solver.klondike.engines.tuned.ordering cimport Weights
from solver.klondike.engines.tuned.pacing cimport MAX_RUNGS, Pacing
from solver.klondike.engines.tuned.steps cimport Steps


cdef struct Search:
    # The plan: see schedule.py
    Rung rungs[MAX_RUNGS]  # easiest first; the last is the real game
    int top
    u32 exact_rungs
    Pacing pacing
    Weights weights
    u64 first_budget
    double growth
    double root_share
    int noise
    u64 seed

    # The deal
    Layout layout
    Lookups lookups
    Goal goal
    Slots* low_table       # for the rungs that are asked often and have few states, so that they stay in the cache
    Slots* high_table
    Meter* meter

    # The attempt under way
    Steps steps
    Steps free_sets        # those that swaps reach from the state last listed; only `free` is used
    u64 stop_at
    u64 random
    int jitter
    int standing[64]       # what each card's latest lost steps add to the score of its next

    # What a visit reports besides its verdict
    u32 rungs_won          # easier rungs on which the state is known to be won
    u64 blamed             # the cards that a loss depends on
    int winning_way        # how the win plays its next stock card, as the table stores it
    StepPath line


cdef Verdict decide(Search* search, const State* root, int number, u64 effort) noexcept nogil
cdef Verdict ask_once(Search* search, const State* root, int number, double budget) noexcept nogil
