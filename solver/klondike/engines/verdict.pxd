# What a search for a verdict is asked, and what it answers. Both engines share these.

from solver.kernel.bits cimport u64
from solver.klondike.engines.winning cimport MAX_LINE, Playback, Played, begin_playback, finish, play_line
from solver.klondike.referee.spread cimport Spread

cdef extern from "<stdint.h>":
    const u64 ANY_EFFORT "UINT64_MAX"

cdef enum Verdict:
    UNKNOWN = 0
    LOST
    WON


cdef struct Goal:
    # Something less than a win that counts as one. Both are 0 in a search for a verdict.
    int cards_up
    u64 released


cdef struct StepPath:
    # The steps from the root, in the real game
    Played steps[MAX_LINE]
    int length
    int cards_up  # at their end


cdef inline void play_win(Playback* game, const Spread* start, const StepPath* win) noexcept nogil:
    """Turn the steps of a win into real moves, to the end of the game."""
    begin_playback(game, start)
    play_line(game, win.steps, win.length)
    finish(game)
