"""The searches for short wins, as Python objects."""

cimport cython

from solver.kernel.bits cimport u64
from solver.kernel.limits cimport Budget
from solver.klondike.engines.winning cimport MAX_MOVES, Playback
from solver.klondike.referee.binding cimport all_named, coded, load_known
from solver.klondike.referee.spread cimport Spread
from solver.klondike.shortest cimport beams
from solver.klondike.shortest.sweeps cimport (
    HIGHEST_CEILING, NONE_FOUND, Sweeper, bound_of, close_sweeper, open_sweeper, sweep,
)

MAX_CEILING = HIGHEST_CEILING


def shorten(position, moves, u64 max_states=beams.BEAM_STATES, int first_beam=0):
    """A short win of the standard game, given any win."""
    cdef Spread spread
    cdef Playback win
    load_known(&spread, position)
    position.rules.require_standard("a short solution")
    if len(moves) > MAX_MOVES:
        return tuple(moves)
    win.count = 0
    for move in moves:
        win.moves[win.count] = coded(move)
        win.count += 1
    with nogil:
        beams.shorten(&spread, &win, max_states, first_beam)
    return all_named(win.moves, win.count)


@cython.final
cdef class Search:
    """Sweeps for the shortest win from one position."""

    cdef Sweeper sweeper
    cdef Budget budget

    def __cinit__(self, position, Budget budget not None):
        cdef Spread spread
        load_known(&spread, position)
        position.rules.require_standard("a shortest solution")
        self.budget = budget
        if not open_sweeper(&self.sweeper, &spread, &budget.meter, budget.memory, NULL):
            raise MemoryError

    def __dealloc__(self):
        close_sweeper(&self.sweeper)

    @property
    def bound(self):
        """No win is shorter than this."""
        return self.sweeper.owed + bound_of(&self.sweeper, &self.sweeper.root)

    @property
    def complete(self):
        """Whether the last sweep ran to its end."""
        return not (self.sweeper.layers.full or self.budget.meter.spent)

    def sweep(self, int ceiling, size_t width=0):
        """The length and the moves of the shortest win of fewer than `ceiling` moves, or `None`.

        With a `width` it is a beam search, which is quick but may miss that win.
        """
        cdef Playback win
        cdef int length, worry_backs = <int>beams.WORRY_BACKS if width else <int>HIGHEST_CEILING
        with nogil:
            length = sweep(&self.sweeper, ceiling, width, worry_backs, &win)
        self.budget.check()
        return None if length == NONE_FOUND else (length, all_named(win.moves, win.count))
