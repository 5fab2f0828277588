"""Breadth-first A* (Zhou and Hansen, 2006): a sweep visits, layer by layer, each state that might beat a ceiling."""

cimport cython
from libc.stdint cimport UINT64_MAX

from solver.kernel.bits cimport bit, lowest, popcount, u8, u32, u64
from solver.kernel.debug cimport check
from solver.kernel.limits cimport Budget, Meter, tick
from solver.kernel.table cimport Table, clear
from solver.klondike.engines.winning cimport Playback, moves_made
from solver.klondike.referee.spread cimport Spread, code_for, load_known
from solver.klondike.shortest.bound cimport LOST, Bounds, piles_bound, prepare, stock_bound
from solver.klondike.shortest.dead_ends cimport DeadEnds
from solver.klondike.shortest.layer cimport SCORES, Layers, Node, Origin, add, advance, reset
from solver.klondike.shortest.sketch cimport MAX_STROKES, Stroke, play_sketch
from solver.klondike.shortest.state cimport CARDS, Setup, State, bit_of, check_state, held, lay_out, settle
from solver.klondike.shortest.steps cimport Play, Stepper, expand

cdef enum:
    TABLE_SHARE = 4  # the table may take a quarter of the memory

MAX_CEILING = MAX_STROKES  # far beyond any shortest win; it keeps scores below SCORES, and the recursion shallow
cdef u8[CARDS] CODE_AT = sorted(range(CARDS), key=lambda code: bit_of(code))


