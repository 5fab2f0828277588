"""Deals games to the model player. The face-down cards stay here: the player is shown only a `View`."""

from libc.string cimport memcpy, memset

from solver.kernel.bits cimport bit, popcount, u64
from solver.kernel.limits cimport Budget, tick
from solver.kernel.rng cimport below, mix
from solver.klondike.analysis.choice cimport Choice, Mind, View, choose
from solver.klondike.referee.spread cimport (
    NO_CARD, NOWHERE, PILES, STOCK, WASTE, Move, Spread, is_won, load_known, move_cards, named, top_of, turn_stock,
)

cdef enum:
    WHIM = 32
    TRIALS = 200
    # The same player when it may take moves back
    BOLD_WHIM = 256
    UNDO_GAMES = 8
    TRIES = 100          # in each of those games
    LONGEST_LINE = 1024  # choices
    MOST_LEFT = 45       # cards: 21 face down, and 24 in the stock


cdef struct Attempt:
    Spread spread
    View view
    Mind mind


def count_wins(
    position, u64 trials, u64 seed, Budget budget not None, u64 free=0, u64 most_won=~0ULL, u64 most_lost=~0ULL
):
    """The games won and the games played. Each after the first `free` counts as a state, so a limit can end them.

    They also end once more than `most_won` have been won, or more than `most_lost` lost.
    """
    cdef Attempt start
    cdef u64 wins = 0, played = 0
    set_up(&start, position)
    with nogil:
        while played < trials and (played < free or not tick(&budget.meter)):
            wins += plays_to_a_win(start, luck_for(seed, played))
            played += 1
            if wins > most_won or played - wins > most_lost:
                break
    budget.check()
    return wins, played


def score(position, u64 wins, u64 trials, u64 seed):
    """The difficulty of a position from which the model player has won so many games."""
    cdef Attempt start
    cdef double found
    set_up(&start, position)
    with nogil:
        found = score_of(&start, wins, trials, seed)
    return found


def play_game(position, u64 seed, u64 trial):
    """The moves of one of the games that `count_wins` plays, numbered from 0."""
    cdef Attempt game
    cdef Choice choice
    cdef u64 luck = luck_for(seed, trial)
    set_up(&game, position)
    played = []
    while decide(&game, &luck, &choice):
        if choice.setup.source != NOWHERE:
            played.append(named(choice.setup))
        is_redeal = choice.move.source == STOCK and game.spread.drawn == game.spread.talon_size
        played.append(named(Move(NO_CARD, WASTE, STOCK) if is_redeal else choice.move))
        carry_out(&game, choice)
    return tuple(played)


cdef inline u64 luck_for(u64 seed, u64 trial) noexcept nogil:
    return mix(mix(seed) + trial)


cdef double score_of(const Attempt* start, u64 wins, u64 trials, u64 seed) noexcept nogil:
    """The share of games lost. If that is all of them, the last counts for less, the further Undo gets the player."""
    cdef int game, behind = 0, worst = UNDO_GAMES * (MOST_LEFT + 1) * TRIES
    cdef double parts = 1000.0 * max(trials, <u64>TRIALS)
    if wins:
        return <double>(trials - wins) / trials
    for game in range(UNDO_GAMES):
        behind += shortfall_with_undo(start, luck_for(~seed, game))
    return (parts - 1000 * (worst - behind) // worst) / parts


cdef int shortfall_with_undo(const Attempt* start, u64 luck) noexcept nogil:
    """Go back again and again to some point of the best line so far, and play on from there more boldly.

    The result is the number of tries made, and if none has won, TRIES more for each card that is still out of play.
    """
    cdef Choice best[LONGEST_LINE]
    cdef Choice line[LONGEST_LINE]
    cdef Attempt game
    cdef int tries, i, length, left, best_length = 0, fewest_left = MOST_LEFT
    for tries in range(1, TRIES + 1):
        game, length = start[0], below(&luck, best_length + 1)
        game.mind.whim = BOLD_WHIM
        for i in range(length):
            line[i] = best[i]
            carry_out(&game, line[i])
        while length < LONGEST_LINE and decide(&game, &luck, &line[length]):
            carry_out(&game, line[length])
            length += 1
        if is_won(&game.spread):
            return tries
        left = game.spread.talon_size
        for i in range(PILES):
            left += game.spread.hidden[i]
        if left <= fewest_left:
            fewest_left, best_length = left, length
            memcpy(best, line, length * sizeof(Choice))
    return (fewest_left + 1) * TRIES


cdef bint plays_to_a_win(Attempt game, u64 luck) noexcept nogil:
    cdef Choice choice
    while decide(&game, &luck, &choice):
        carry_out(&game, choice)
    return is_won(&game.spread)


cdef inline bint decide(Attempt* game, u64* luck, Choice* choice) noexcept nogil:
    """Show the player the stock and take its choice. False if it has no more to play."""
    cdef const Spread* spread = &game.spread
    game.view.waste_top = spread.talon[spread.drawn - 1] if spread.drawn else NO_CARD
    game.view.may_turn = spread.drawn < spread.talon_size or (spread.talon_size > 0 and spread.redeals != 0)
    game.view.redeals_left = spread.redeals
    choice[0] = choose(&game.mind, &game.view, luck)
    return choice.move.source != NOWHERE


cdef inline void carry_out(Attempt* game, Choice choice) noexcept nogil:
    if choice.setup.source != NOWHERE:
        move(game, choice.setup)
    if choice.move.source != STOCK:
        move(game, choice.move)
        game.view.idle_redeals, game.mind.is_fresh = 0, False
    else:
        game.view.idle_redeals += game.spread.drawn == game.spread.talon_size
        turn_stock(&game.spread)


cdef void move(Attempt* game, Move move) noexcept nogil:
    """Move cards, and show the player what has changed."""
    cdef View* view = &game.view
    cdef u64 moved = view.runs[move.source] & (2 * bit(move.card) - 1) if move.source < PILES else bit(move.card)
    move_cards(&game.spread, move, popcount(moved))
    memcpy(view.height, game.spread.heights, 4)
    if move.target < PILES:
        view.runs[move.target] |= moved
    if move.source < PILES:
        view.runs[move.source] ^= moved
        if game.spread.hidden[move.source] < view.hidden[move.source]:
            view.hidden[move.source] -= 1
            view.runs[move.source] = bit(top_of(&game.spread, move.source))


cdef int set_up(Attempt* game, position) except -1:
    cdef const Spread* spread = &game.spread
    cdef int pile, i
    memset(game, 0, sizeof(Attempt))
    game.mind.whim = WHIM
    load_known(&game.spread, position)
    position.rules.require_standard("a difficulty")
    for pile in range(spread.pile_count):
        for i in range(spread.hidden[pile], spread.sizes[pile]):
            game.view.runs[pile] |= bit(spread.piles[pile][i])
    memcpy(game.view.hidden, spread.hidden, PILES)
    memcpy(game.view.height, spread.heights, 4)
    game.view.piles, game.view.ranks, game.view.worry_back = spread.pile_count, spread.ranks, spread.worry_back
    return 0
