# The types in which a search for a verdict is asked its question and gives its answer. Both engines share them.
#
# An engine's move is a step: the first move of one card from where it was dealt (its release), with whatever moves
# prepare that. See docs/inside/search.md, "A step" and "Lesser goals".

from solver.kernel.bits cimport u64
from solver.klondike.engines.winning cimport MAX_LINE, Playback, Played, begin_playback, finish, play_line
from solver.klondike.referee.spread cimport Spread

cdef extern from "<stdint.h>":
    const u64 ANY_EFFORT "UINT64_MAX"  # as a search's `effort`: no limit on states but the budget's

cdef enum Verdict:
    UNKNOWN = 0  # a limit ended the search first
    LOST
    WON


cdef struct Goal:
    # A lesser goal, which the search treats as a win. Both fields are 0 in a search for a verdict.
    int cards_up  # get so many cards onto the foundations, counting the unused low cards of a small game
    u64 released  # move all of these cards from where they were dealt


cdef struct StepPath:
    # The steps from the starting position to the state being searched, or to a win. Only the real game records them.
    Played steps[MAX_LINE]
    int length
    int cards_up  # how many cards the win gets onto the foundations, counted as in `Goal`


cdef inline void play_win(Playback* game, const Spread* start, const StepPath* win) noexcept nogil:
    """Turn the steps of a win into real moves, to the end of the game."""
    begin_playback(game, start)
    play_line(game, win.steps, win.length)
    finish(game)
