"""The part of a tally that sees every row. It is compiled for the same reason as joining.pyx."""

cimport cython

from solver.kernel.bits cimport highest, u64

from operator import attrgetter

cdef enum:
    # Times are kept to three significant digits, which leaves 900 for each power of ten.
    EXACT = 1000
    DECADE = 900
    TIMES = EXACT + 18 * DECADE

cdef object FINDINGS = attrgetter("odds", "most_cards", "proof", "optimal", "difficulty")
cdef tuple NO_FINDINGS = (None,) * 5


@cython.final
cdef class Efforts:
    """The rows that have the same rules and verdict, counted by the bit length of their states."""

    cdef readonly u64 by_bits[65]
    cdef bint is_error, is_win


cdef class Counts:
    """Calls `notice` after a row that has `hard` states or more, or that brings the deals solved to `mark`."""

    cdef readonly dict efforts
    cdef readonly u64 rows, wins, errors, most_micros
    cdef readonly object states, micros
    cdef public u64 hard, mark
    cdef u64 by_time[TIMES]

    def __cinit__(self):
        self.efforts, self.states, self.micros, self.mark = {}, 0, 0, 1

    def add(self, results):
        for result in results:
            states, micros = result.states, round(result.seconds * 1e6)
            if result.verdict != "error":  # in a file that has been edited, such a row may show effort
                self.states, self.micros = self.states + states, self.micros + micros
            if self.count(self.efforts_of(result), states, micros):
                self.notice(result.id, result, states, micros)

    def add_rows(self, rows):
        cdef list kind_of = rows.kind_of, states = rows.states, micros = rows.micros
        cdef list efforts = [self.efforts_of(kind) for kind in rows.kinds]
        cdef Py_ssize_t i
        self.states, self.micros = self.states + sum(states), self.micros + sum(micros)
        for i in range(len(kind_of)):
            if self.count(efforts[<Py_ssize_t>kind_of[i]], states[i], micros[i]):
                self.notice(rows.ids[i], rows.kinds[kind_of[i]], states[i], micros[i])

    def times(self):
        """How many deals took each time, in microseconds, shortest first."""
        cdef int i
        return {time_at(i): self.by_time[i] for i in range(TIMES) if self.by_time[i]}

    cdef Efforts efforts_of(self, kind):
        cdef Efforts efforts = self.efforts.get(key := (kind.rules, kind.verdict, kind.winnable))
        if FINDINGS(kind) != NO_FINDINGS:  # such a kind is one row's alone
            self.measure(kind)
        if efforts is None:
            efforts = self.efforts[key] = Efforts()
            efforts.is_error, efforts.is_win = kind.verdict == "error", kind.winnable
        return efforts

    cdef inline bint count(self, Efforts efforts, u64 states, u64 micros) noexcept:
        self.rows += 1
        if efforts.is_error:
            self.errors += 1
            return False
        efforts.by_bits[highest(states) + 1 if states else 0] += 1
        self.wins += efforts.is_win
        self.most_micros = max(self.most_micros, micros)
        self.by_time[place_of(micros)] += 1
        return self.rows - self.errors == self.mark or states >= self.hard


cdef inline int place_of(u64 time) noexcept:
    cdef u64 unit = 1
    cdef int decades = 0
    while time // unit >= EXACT:
        unit, decades = 10 * unit, decades + 1
    return DECADE * decades + (time + unit // 2) // unit


cdef object time_at(int place):
    decades = <object>max(0, (place - EXACT + DECADE) // DECADE)
    return (place - DECADE * decades) * 10**decades
