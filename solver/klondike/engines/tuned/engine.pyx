"""The verdict search as a Python object that owns its memory."""

from libc.stdlib cimport free

from solver.kernel.bits cimport u64
from solver.kernel.limits cimport Budget
from solver.kernel.table cimport Table
from solver.klondike.engines.decider cimport ANY_EFFORT, Decider, Goal, Verdict
from solver.klondike.engines.tuned.encoding cimport State, lay_out, locate
from solver.klondike.engines.tuned.ladder cimport decide
from solver.klondike.engines.tuned.memo cimport HASHED_WORDS, KEY_WORDS, WIDTH
from solver.klondike.engines.tuned.planning cimport begin_deal, make_plan
from solver.klondike.referee.spread cimport MAX_STOCK, UNLIMITED, Spread, load_known, redeals_within

from solver.klondike.engines.tuned.schedule import schedule_for
from solver.klondike.referee.rules import Rules


cdef class Engine(Decider):
    """Decides the standard game."""

    def __init__(self, Budget budget not None, schedule=None):
        self.budget = budget
        self.schedule = schedule
        self.search.meter = &budget.meter
        self.found = &self.search.line

    def __dealloc__(self):
        free(self.search.steps.items)
        free(self.search.free_sets.items)

    def decide_later(self, position):
        cdef Spread spread
        cdef State state
        cdef Verdict verdict
        load_known(&spread, position)
        is_same_game = self.has_root and self.planned == game_of(position.rules, &spread)
        if not (is_same_game and locate(&self.search.layout, &state, &spread)):
            return self.decide(position)
        with nogil:
            verdict = decide(&self.search, &state, self.search.top, ANY_EFFORT)
        return self.told(verdict)

    def decide_relaxed(self, position, int rung):
        """Whether the position can be won on a rung of the schedule, by its index."""
        cdef Spread spread
        cdef State root
        load_known(&spread, position)
        self.prepare(position.rules, &spread)
        if not 0 <= rung < self.search.top:
            raise IndexError(rung)
        self.begin(&root, &spread, Goal(0, 0))
        return self.told(decide(&self.search, &root, rung, ANY_EFFORT))

    def release(self):
        self.low_table = self.high_table = None
        self.has_root = False

    cdef int prepare(self, object rules, const Spread* spread) except -1:
        self.has_root = False
        if self.high_table is None:
            self.low_table = Table(WIDTH, self.budget.memory // 8, self.budget, HASHED_WORDS, KEY_WORDS)
            self.high_table = Table(WIDTH, self.budget.memory // 8 * 7, self.budget, HASHED_WORDS, KEY_WORDS)
            self.search.low_table, self.search.high_table = &self.low_table.slots, &self.high_table.slots
        if self.planned != (game := game_of(rules, spread)):
            rules.require_standard("the tuned engine")
            self.planned = None
            if redeals_within(spread, MAX_STOCK) == UNLIMITED:
                rules = Rules(rules.draw, None, rules.worry_back) if rules.passes else rules
            make_plan(&self.search, rules, self.schedule or schedule_for(rules))
            self.planned = game
        return 0

    cdef Verdict decide_spread(self, const Spread* spread, Goal goal, u64 effort) noexcept nogil:
        cdef State root
        self.begin(&root, spread, goal)
        return decide(&self.search, &root, self.search.top, effort)

    cdef void begin(self, State* root, const Spread* spread, Goal goal) noexcept nogil:
        lay_out(&self.search.layout, root, spread)
        begin_deal(&self.search)
        self.search.goal, self.has_root = goal, not (goal.cards_up or goal.released)


cdef tuple game_of(object rules, const Spread* spread):
    return rules, spread.ranks, spread.pile_count, redeals_within(spread, MAX_STOCK) == UNLIMITED
