"""The verdict search as a Python object that owns its memory."""

from libc.stdlib cimport free

from solver.kernel.bits cimport bit, u8, u64
from solver.kernel.limits cimport Budget
from solver.kernel.table cimport Table
from solver.klondike.decks cimport UNKNOWN, WON, Decider, Verdict
from solver.klondike.search.encoding cimport MAX_STOCK, State, index_of, lay_out_deck, lay_out_position, locate
from solver.klondike.search.ladder cimport Goal, decide
from solver.klondike.search.memo cimport HASHED_WORDS, KEY_WORDS, WIDTH
from solver.klondike.search.planning cimport begin_deal, make_plan

from solver.errors import DealError
from solver.klondike.position import Position
from solver.klondike.rules import Rules
from solver.klondike.search.schedule import schedule_for

cdef u64 UNLIMITED = ~0ULL


cdef class Engine(Decider):
    """Decides Klondike positions within a budget. One thread uses it at a time, for any number of deals."""

    def __init__(self, Budget budget not None, schedule=None):
        self.budget = budget
        self.schedule = schedule
        self.search.meter = &budget.meter
        self.found = &self.search.line

    def __dealloc__(self):
        free(self.search.steps.items)
        free(self.search.free_sets.items)

    def decide(self, position, u64 effort=UNLIMITED):
        """Whether the position can be won, or `None` if a limit, or about `effort` states, came first."""
        cdef State root
        self.lay_out(&root, position, Goal(0, 0))
        return self.search_from(&root, self.search.top, effort)

    def decide_later(self, position):
        """The same, keeping the tables if the position follows from the one that they were made for."""
        cdef State state
        root = self.root
        if (
            root is None
            or not isinstance(position, Position)
            or self.search.goal.cards_up
            or self.search.goal.released
            or game_of(position) != game_of(root)
            or not locate(&self.search.layout, &state, position)
        ):
            return self.decide(position)
        state.redeals = redeals_left(position) or 0
        return self.search_from(&state, self.search.top, UNLIMITED)

    def decide_relaxed(self, position, int rung):
        """Whether the position can be won on a rung of the schedule, by its index."""
        cdef State root
        self.lay_out(&root, position, Goal(0, 0))
        if not 0 <= rung < self.search.top:
            raise IndexError(rung)
        return self.search_from(&root, rung, UNLIMITED)

    def can_release(self, position, cards, u64 effort=UNLIMITED):
        """Whether play can move all of `cards` from their places in the piles. `None` after about `effort` states."""
        cdef State root
        cdef u64 released = 0
        for card in cards:
            released |= bit(index_of(card, position.ranks))
        self.lay_out(&root, position, Goal(0, released))
        return not released or self.search_from(&root, self.search.top, effort)

    def reach(self, position, int cards):
        """A count of `cards` or more that the foundations can reach: 0 if there is none, and `None` at a limit."""
        cdef State root
        cdef int below_the_aces = 52 - 4 * position.ranks
        self.lay_out(&root, position, Goal(max(cards, 1) + below_the_aces, 0))
        found = self.search_from(&root, self.search.top, UNLIMITED)
        return self.search.cards_up - below_the_aces if found else None if found is None else 0

    def release(self):
        """Give the tables' memory back."""
        self.low_table = self.high_table = self.root = None

    cdef int expect_decks(self, object rules) except -1:
        limited = rules.passes is not None and rules.passes <= MAX_STOCK
        self.redeals = rules.passes - 1 if limited else 0
        return self.prepare(rules, limited, Goal(0, 0))

    cdef Verdict decide_deck(self, const u8* deck) noexcept nogil:
        cdef State root
        lay_out_deck(&self.search.layout, &root, deck)
        root.redeals = self.redeals
        begin_deal(&self.search)
        return decide(&self.search, &root, self.search.top, UNLIMITED)

    cdef int lay_out(self, State* root, object position, Goal goal) except -1:
        if not isinstance(position, Position):
            raise DealError(f"{position!r} is not a Klondike position")
        redeals = redeals_left(position)
        self.prepare(position.rules, redeals is not None, goal)
        lay_out_position(&self.search.layout, root, position)
        root.redeals = redeals or 0
        begin_deal(&self.search)
        self.root = position
        return 0

    cdef int prepare(self, object rules, bint limited, Goal goal) except -1:
        """Set up what doesn't depend on the deal."""
        self.root = None
        self.search.goal = goal
        if self.high_table is None:
            self.low_table = Table(WIDTH, self.budget.memory // 8, self.budget, HASHED_WORDS, KEY_WORDS)
            self.high_table = Table(WIDTH, self.budget.memory // 8 * 7, self.budget, HASHED_WORDS, KEY_WORDS)
            self.search.low_table, self.search.high_table = &self.low_table.slots, &self.high_table.slots
        if self.planned != (rules, limited):
            self.planned = None
            rules_in_effect = rules if limited or rules.passes is None else Rules(rules.draw, None, rules.worry_back)
            make_plan(&self.search, rules_in_effect, self.schedule or schedule_for(rules_in_effect))
            self.planned = rules, limited
        return 0

    cdef object search_from(self, const State* state, int rung, u64 effort):
        cdef Verdict verdict
        with nogil:
            verdict = decide(&self.search, state, rung, effort)
        self.budget.check()
        return None if verdict == UNKNOWN else verdict == WON


cdef object redeals_left(object position):
    """`None` if they can't run out: playing a stock card never takes more than one."""
    passes = position.rules.passes
    if passes is None or passes - 1 - position.redeals_used >= MAX_STOCK:
        return None
    return passes - 1 - position.redeals_used


cdef tuple game_of(object position):
    return position.rules, position.ranks, len(position.piles), redeals_left(position) is None
