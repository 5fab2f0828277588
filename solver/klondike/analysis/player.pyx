"""Deals games to the model player. The face-down cards stay here: the player is shown only a `View`."""

from libc.string cimport memcpy, memmove, memset

from solver.klondike.analysis.choice cimport (
    FOUNDATION, MAX_PILES, NO_CARD, NOWHERE, STOCK, WASTE, Choice, Mind, Transfer, View, choose, rank_of,
    suit_of,
)
from solver.kernel.bits cimport bit, u8, u64
from solver.kernel.limits cimport Budget, tick
from solver.kernel.rng cimport mix
from solver.klondike.replay cimport store

from solver.cards import CODES, DECK, UNSEEN
from solver.errors import DealError
from solver.klondike import DRAW, REDEAL, Move, Position, moves

__all__ = ["count_wins", "play_game"]

cdef enum:
    MAX_HIDDEN = 6
    MAX_TALON = 24


cdef struct Game:
    View view
    Mind mind
    u8 down[MAX_PILES][MAX_HIDDEN]
    u8 talon[MAX_TALON]  # the waste and then the stock, in drawing order
    int size, turned     # the cards in the talon, and how many of them are the waste
    int draw


def count_wins(
    position, u64 trials, u64 seed, Budget budget not None, u64 free=0, u64 most_won=~0ULL, u64 most_lost=~0ULL
):
    """The games won and the games played. Each after the first `free` counts as a state, so a limit can end them.

    They also end once more than `most_won` have been won, or more than `most_lost` lost.
    """
    cdef Game start
    cdef u64 wins = 0, played = 0
    set_up(&start, position)
    with nogil:
        while played < trials and (played < free or not tick(&budget.meter)):
            wins += is_won(start, luck_for(seed, played))
            played += 1
            if wins > most_won or played - wins > most_lost:
                break
    budget.check()
    return wins, played


def play_game(position, u64 seed, u64 trial):
    """The moves of one of the games that `count_wins` plays, numbered from 0."""
    cdef Game game
    cdef Choice choice
    cdef u64 luck = luck_for(seed, trial)
    set_up(&game, position)
    played = []
    while decide(&game, &luck, &choice):
        if choice.setup.source != NOWHERE:
            played.append(as_move(&game, choice.setup))
        played.append(as_move(&game, choice.move))
        carry_out(&game, choice)
    return tuple(played)


cdef inline u64 luck_for(u64 seed, u64 trial) noexcept nogil:
    return mix(mix(seed) + trial)


cdef bint is_won(Game game, u64 luck) noexcept nogil:
    cdef Choice choice
    cdef u8* height = game.view.height
    while decide(&game, &luck, &choice):
        carry_out(&game, choice)
    return height[0] + height[1] + height[2] + height[3] == 4 * game.view.ranks


cdef inline bint decide(Game* game, u64* luck, Choice* choice) noexcept nogil:
    """Show the player the table and take its choice. False if it has no more to play."""
    game.view.waste_top = game.talon[game.turned - 1] if game.turned else NO_CARD
    game.view.may_turn = game.turned < game.size or (game.size > 0 and game.view.redeals_left != 0)
    choice[0] = choose(&game.mind, &game.view, luck)
    return choice.move.source != NOWHERE


cdef inline void carry_out(Game* game, Choice choice) noexcept nogil:
    if choice.setup.source != NOWHERE:
        move_cards(game, choice.setup)
    if choice.move.source != STOCK:
        move_cards(game, choice.move)
        game.view.idle_redeals = 0
        game.mind.is_fresh = False
    elif game.turned < game.size:
        game.turned = min(game.turned + game.draw, game.size)
    else:
        game.turned = 0
        game.view.idle_redeals += 1
        if game.view.redeals_left > 0:
            game.view.redeals_left -= 1


cdef void move_cards(Game* game, Transfer transfer) noexcept nogil:
    cdef View* view = &game.view
    cdef const u8* cards = &transfer.card
    cdef u64 moved = bit(transfer.card)
    cdef int count = 1
    if transfer.source == WASTE:
        memmove(game.talon + game.turned - 1, game.talon + game.turned, game.size - game.turned)
        game.turned -= 1
        game.size -= 1
    elif transfer.source == FOUNDATION:
        view.height[suit_of(transfer.card)] -= 1
    else:
        count = rank_of(transfer.card) - rank_of(view.run[transfer.source][view.shown[transfer.source] - 1]) + 1
        view.shown[transfer.source] -= count
        cards = view.run[transfer.source] + view.shown[transfer.source]
        moved = view.runs[transfer.source] & (2 * moved - 1)  # the cards on it are lower
        view.runs[transfer.source] ^= moved

    if transfer.target == FOUNDATION:
        view.height[suit_of(transfer.card)] += 1
    else:
        memcpy(view.run[transfer.target] + view.shown[transfer.target], cards, count)
        view.shown[transfer.target] += count
        view.runs[transfer.target] |= moved

    if transfer.source < MAX_PILES and not view.shown[transfer.source] and view.hidden[transfer.source]:
        view.hidden[transfer.source] -= 1
        view.run[transfer.source][0] = game.down[transfer.source][view.hidden[transfer.source]]
        view.shown[transfer.source], view.runs[transfer.source] = 1, bit(view.run[transfer.source][0])


cdef int set_up(Game* game, position) except -1:
    # A Position has checked that its cards fit the arrays.
    if not isinstance(position, Position):
        raise DealError("difficulty is measured for Klondike only")
    talon = position.waste + position.stock
    if UNSEEN in talon or any([UNSEEN in down + up for down, up in position.piles]):
        raise DealError("difficulty needs every card of the deal: replace each ?? with its card")
    memset(game, 0, sizeof(Game))
    for index, (down, up) in enumerate(position.piles):
        game.view.hidden[index] = store(game.down[index], down)
        game.view.shown[index] = store(game.view.run[index], up)
        game.view.runs[index] = sum([bit(CODES[card]) for card in up])
    game.view.height = position.foundations
    game.view.piles = len(position.piles)
    game.view.ranks = position.ranks
    game.view.worry_back = position.rules.worry_back
    game.size = store(game.talon, talon)
    game.turned = len(position.waste)
    game.draw = position.rules.draw
    passes = position.rules.passes
    game.view.redeals_left = -1 if passes is None else passes - 1 - position.redeals_used
    return 0


cdef object as_move(const Game* game, Transfer transfer):
    if transfer.source == STOCK:
        return DRAW if game.turned < game.size else REDEAL
    places = (*moves.PILES, moves.WASTE, moves.FOUNDATION)
    return Move(DECK[transfer.card], places[transfer.source], places[transfer.target])
