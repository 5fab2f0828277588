"""Races plans against each other: the quick player goes on from each, on the same fillings, without seeing them."""

from libc.math cimport sqrt
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp

from solver.kernel.bits cimport bit, lowest, u8, u32, u64
from solver.kernel.limits cimport tick
from solver.kernel.rng cimport below, mix
from solver.klondike.advice.exact cimport UNFINISHED
from solver.klondike.advice.game cimport SLOTS, Board, Game, show_all, slot_of
from solver.klondike.advice.player cimport BREADTH, PATIENCE, Player
from solver.klondike.referee.spread cimport MAX_STOCK, PILES, UNSEEN

cdef enum:
    PRIOR_TRIALS = 24  # the value's word on a plan counts as this many roll-outs
    FIRST_TRIALS = 12  # no plan is dropped sooner
    CHOICES = 4096

cdef double TRIFLE = 0.003  # a plan is not kept in the race for a gain that is smaller


cdef struct Choice:
    # What the quick player did, as roll-outs often meet the same game
    Game before
    Game after
    float value


cdef struct Dealer:
    u8 cards[52]
    u8 slots[52]
    int count
    u8 filling[SLOTS]


cdef int run(Race* race, Player player) except -1 nogil:
    """Roll out until one plan is left, the trials or the effort are used up, or a limit is met."""
    cdef u64 began = player.budget.meter.states
    cdef float scores[MAX_RUNNERS]
    cdef int i, trial = 0, left = race.size
    cdef Dealer dealer
    cdef Choice* choices = <Choice*>calloc(CHOICES, sizeof(Choice))
    if choices == NULL:
        raise MemoryError
    gather(&dealer, &player.board, &race.runners[0].game)
    while trial < (race.most if left > 1 else race.least) and player.budget.meter.states - began < race.effort:
        deal(&dealer, trial, &race.random)
        for i in range(race.size):
            if not race.runners[i].dropped:
                scores[i] = roll_out(player, &race.runners[i], dealer.filling, race.horizon, choices)
        if tick(&player.budget.meter):  # a limit may have cut a roll-out short
            break
        trial += 1
        record(race, scores)
        if trial >= FIRST_TRIALS:
            left -= drop_stragglers(race)
    free(choices)
    return 0


cdef void gather(Dealer* dealer, const Board* board, const Game* game) noexcept nogil:
    """List the unseen cards and their slots, which are the same at the end of every plan."""
    cdef u64 cards = game.unseen
    cdef int i, pile, depth
    dealer.count = 0
    for i in range(MAX_STOCK):
        if game.hidden & bit(i):
            dealer.slots[dealer.count] = i
            dealer.count += 1
    for pile in range(PILES):
        for depth in range(PILES):
            if board.piles[pile][depth] == UNSEEN:
                dealer.slots[dealer.count] = slot_of(pile, depth)
                dealer.count += 1
    for i in range(dealer.count):
        dealer.cards[i] = lowest(cards)
        cards &= cards - 1


cdef inline void deal(Dealer* dealer, int trial, u64* random) noexcept nogil:
    """Each shuffle is dealt in all its rotations, so that every slot gets every card equally often."""
    cdef int i, other, turn = trial % dealer.count
    if not turn:
        for i in range(1, dealer.count):
            other = below(random, i + 1)
            dealer.cards[i], dealer.cards[other] = dealer.cards[other], dealer.cards[i]
    for i in range(dealer.count):
        dealer.filling[dealer.slots[i]] = dealer.cards[(i + turn) % dealer.count]


cdef inline float roll_out(
    Player player, const Runner* runner, const u8* filling, int horizon, Choice* choices
) noexcept nogil:
    """The value of where the quick player gets to, or how its game ends. A search that is cut off ends no game."""
    cdef Game game = runner.game
    cdef u32 stock_was_hidden = game.hidden  # then a `Game` doesn't say in what order the stock has come
    cdef Choice* choice
    cdef float value = runner.prior
    while game.due and horizon:
        horizon -= 1
        show_all(&player.board, &game, filling)
        choice = &choices[mix(game.state.held ^ mix(game.state.free ^ mix(game.state.locked))) % CHOICES]
        if stock_was_hidden or memcmp(&choice.before, &game, sizeof(Game)):
            choice.before = choice.after = game
            choice.value = player.advance(&choice.after, BREADTH, PATIENCE)
        game, value = choice.after, value if choice.value == UNFINISHED else choice.value
    return value


cdef inline double standing(const Runner* runner) noexcept nogil:
    return (runner.total + PRIOR_TRIALS * runner.prior) / (runner.trials + PRIOR_TRIALS)


cdef inline void record(Race* race, const float* scores) noexcept nogil:
    cdef Runner* runner
    cdef int i, j
    for i in range(race.size):
        runner = &race.runners[i]
        if not runner.dropped:
            runner.trials += 1
            runner.total += scores[i]
            for j in range(race.size):
                runner.products[j] += 0 if race.runners[j].dropped else <double>scores[i] * scores[j]
    for i in range(race.size):
        if not race.runners[i].dropped and standing(&race.runners[i]) > standing(&race.runners[race.leader]):
            race.leader = i
    for i in range(race.size):
        if not race.runners[i].dropped:
            race.runners[i].behind = standing(&race.runners[race.leader]) - standing(&race.runners[i])


cdef inline int drop_stragglers(Race* race) noexcept nogil:
    """Drop the plans that can't be much better than the leader, judged filling by filling. Returns how many."""
    cdef const Runner* leader = &race.runners[race.leader]
    cdef Runner* runner
    cdef double squares, error
    cdef int i, count = 0
    for i in range(race.size):
        runner = &race.runners[i]
        if i != race.leader and not runner.dropped:
            squares = leader.products[race.leader] - 2 * leader.products[i] + runner.products[i]
            error = sqrt(max(squares, 0) / leader.trials / (leader.trials + PRIOR_TRIALS))
            runner.dropped = runner.behind + TRIFLE > race.doubt * error
            count += runner.dropped
    return count