@cython.final
cdef class Search:
    """Sweeps for short wins from one position. One that `is_rough` is quicker for narrow beams, but proves nothing."""

    cdef Setup game
    cdef State root
    cdef Bounds bounds
    cdef DeadEnds dead_ends
    cdef Stepper stepper
    cdef Layers layers
    cdef Budget budget
    cdef Table table
    cdef u64 first_up     # the foundations before the root was settled
    cdef int owed         # moves that no cost counts: one for each card that is not up
    cdef int depth        # releases from the root to a win
    # Of the sweep under way:
    cdef int ceiling, detour
    cdef bint is_beam
    cdef u64 guide[CARDS + 1]  # a card each, then none
    cdef Origin origin    # of the step last visited
    # Of the way back:
    cdef u32 wanted
    cdef State reached
    cdef Spread spread
    cdef Stroke sketch[MAX_STROKES]
    cdef int strokes

    def __cinit__(self, position, Budget budget not None, bint is_rough=False):
        load_known(&self.spread, position)
        position.rules.require_standard("a shortest solution")
        lay_out(&self.game, &self.root, &self.spread)
        self.first_up = self.root.up
        self.owed = popcount(self.game.cards & ~self.root.up)
        settle(&self.game, &self.root)
        self.root.stock_bound = stock_bound(&self.game, &self.root)
        prepare(&self.bounds, &self.game, &self.root, is_rough)
        if is_rough:
            self.dead_ends = DeadEnds()
            self.dead_ends.begin(position.rules, &self.spread, budget.memory)
        self.depth = popcount(held(&self.game, &self.root) & ~self.game.grounded)
        self.budget = budget
        self.table = Table(1, budget.memory // TABLE_SHARE, budget)
        self.layers.game = self.stepper.game = &self.game
        self.layers.table = &self.table.slots
        self.stepper.context = <void*>self

    def __dealloc__(self):
        reset(&self.layers, 0)

    @property
    def bound(self):
        """No win is shorter than this."""
        return self.owed + self.bound_of(&self.root)

    @property
    def complete(self):
        """Whether the last sweep ran to its end."""
        return not (self.layers.full or self.budget.meter.spent)

    def sweep(self, int ceiling, size_t width=0, int worry_backs=MAX_CEILING, guide=()):
        """The length and the moves of the shortest win of fewer than `ceiling` moves, or `None`.

        The other arguments make it quick but inexact: it keeps only the `width` most promising states of a layer,
        allows only so many `worry_backs` in a step, and starts by releasing cards in the order of the moves `guide`.
        """
        cdef Playback played
        cdef bint is_found
        cdef int _
        cards = dict.fromkeys(move.card for move in guide if move.card is not None)
        for i, mask in enumerate([bit(bit_of(code_for(card))) for card in cards] + [0]):
            self.guide[i] = mask
        self.ceiling = min(max(ceiling, 0), MAX_CEILING) - self.owed
        self.is_beam = width > 0
        self.detour = 2 * min(worry_backs, MAX_CEILING)
        self.stepper.visit, self.stepper.meter = offer, &self.budget.meter
        with nogil:
            reset(&self.layers, self.budget.memory - self.budget.memory // TABLE_SHARE)
            clear(self.layers.table)
            self.offer(&self.root)
            advance(&self.layers, width)
            for _ in range(self.depth):
                if not self.layers.current.count or not self.expand_layer():
                    break
                advance(&self.layers, width)
            is_found = self.layers.current.count and not (self.layers.full or self.stepper.meter.spent)
            if is_found:
                self.retrace()
                played.spread, played.count, played.failed = self.spread, 0, False
                play_sketch(&played, self.sketch, self.strokes)
        self.budget.check()
        return (self.owed + self.reached.cost, moves_made(&played)) if is_found else None

    cdef inline int bound_of(self, const State* state) noexcept nogil:
        return piles_bound(&self.bounds, state) + state.stock_bound

    cdef bint expand_layer(self) noexcept nogil:
        cdef const Node* nodes = <const Node*>self.layers.current.items
        cdef size_t i, count = self.layers.current.count
        for i in range(count):
            if self.layers.full or tick(self.stepper.meter):
                return False
            self.origin = Origin(self.layers.trail.count - count + i, 0)
            if not (self.bounds.is_rough and self.dead_ends.has(&self.game, &nodes[i].state)):
                self.take_steps(&nodes[i].state, nodes[i].bound)
        return True

    cdef void take_steps(self, const State* state, int bound) noexcept nogil:
        cdef u64 waiting = held(&self.game, state) & ~self.game.grounded
        cdef int i = 0
        self.stepper.slack = self.ceiling - 1 - bound - state.cost
        self.stepper.dearest = min(self.ceiling - 1 - bound, state.cost + self.detour)
        while self.guide[i] & ~waiting:
            i += 1
        self.stepper.allowed = self.guide[i] or waiting
        expand(&self.stepper, state)

    cdef void offer(self, const State* state) noexcept nogil:
        cdef int piles = piles_bound(&self.bounds, state), stock = state.stock_bound
        cdef int bound = piles + stock
        cdef Node node
        check_state(&self.game, state)
        check(stock == stock_bound(&self.game, state), "the stock's bound must be kept up")
        self.origin.step += 1
        if bound < LOST and state.cost + bound < self.ceiling:
            node = Node(state[0], self.origin, 0, self.score(state, piles, stock) if self.is_beam else 0, bound, False)
            check(node.score < SCORES, "a score must fit the counts that cut a beam")
            add(&self.layers, &node)

    cdef inline int score(self, const State* state, int piles, int stock) noexcept nogil:
        """What a beam goes by, in half moves. The bounds run low, and the more so the more cards are left."""
        cdef int left = popcount(state.stock) + popcount(self.game.cards & ~state.up)
        return 2 * (state.cost + 2 * piles + stock) + self.game.draws[state.waste] + left // 2

    cdef void retrace(self) noexcept nogil:
        """Follow the trail back from the best win, then take its steps again to sketch their moves."""
        cdef const Node* wins = <const Node*>self.layers.current.items
        cdef const Origin* trail = <const Origin*>self.layers.trail.items
        cdef Meter unlimited = Meter(0, UINT64_MAX, False, NULL)
        cdef State state
        cdef size_t i, best = 0
        cdef u32 steps[CARDS]
        cdef int depth
        for i in range(self.layers.current.count):
            if wins[i].state.cost < wins[best].state.cost:
                best = i
        i = self.layers.trail.count - self.layers.current.count + best
        for depth in reversed(range(self.depth)):
            steps[depth], i = trail[i].step, trail[i].parent

        self.stepper.visit, self.stepper.meter = record, &unlimited
        self.strokes = 0
        self.sketch_lifts(self.root.up & ~self.first_up)
        self.reached = self.root
        for depth in range(self.depth):
            state = self.reached
            self.origin.step, self.wanted = 0, steps[depth]
            self.take_steps(&state, self.bound_of(&state))

    cdef void record(self, const State* state, const Play* release) noexcept nogil:
        cdef u64 up
        self.origin.step += 1
        if self.origin.step == self.wanted:
            up = self.sketch_play(release)
            self.sketch_lifts(state.up & ~up)
            self.reached = state[0]

    cdef u64 sketch_play(self, const Play* play) noexcept nogil:
        """Add the moves of `play` and of those before it in its step. Returns the foundations after them."""
        cdef u64 up = self.reached.up if play.before == NULL else self.sketch_play(play.before)
        self.sketch_lifts(play.lifts)
        self.sketch_move(play.card, play.goes_up)
        return ((up | play.lifts) & ~bit(play.card)) | (bit(play.card) if play.goes_up else 0)

    cdef void sketch_lifts(self, u64 cards) noexcept nogil:
        while cards:
            self.sketch_move(lowest(cards), True)
            cards &= cards - 1

    cdef void sketch_move(self, int card, bint goes_up) noexcept nogil:
        check(self.strokes < MAX_STROKES, "the sketch must fit its array")
        self.sketch[self.strokes] = Stroke(CODE_AT[card], goes_up)
        self.strokes += 1


cdef void offer(void* search, const State* state, const Play* _release) noexcept nogil:
    (<Search>search).offer(state)


cdef void record(void* search, const State* state, const Play* release) noexcept nogil:
    (<Search>search).record(state, release)
