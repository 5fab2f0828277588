"""Two simple players that check the levels: `solve play pool.txt --player benchmarks.simple_players:textbook`.

They share nothing with the model player that sets the levels. They use no luck, remember no card, never split a run and
never take a card down from a foundation.
"""

import solver
from solver.klondike import DRAW, REDEAL

MOST_TURNS = 50  # of the stock with no card moved, which is two passes at draw 1


def hasty(position):
    """It sends up whatever can go up. Failing that, it makes the first move that it sees."""
    return _until_a_card_shows(position, lambda _position, move: move.target == "F")


def textbook(position):
    """It follows the usual tips: aces and twos first, then face-down cards from the largest pile, then the waste."""

    def priority(position, move):
        if move.target == "F" and move.card.rank <= 2:
            return 20
        if move.source == "W":
            return 3 if move.target == "F" else 4
        down, up = position.piles[int(move.source) - 1]
        return 10 + len(down) if down and move.card == up[0] else 2 if move.target == "F" else 5

    return _until_a_card_shows(position, priority)


def _until_a_card_shows(position, priority):
    moves, turns = [], 0
    while turns < MOST_TURNS and (useful := [move for move in position.legal_moves() if _is_useful(position, move)]):
        move = max(useful, key=lambda move: priority(position, move) if move.card else -1)
        moves.append(move)
        if solver.UNSEEN in position.shown_by(move):
            return moves
        position, turns = position.play(move), (turns + 1) * (move in (DRAW, REDEAL))
    return moves[: len(moves) - turns]


def _is_useful(position, move):
    if move.card is None or move.source == "W" or move.target == "F":
        return True
    if move.source == "F":
        return False
    down, up = position.piles[int(move.source) - 1]
    return move.card == up[0] and (bool(down) or move.card.rank < 13)
