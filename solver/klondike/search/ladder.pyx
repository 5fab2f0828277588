"""Depth-first search over steps, on the real game and on the rungs that relax it."""

from solver.kernel.bits cimport bit, lowest, popcount, u32, u64
from solver.kernel.debug cimport check
from solver.kernel.limits cimport tick
from solver.kernel.rng cimport next_word
from solver.klondike.decks cimport LOST, UNKNOWN, WON, Verdict
from solver.klondike.search.encoding cimport MAX_STOCK, Rung, State, gone
from solver.klondike.search.memo cimport ANY_WAY, SEARCHED, Facts, expect, recall, remember
from solver.klondike.search.ordering cimport score_steps
from solver.klondike.search.pacing cimport account, due, start_pacing
from solver.klondike.search.sets cimport below, both, count_kings, either, from_ace, orphans
from solver.klondike.search.steps cimport Step, forced, lift, list_steps, take
from solver.klondike.search.stock cimport cards_at, kept_open, outdone, reachable
from solver.klondike.winning cimport MAX_LINE, Played

cdef enum:
    CACHED_SLOTS = 8192  # a table this small is in the processor's cache already


cdef Verdict decide(Search* search, const State* root, int number, u64 effort) noexcept nogil:
    """Search a rung with restarts, until there is a verdict, a limit is met, or `effort` states have been spent."""
    cdef u64 began = search.meter.states
    cdef double budget = search.first_budget
    cdef u32 unsettled = search.rungs[number].easier
    cdef Verdict verdict
    cdef int easier
    search.random = search.seed
    search.jitter = 0
    start_pacing(&search.pacing, search.top)
    while True:
        verdict = attempt(search, root, number, budget)
        if verdict != UNKNOWN or search.meter.spent or search.meter.states - began >= effort:
            return verdict
        search.jitter = search.noise
        # A search that is deep in one subtree asks nothing about the root, so each restart does.
        easier = next_at_root(search, unsettled, search.meter.states - began)
        if easier >= 0:
            verdict = attempt(search, root, easier, budget * search.root_share)
            if verdict == LOST:
                return LOST
            if verdict == WON:
                unsettled &= ~bit(easier)
        budget = min(budget * search.growth + 1, 1e15)


cdef inline int next_at_root(const Search* search, u32 unsettled, u64 cost) noexcept nogil:
    """The easiest unsettled rung, or -1. One with the stock at hand is no part of that order, and cuts in when due."""
    cdef int number = due(&search.pacing, unsettled & search.exact_rungs, cost)
    unsettled &= ~search.exact_rungs
    return lowest(unsettled) if number < 0 and unsettled else number


cdef inline Verdict attempt(Search* search, const State* root, int number, double budget) noexcept nogil:
    search.line.length = search.steps.size = 0
    search.stop_at = search.meter.states + <u64>budget
    return ask(search, root, number)


cdef Verdict ask(Search* search, const State* state, int number) noexcept nogil:
    """Search a state on a rung that is no harder than its own."""
    cdef const Rung* rung = &search.rungs[number]
    cdef u64 tokens = state.free & rung.tokens
    cdef State relaxed = state[0]
    relaxed.held &= ~rung.optional
    relaxed.stock &= rung.places
    relaxed.free = (state.free ^ tokens) | either(tokens) | (<u64>both(tokens) << 32)  # low bits fill first
    if not rung.limited:
        relaxed.redeals = 0
    # Every way, not just those that the caller still has to refute: its next stock card may be optional here.
    return visit(search, &relaxed, rung, reachable(&search.layout, &relaxed, rung))


cdef Verdict visit(Search* search, State* state, const Rung* rung, u64 ways) noexcept nogil:
    """Whether a state can be won on a rung, by a line whose next stock card, if any, is played in one of `ways`."""
    cdef Facts facts
    search.rungs_won = 0

    # 1. Make the moves that can't be wrong.
    check_state(search, state, rung)
    settle(search, state, rung)
    check_state(search, state, rung)

    # 2. With no locked card, the lowest card can always go up, as long as the stock can't hide it.
    if not state.locked and not (state.stock & (state.stock - 1)):
        return win(search, 52)

    # 3. Leave out what has been settled before.
    facts = recall(state, rung, ways)
    if facts.winning_way:
        search.winning_way = facts.winning_way
        return WON
    ways &= ~(facts.refuted | (facts.refuted << MAX_STOCK))  # a way that fails also fails after a redeal
    if facts.refuted & bit(SEARCHED) and not ways:
        search.blamed = facts.blamed
        return LOST
    if search.meter.states >= search.stop_at or tick(search.meter):
        return UNKNOWN
    return expand(search, state, rung, ways, facts)


