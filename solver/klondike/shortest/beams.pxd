# Shortens any win with a few narrow beam searches. It takes about a millisecond, and gives the same result on every
# run. See "The default solution" in docs/inside/shortest.md.
#
# Each beam is a `sweep` of sweeps.pxd with a limited width. The result is short, but need not be the shortest.

from libc.stdlib cimport calloc, free

from solver.kernel.bits cimport u64
from solver.kernel.meter cimport Meter, meter_up_to
from solver.klondike.engines.tuned.planning cimport close_search
from solver.klondike.engines.winning cimport Playback
from solver.klondike.referee.spread cimport FOUNDATION, STOCK, Spread
from solver.klondike.shortest.dead_ends cimport DeadEnds, open_dead_ends
from solver.klondike.shortest.sweeps cimport (
    HIGHEST_CEILING, NONE_FOUND, Sweeper, close_sweeper, open_sweeper, set_guide, sweep,
)

cdef enum:
    WORRY_BACKS = 2      # the most that a beam allows in one step
    BEAM_STATES = 200_000  # for all the beams together. It is a count and not a time, so that the result never varies.
    BEAM_MEMORY = 8 << 20


cdef struct Beams:
    Sweeper sweeper
    DeadEnds dead_ends
    Meter meter


cdef inline void shorten(const Spread* start, Playback* win, u64 max_states, int first_beam) noexcept nogil:
    """Replace the moves of a win by fewer, or as few. If there is no memory for that, they stay as they are.

    Only tests give another limit than BEAM_STATES, or another first beam than 0.
    """
    cdef Beams* beams = <Beams*>calloc(1, sizeof(Beams))
    if beams == NULL:
        return
    beams.meter = meter_up_to(max_states)
    if open_dead_ends(&beams.dead_ends, start, BEAM_MEMORY):
        if open_sweeper(&beams.sweeper, start, &beams.meter, BEAM_MEMORY, &beams.dead_ends):
            try_beams(&beams.sweeper, win, first_beam)
    close_sweeper(&beams.sweeper)
    close_search(&beams.dead_ends.search)
    free(beams)


cdef inline void try_beams(Sweeper* sweeper, Playback* win, int first) noexcept nogil:
    """Try beams in turn, from number `first`, until one finds a win that is no longer than `win`, and put it there.

    A beam can run into dead ends. So the later ones are guided: they first release cards in the same order as the given
    win does, for the share of its moves that `followed` says.
    """
    cdef int i, length = NONE_FOUND, ceiling = 1
    cdef int widths[8]
    cdef double followed[8]
    widths[:] = [7, 24, 192, 128, 64, 32, 16, 1024]
    followed[:] = [0, 0, 0, 0.2, 0.4, 0.6, 1, 1]
    if sweeper.spread.draw > 1 or sweeper.spread.passes:  # too many dead ends go unseen for the narrowest beam
        first = max(first, 1)
    for i in range(win.count):
        ceiling += win.moves[i].target != STOCK  # a redeal is free
    for i in range(first, 8):
        if length == NONE_FOUND:
            set_guide(sweeper, win.moves, <int>(followed[i] * win.count))
            length = sweep(sweeper, ceiling, widths[i], WORRY_BACKS if i < 7 else <int>HIGHEST_CEILING, win)
    # If the new win brings a card down from a foundation, perhaps that card need not have gone up. One more narrow
    # beam, with the same order of releases, looks for a shorter win.
    for i in range(0 if length == NONE_FOUND else win.count):
        if win.moves[i].source == FOUNDATION:
            set_guide(sweeper, win.moves, win.count)
            sweep(sweeper, length, 8, WORRY_BACKS, win)
            return
