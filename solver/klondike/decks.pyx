"""What the two engines have in common: they decide deck after deck without the GIL, and hand over their wins."""

from libc.stdlib cimport free, malloc

from solver.kernel.bits cimport bit, u8, u64
from solver.klondike.replay cimport Table, deal, is_won, set_rules
from solver.klondike.winning cimport Game, Played, finish, play_line

from solver.cards import DECK, names
from solver.errors import DealError
from solver.klondike.rules import Rules
from solver.result import Block

cdef tuple VERDICTS = (("undecided", None, None), ("unwinnable", False, None), ("winnable", True, None))


cdef struct Row:
    Verdict verdict
    u64 states, micros


cdef class Decider:
    def decide_decks(self, bytes decks not None, rules, bint replay=False):
        """The verdict on each deck of 52 card codes, with the limits applied to each. The referee can `replay` wins."""
        cdef Py_ssize_t i, rejected = -1, count = len(decks) // 52, spare = len(decks) % 52
        cdef const u8* codes = decks
        cdef Table empty
        cdef Row* rows
        if not isinstance(rules, Rules):
            raise DealError(f"{rules!r} is not a set of Klondike rules")
        if replay:
            set_rules(&empty, rules, 7, 13)
        self.expect_decks(rules)
        rows = <Row*>malloc((count + 1) * sizeof(Row))
        if rows == NULL:
            raise MemoryError
        try:
            with nogil:
                if not all_decks(codes, count) or spare:
                    raise DealError("a deck must hold each of the 52 cards once")
                for i in range(count):
                    self.budget.restart()
                    rows[i].verdict = self.decide_deck(codes + 52 * i)
                    rows[i].states, rows[i].micros = self.budget.meter.states, <u64>(1e6 * self.budget.elapsed() + 0.5)
                    if replay and rows[i].verdict == WON and not line_wins(self.found, &empty, codes + 52 * i):
                        rejected = i
            self.budget.check()
            if rejected >= 0:
                deck = names([DECK[code] for code in decks[52 * rejected:52 * rejected + 52]])
                raise RuntimeError(f"the referee rejects the solver's solution. Please report it: {deck} ({rules})")
            states, micros = [rows[i].states for i in range(count)], [rows[i].micros for i in range(count)]
            return Block.bare(rules, VERDICTS, [<int>rows[i].verdict for i in range(count)], states, micros)
        finally:
            free(rows)

    def line(self):
        """The win last found. For each step: its card, whether that goes up, and the free cards just before."""
        cdef const Played* steps = self.found.steps
        return [(steps[i].card, steps[i].goes_up, steps[i].free) for i in range(self.found.length)]

    cdef int expect_decks(self, object rules) except -1:
        raise NotImplementedError

    cdef Verdict decide_deck(self, const u8* deck) noexcept nogil:
        return UNKNOWN


cdef bint line_wins(const Line* line, const Table* empty, const u8* deck) noexcept nogil:
    cdef Game game
    game.table, game.count, game.failed = empty[0], 0, False
    deal(&game.table, deck)
    play_line(&game, line.steps, line.length)
    finish(&game)
    return is_won(&game.table)


cdef bint all_decks(const u8* codes, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t i, j
    cdef u64 seen
    for i in range(count):
        seen = 0
        for j in range(52 * i, 52 * i + 52):
            seen |= bit(min(codes[j], 63))
        if seen != bit(52) - 1:
            return False
    return True
