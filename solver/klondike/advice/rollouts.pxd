# Races plans against each other: the quick player goes on from each, on the same fillings, without seeing them.

from libc.math cimport sqrt
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp

from solver.kernel.bits cimport bit, lowest, u8, u32, u64
from solver.kernel.meter cimport tick
from solver.kernel.rng cimport below, mix
from solver.klondike.advice.game cimport FILLING, BlindGame, show_all
from solver.klondike.advice.player cimport BREADTH, PATIENCE, Player, advance, chance_of
from solver.klondike.referee.spread cimport MAX_STOCK

cdef enum:
    MAX_RUNNERS = 17  # the best eight, the seven piles, a look, and the exact search's own or an ending


cdef struct Runner:
    BlindGame game      # where its plan ends
    double prior   # what the value says of that
    double total   # of its roll-outs' scores
    double products[MAX_RUNNERS]  # of those and each runner's on the same fillings, summed
    double wins    # the total of their chances, which are the scores unless the game is for cards
    double wins_squared
    double behind  # the leader's lead when it was dropped
    int trials
    bint dropped


cdef struct Race:
    Runner runners[MAX_RUNNERS]
    int size
    int leader
    int horizon   # how many more plans a roll-out plays
    int least     # trials for the leader, even if it is alone
    int most
    double doubt  # a plan is dropped when it is this many standard errors behind
    double trifle  # less this, as a smaller gain is not worth the trials
    u64 effort    # in states
    u64 random


cdef enum:
    PRIOR_TRIALS = 24  # the value's word on a plan counts as this many roll-outs
    FIRST_TRIALS = 12  # no plan is dropped sooner
    CHOICES = 4096


cdef struct Choice:
    # What the quick player did, as roll-outs often meet the same game
    BlindGame before
    BlindGame after
    float value


cdef struct Dealer:
    u8 cards[52]
    u8 places[52]  # of the filling
    int count
    u8 filling[FILLING]


cdef inline bint run(Race* race, Player* player) noexcept nogil:
    """Roll out until one plan is left, the trials or the effort are used up, or a limit is met.

    False means that there is no memory.
    """
    cdef u64 began = player.meter.states
    cdef float scores[MAX_RUNNERS]
    cdef float chances[MAX_RUNNERS]
    cdef BlindGame game
    cdef int i, trial = 0, left = race.size
    cdef Dealer dealer
    cdef Choice* choices = <Choice*>calloc(CHOICES, sizeof(Choice))
    if choices == NULL:
        return False
    gather(&dealer, &race.runners[0].game)
    while trial < (race.most if left > 1 else race.least) and player.meter.states - began < race.effort:
        deal(&dealer, trial, &race.random)
        for i in range(race.size):
            if not race.runners[i].dropped:
                game = race.runners[i].game
                scores[i] = roll_out(player, &game, race.runners[i].prior, dealer.filling, race.horizon, choices)
                chances[i] = chance_of(player, &game, scores[i])
        if tick(player.meter):  # a limit may have cut a roll-out short
            break
        trial += 1
        record(race, scores, chances)
        if trial >= FIRST_TRIALS:
            left -= drop_stragglers(race)
    free(choices)
    return True


cdef inline void gather(Dealer* dealer, const BlindGame* game) noexcept nogil:
    """List the unseen cards and their places, which are the same at the end of every plan."""
    cdef u64 cards = game.unseen
    cdef int place = 0
    dealer.count = 0
    while cards:
        if place >= MAX_STOCK or game.hidden & bit(place):
            dealer.cards[dealer.count], dealer.places[dealer.count] = lowest(cards), place
            dealer.count += 1
            cards &= cards - 1
        place += 1


cdef inline void deal(Dealer* dealer, int trial, u64* random) noexcept nogil:
    """Each shuffle is dealt in all its rotations, so that every place gets every card equally often."""
    cdef int i, other, turn = trial % dealer.count
    if not turn:
        for i in range(1, dealer.count):
            other = below(random, i + 1)
            dealer.cards[i], dealer.cards[other] = dealer.cards[other], dealer.cards[i]
    for i in range(dealer.count):
        dealer.filling[dealer.places[i]] = dealer.cards[(i + turn) % dealer.count]


cdef inline float roll_out(
    Player* player, BlindGame* game, float value, const u8* filling, int horizon, Choice* choices
) noexcept nogil:
    """Let the quick player go on from a game of this `value`, and return the value of where it gets to."""
    cdef u32 stock_was_hidden = game.hidden  # then a `BlindGame` doesn't say in what order the stock has come
    cdef Choice* choice
    while game.due and horizon:
        horizon -= 1
        show_all(&player.board, game, filling)
        choice = &choices[mix(game.state.held ^ mix(game.state.free ^ mix(game.state.locked))) % CHOICES]
        if stock_was_hidden or memcmp(&choice.before, game, sizeof(BlindGame)):
            choice.before = choice.after = game[0]
            choice.value = advance(player, &choice.after, BREADTH, PATIENCE)
        game[0], value = choice.after, choice.value
    return value


cdef inline double standing(const Runner* runner) noexcept nogil:
    return (runner.total + PRIOR_TRIALS * runner.prior) / (runner.trials + PRIOR_TRIALS)


cdef inline void record(Race* race, const float* scores, const float* chances) noexcept nogil:
    cdef Runner* runner
    cdef int i, j
    for i in range(race.size):
        runner = &race.runners[i]
        if not runner.dropped:
            runner.trials += 1
            runner.total += scores[i]
            runner.wins += chances[i]
            runner.wins_squared += chances[i] * chances[i]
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
            runner.dropped = runner.behind + race.trifle > race.doubt * error
            count += runner.dropped
    return count
