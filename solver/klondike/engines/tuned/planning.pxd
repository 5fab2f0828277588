# Sets a search up: once for its rules and schedule, and again for each deal.

from solver.kernel.bits cimport bit, popcount, u64
from solver.kernel.table cimport clear
from solver.klondike.engines.tuned.deadlock cimport make_lookups
from solver.klondike.engines.tuned.encoding cimport Rung, set_draw
from solver.klondike.engines.tuned.ladder cimport Search
from solver.klondike.engines.tuned.pacing cimport MAX_RUNGS
from solver.klondike.engines.tuned.sets cimport DECK, twins
from solver.klondike.referee.spread cimport MAX_STOCK

cdef enum:
    LOW_STOCK = 12  # the most real stock cards of a rung that uses the low table


cdef inline int make_plan(Search* search, object rules, object schedule) except -1:
    cdef Rung* rung
    cdef int i, j
    # At draw 1 with unlimited passes the real game has every stock card at hand, so their order is nothing to it.
    rungs = [*schedule.rungs, (0 if rules.draw == 1 and rules.passes is None else MAX_STOCK, 0, True)]
    if len(rungs) > MAX_RUNGS:
        raise ValueError(f"a schedule may have at most {MAX_RUNGS - 1} rungs")
    search.top = len(rungs) - 1
    search.exact_rungs = 0
    for i, (stock, ask_after, exact) in enumerate(rungs):
        rung = &search.rungs[i]
        rung.number = i
        rung.exact = exact
        rung.places = 0 if exact and i < search.top else bit(min(max(stock, 0), MAX_STOCK)) - 1
        search.exact_rungs |= rung.exact << i
        rung.limited, rung.worry_back = rules.passes is not None, rules.worry_back
        rung.easier = 0
        for j in range(i):
            rung.easier |= relaxes(&search.rungs[j], rung) << j
        search.pacing.first[i] = ask_after
    search.pacing.thrift = schedule.thrift
    search.weights = dict(schedule.weights)
    search.first_budget = schedule.first_budget
    search.growth = schedule.growth
    search.root_share = schedule.root_share
    search.noise = schedule.noise
    search.seed = schedule.seed
    set_draw(&search.layout, rules.draw)
    return 0


cdef inline bint relaxes(const Rung* one, const Rung* other) noexcept nogil:
    return one.places <= other.places and one.exact <= other.exact


cdef inline void begin_deal(Search* search) noexcept nogil:
    """Fit the rungs to the deal that has been laid out, and empty the tables."""
    cdef u64 past[MAX_STOCK + 1]  # the stock cards from each place on
    cdef Rung* rung
    cdef int i
    past[MAX_STOCK] = 0
    for i in reversed(range(MAX_STOCK)):
        past[i] = past[i + 1] | (bit(search.layout.stock_card[i]) if i < search.layout.stock_size else 0)
    for i in range(search.top + 1):
        rung = &search.rungs[i]
        rung.optional = 0 if rung.exact else past[popcount(rung.places)]
        rung.at_hand = past[popcount(rung.places)] ^ rung.optional
        rung.table = search.low_table if i < search.top and rung.places < bit(LOW_STOCK) else search.high_table
        rung.tokens = rung.optional & twins(rung.optional)
        rung.fixed = 0 if rung.worry_back else DECK & ~rung.optional
    make_lookups(&search.lookups, &search.layout)
    clear(search.low_table)
    clear(search.high_table)
    search.steps.failed = search.free_sets.failed = False