cdef Verdict expand(Search* search, const State* state, const Rung* rung, u64 ways, Facts facts) noexcept nogil:
    cdef u64 began = search.meter.states - 1, blamed, covered, uncovered = ways, excuse = 0
    cdef int first = search.steps.size, noted = search.line.length, end
    cdef u32 rungs_won = 0, safe_place
    cdef Verdict verdict = LOST, relaxed
    cdef Step step

    # 4. List the steps. A safe stock card may stand for some of the ways, and if for all, it is the only step.
    cdef u64 open_ways = ways & ~outdone(&search.layout, state, rung, &safe_place)
    cdef u64 stock_cards = cards_at(&search.layout, open_ways | (ways & safe_place))
    blamed = list_steps(&search.steps, &search.free_sets, state, rung, stock_cards, safe_place and not open_ways)
    if search.steps.failed:
        search.meter.spent = True
        return UNKNOWN
    end = search.steps.size
    if search.goal.cards_up or search.goal.released:
        verdict = meets_goal(search, state, rung)
    order(search, state, rung, ways, first)

    # 5. Try them, best first. Before each, ask the easier games that have become worth it.
    while end > first and verdict == LOST:
        relaxed = consult(search, state, rung, began, &rungs_won)
        if relaxed != WON:
            verdict, blamed = relaxed, search.blamed
            ways |= reachable(&search.layout, state, rung)
            break
        search.line.length = noted
        step = pop_best(search.steps.items, first, end)
        verdict = follow(search, state, rung, step, open_ways, ways)
        rungs_won |= search.rungs_won
        blamed |= search.blamed
        end -= 1
        # A step that loses through no fault of its own speaks for every line that could have started with it.
        if verdict == LOST and is_blameless(step, state, rung, search.blamed):
            covered = open_ways
            if not state.locked & bit(step.card):
                covered = kept_open(&search.layout, state, rung, way_to(search, step.card, ways))
            uncovered &= ~covered
            excuse |= search.blamed if covered or not uncovered else 0
            if not uncovered:
                blamed = excuse
                break
            open_ways &= ~covered
            end = drop(search.steps.items, first, end, cards_at(&search.layout, ways & covered))
    search.steps.size = first
    search.rungs_won = rungs_won

    # 6. Store only what is finished, so that a restart leaves true facts. The real game's wins are not stored, as
    # their line is wanted.
    if verdict == LOST:
        facts.refuted |= ways | bit(SEARCHED)
        search.blamed = facts.blamed = facts.blamed | blamed
    elif verdict == WON and rung.number != search.top:
        facts.winning_way = search.winning_way
    else:
        return verdict
    remember(state, rung, facts, search.meter.states - began)
    return verdict


cdef inline Verdict follow(
    Search* search, const State* state, const Rung* rung, Step step, u64 open_ways, u64 ways
) noexcept nogil:
    """Visit the state that a step leads to. A step that plays no stock card leaves the `open_ways` to its child."""
    cdef State child = state[0]
    cdef Verdict verdict
    cdef int way
    play(search, &child, rung, step.card, step.free)
    if child.stock == state.stock:
        return visit(search, &child, rung, open_ways)
    way = way_to(search, step.card, ways)
    child.redeals -= way >= MAX_STOCK
    verdict = visit(search, &child, rung, reachable(&search.layout, &child, rung))
    search.winning_way = way + 1
    return verdict


cdef inline int way_to(const Search* search, int card, u64 ways) noexcept nogil:
    cdef int place = search.layout.place[card]
    return place if ways & bit(place) else place + MAX_STOCK


cdef inline bint is_blameless(Step step, const State* state, const Rung* rung, u64 blamed) noexcept nogil:
    """Whether the step releases a card, and neither that nor any other card that it moves for good is `blamed`."""
    cdef u64 card = bit(step.card), moved = card | (step.free & ~state.free & (state.held | rung.optional))
    if not step.free & card:
        moved |= below(step.card) & state.held
    return state.held & card and not (moved & blamed or rung.fixed)


