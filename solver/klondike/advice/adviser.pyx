"""The plans of one position and their chances, as Python values."""

cimport cython
from libc.string cimport memset

from solver.kernel.bits cimport bit, popcount, u64
from solver.klondike.advice.exact cimport MOST_UNSEEN, UNFINISHED, begin_exact, count_wins
from solver.klondike.advice.game cimport BlindGame, add_steps, lay_out, make, set_rules
from solver.klondike.advice.plans cimport MAX_NODES, Node, begin_plans, search
from solver.klondike.advice.player cimport Player
from solver.klondike.advice.rollouts cimport MAX_RUNNERS, Race, Runner, run
from solver.klondike.engines.numbering cimport code_of
from solver.klondike.engines.tuned.sets cimport DECK
from solver.klondike.engines.tuned.steps cimport Step
from solver.klondike.engines.winning cimport LOOK, REST
from solver.klondike.referee.spread cimport MAX_STOCK, Spread, card_for, load

cdef enum:
    ROOT_BREADTH = 600
    ANY_PATIENCE = 1000 * MAX_NODES
    BEST = 8  # plans by value; the best way to each other ending joins them

cdef float STEP_COST = 0.0002  # of two plans that are as good, a person wants the shorter


@cython.final
cdef class Adviser(Player):
    """Call `survey` first. The other methods speak of the plans that it chose, by their numbers."""

    cdef BlindGame root
    cdef Race race
    cdef list paths  # for each plan, its steps as (card, free cards after it, held cards before it)
    cdef int ranks
    cdef readonly bint stops  # whether the first plan is to end a game for cards, with no more shown

    def survey(self, position, int turned=1):
        """Choose the plans worth a closer look, best first. Returns the value, chance and last card moved of each.

        A position in which a card is about to show has one plan, of no steps. If there is none, `is_exhausted` says
        whether it is proved that no card can show.
        """
        cdef BlindGame game
        cdef float value
        cdef int i
        self.start(position, turned)
        game = self.root
        if game.due:
            self.enter(&game, self.value(&game), [])
            return [(self.race.runners[0].prior, self.chance(&game, self.race.runners[0].prior), None)]
        with nogil:
            value = self.advance(&game, ROOT_BREADTH, ANY_PATIENCE)
        self.budget.check()
        endings = []
        self.stops = self.plans.count and not game.due
        if self.stops:
            self.enter(&game, value, [*self.path_to(self.best), (REST, game.state.free, 0)])
            endings.append(REST)
        for _, i in sorted([(-self.merit(self.plans.ends[i]), self.plans.ends[i]) for i in range(self.plans.count)]):
            if len(endings) < BEST or self.plans.nodes[i].step.card not in endings:
                self.enter(&self.plans.nodes[i].game, self.merit(i), self.path_to(i))
                endings.append(self.plans.nodes[i].step.card)
        found = []
        for i in range(self.race.size):
            value = self.race.runners[i].prior
            found.append((value, self.chance(&self.race.runners[i].game, value), self.name(endings[i])))
        return found

    def line(self, int plan):
        """A plan's steps, as `Engine.line` gives them. Their moves must be cut off where a card shows."""
        # `moves_of` ends a look at any unseen card. If only the top card shows, the look is repeated to get that far.
        return [
            (card, not free & bit(card), ((free & ~bit(card)) | (bit(card) & ~held)) & DECK)
            for card, free, held in self.paths[plan]
            for _ in range(MAX_STOCK if card == LOOK and self.board.top_only else 1)
        ]

    def can_show(self, position, u64 effort=1ULL << 62):
        """Whether any play shows a card, however far off; `None` if cut off. Such a play is then the only plan."""
        self.start(position, 1)
        begin_exact(&self.exact, &self.root, effort)
        self.exact.hidden, self.exact.is_to_show = 0, True  # no card is shown, so the keys need hold none
        if self.wins_of(&self.root) == 0:
            return False
        return self.enter_best(1) or None

    def count_wins(self, u64 effort):
        """The fillings that best play wins after each plan that is settled in time; `{}` if the best is not.

        If no plan so far is the best, one that is joins them.
        """
        cdef int i, wins, best
        if popcount(self.root.unseen) > MOST_UNSEEN:
            return {}
        begin_exact(&self.exact, &self.root, effort)
        best = self.wins_of(&self.root)
        counts = {}
        for i in range(self.race.size if best != UNFINISHED else 0):
            wins = self.wins_of(&self.race.runners[i].game)
            if wins != UNFINISHED:
                counts[i] = wins
        if best != UNFINISHED and best not in counts.values():
            if not self.enter_best(best):
                return {}
            counts[self.race.size - 1] = best
        return counts

    def most_wins_of_any_plan(self):
        """List every plan, however far, and count the wins of the best. Tests check the listing's rules with it."""
        cdef int i = 0
        begin_plans(&self.plans, &self.board, &self.root)
        while i < self.plans.size:
            if not self.plans.nodes[i].game.due:
                search(&self.plans, &self.board, i)
            i += 1
        begin_exact(&self.exact, &self.root, 1ULL << 62)
        return max([self.wins_of(&self.plans.nodes[self.plans.ends[i]].game) for i in range(self.plans.count)])

    def roll_out(self, int horizon, int least, int most, double doubt, double trifle, u64 effort, u64 seed):
        """Race the plans. For each: its trials, how far it is behind, and two sums each of its scores and chances."""
        cdef const Runner* runner
        cdef int i
        self.race.horizon, self.race.least, self.race.most = horizon, least, most
        self.race.doubt, self.race.trifle, self.race.effort, self.race.random = doubt, trifle, effort, seed
        with nogil:
            run(&self.race, self)
        self.budget.check()
        results = []
        for i in range(self.race.size):
            runner = &self.race.runners[i]
            scores, chances = (runner.total, runner.products[i]), (runner.wins, runner.wins_squared)
            results.append((runner.trials, runner.behind, scores, chances))
        return results

    cdef start(self, position, int turned):
        cdef Spread spread
        self.ranks, self.paths = position.ranks, []
        memset(&self.race, 0, sizeof(Race))
        load(&spread, position)
        set_rules(&self.board, position.rules, &spread)
        lay_out(&self.board, &self.root, &spread, turned)

    cdef int wins_of(self, const BlindGame* game) except -2:
        cdef int wins
        with nogil:
            wins = count_wins(&self.exact, game)
        self.budget.check()
        return wins

    cdef bint enter_best(self, int best) except -1:
        """Follow steps that keep the `best` count, which the table knows, until a card is due."""
        cdef BlindGame game = self.root, child
        cdef Step step
        cdef int i
        path = []
        while not game.due:
            self.board.steps.size = 0
            add_steps(&self.board, &game)
            for i in range(self.board.steps.size):
                step, child = self.board.steps.items[i], game
                make(&self.board, &child, step)
                if self.wins_of(&child) == best:
                    break
            else:
                return False
            path.append((step.card, step.free, game.state.held))
            game = child
        self.enter(&game, 0, path)
        return True

    cdef enter(self, const BlindGame* game, double value, list path):
        assert self.race.size < MAX_RUNNERS
        self.race.runners[self.race.size].game = game[0]
        self.race.runners[self.race.size].prior = value
        self.race.size += 1
        self.paths.append(path)

    cdef double merit(self, int number) noexcept:
        cdef double value = self.plans.nodes[number].value
        while self.plans.nodes[number].parent:
            number = self.plans.nodes[number].parent
            value *= 1 - STEP_COST
        return value

    cdef list path_to(self, int number):
        cdef const Node* node
        path = []
        while number:
            node = &self.plans.nodes[number]
            number = node.parent
            path.append((node.step.card, node.step.free, self.plans.nodes[number].game.state.held))
        return path[::-1]

    cdef object name(self, int card):
        return None if card in (LOOK, REST) else card_for(code_of(card, self.ranks))
