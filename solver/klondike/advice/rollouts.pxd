from solver.kernel.bits cimport u64
from solver.klondike.advice.game cimport BlindGame
from solver.klondike.advice.player cimport Player

cdef enum:
    MAX_RUNNERS = 17  # the best eight, the seven piles, a look, and the exact search's own or an ending


cdef struct Runner:
    BlindGame game      # where its plan ends
    double prior   # what the value says of that
    double total   # of its roll-outs' scores
    double products[MAX_RUNNERS]  # of those and each runner's on the same fillings, summed
    double wins    # the total of their chances, which are the scores unless the game is for cards
    double wins_squared
    double behind  # the leader's lead when it was dropped
    int trials
    bint dropped


cdef struct Race:
    Runner runners[MAX_RUNNERS]
    int size
    int leader
    int horizon   # how many more plans a roll-out plays
    int least     # trials for the leader, even if it is alone
    int most
    double doubt  # a plan is dropped when it is this many standard errors behind
    double trifle  # less this, as a smaller gain is not worth the trials
    u64 effort    # in states
    u64 random


cdef int run(Race* race, Player player) except -1 nogil