cdef inline Verdict consult(
    Search* search, const State* state, const Rung* rung, u64 began, u32* rungs_won
) noexcept nogil:
    """Ask the rungs that are due. WON means only that none of them refutes the state."""
    cdef Verdict verdict = WON
    cdef u64 before
    cdef int number
    while verdict == WON:
        before = search.meter.states
        number = due(&search.pacing, rung.easier & ~rungs_won[0], before - began)
        if number < 0:
            break
        verdict = ask(search, state, number)
        account(&search.pacing, number, search.meter.states - before, verdict == LOST)
        if verdict == WON:
            rungs_won[0] |= search.rungs[number].easier | bit(number)
    return verdict


cdef inline void check_state(const Search* search, const State* state, const Rung* rung) noexcept nogil:
    cdef u64 off = gone(state.free, state.held), in_stock = state.held & search.layout.stock_cards
    check(not (state.held & (state.free | rung.optional)), "a held card must be neither free nor optional")
    check(not (state.locked & ~(state.held & search.layout.pile_cards)), "a locked card must be held in a pile")
    check(not orphans(state.free, state.free | state.locked), "every free card must have a parent")
    check(count_kings(state.free) <= state.room, "every free king must have a pile")
    check(not (off & ~rung.optional & ~from_ace(off | rung.tokens)), "the foundations must have no gaps")
    check(cards_at(&search.layout, state.stock) == (in_stock & ~rung.at_hand), "the stock must match the held cards")
    check(state.redeals >= 0, "a redeal must be left to be spent")


cdef inline void settle(Search* search, State* state, const Rung* rung) noexcept nogil:
    cdef u64 cards
    while True:
        state.free = lift(state.free, state.held, state.locked, rung)
        cards = forced(state, rung)
        if not cards:
            return
        play(search, state, rung, lowest(cards), state.free & ~(cards & -cards))


cdef inline void play(Search* search, State* state, const Rung* rung, int card, u64 free) noexcept nogil:
    """Make a step that moves `card` and leaves `free`."""
    cdef Played* played
    if rung.number == search.top:
        check(search.line.length < MAX_LINE, "the line must fit its array")
        played = &search.line.steps[search.line.length]
        search.line.length += 1
        played.card = card
        played.goes_up = not (free & bit(card))
        played.free = (free & ~bit(card)) | (bit(card) & ~state.held)  # the card itself was free unless held
    state.free = free
    take(state, &search.layout, card)


cdef inline Verdict win(Search* search, int cards_up) noexcept nogil:
    search.winning_way = ANY_WAY
    search.cards_up = cards_up
    return WON


cdef Verdict meets_goal(Search* search, const State* state, const Rung* rung) noexcept nogil:
    cdef int i, count = 0
    cdef u64 up
    for i in range(search.free_sets.size):
        up = from_ace(gone(search.free_sets.items[i].free, state.held & ~rung.at_hand) | rung.tokens)
        count = max(count, popcount(up))
    return win(search, count) if count >= search.goal.cards_up and not (state.held & search.goal.released) else LOST


cdef inline void order(Search* search, const State* state, const Rung* rung, u64 ways, int first) noexcept nogil:
    cdef Step* steps = search.steps.items + first
    cdef int i, count = search.steps.size - first
    if rung.table.capacity > CACHED_SLOTS:
        for i in range(count):
            expect(state.held & ~(steps[i].free | bit(steps[i].card)), rung)
    if count > 1:
        score_steps(steps, count, state, &search.layout, rung, ways, &search.weights)
        if search.jitter:
            for i in range(count):
                steps[i].score += ((next_word(&search.random) >> 48) * search.jitter) >> 16


cdef inline Step pop_best(Step* steps, int first, int end) noexcept nogil:
    cdef int i, best = first
    cdef Step step
    for i in range(first + 1, end):
        if steps[i].score > steps[best].score:
            best = i
    step = steps[best]
    steps[best] = steps[end - 1]
    return step


cdef inline int drop(Step* steps, int first, int end, u64 cards) noexcept nogil:
    """Take the steps of `cards` out of a list, and return its new end."""
    cdef int i
    for i in range(end - 1, first - 1, -1):
        if cards & bit(steps[i].card):
            end -= 1
            steps[i] = steps[end]
    return end
