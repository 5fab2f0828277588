"""The review of a game of Klondike: each position, the move that lost it, and the chance over its course."""

import time
from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from operator import itemgetter

from ... import api
from ...cards import DECK, Card
from ...errors import DealError, Undecided
from ...klondike import UNDO, Move, Position, describe_move
from ...klondike.analysis.findings import Review, when
from ...plain import plain
from ..placing import lay_out, with_shown
from .advice import Plan, losing_cards, plans
from .asking import Body, Progress, limits, reading
from .game import Game
from .plans import step
from .play import money

MAX_REVIEWED = 1000  # moves, as laying out their tables is no part of a search and its limits
SLICE_SECONDS = 0.5  # of work on the chances, after which those found so far are sent


def frames(body: Body, progress: Progress) -> Body:
    """The table after each move. If every card is known, also what is proved about where the game was lost.

    That may rest on cards that the player hasn't seen. With `isBlind` it is then left out, and the reply `isSecret`.
    """
    game = _read(body)
    deal, review = game.positions[0], Review(())
    is_secret = bool(body.get("isBlind") and not deal.unseen and game.seen.unseen)
    is_proved = not deal.unseen and not is_secret
    if is_proved:
        review = api.analyze(deal, played=game.moves, quick=True, **limits(progress)).review or review
    lost, wins = review.first_lost, review.winning_moves if review.fatal_move else None

    def frame(count: int) -> Body:
        move, is_lost = game.moves[count - 1] if count else None, review.winnable_after(count) is False
        return {
            "scene": lay_out(game.seen_then(count)).to_dict(),
            "number": str(count or ""),
            "words": describe_move(game.positions[count - 1], move) if move else "The start",
            "card": plain(move.card) if move else None,
            "state": "fatal" if review.fatal_move and count == lost else "lost" if is_lost else "",
            "note": "",
        }

    reply: Body = {"frames": list(map(frame, range(len(game.positions)))), "core": [], "loss": None, "win": None}
    if lost is not None:
        reply |= losing_cards(game.positions[lost], progress, f"After move {lost}: " * bool(review.fatal_move))
        core = tuple(map(Card.parse, reply["core"]))
        shown = game.seen_then(lost - bool(review.fatal_move), core)  # as every mistake is, from before it was made
        reply["loss"] = {"at": lost, "scene": with_shown(lay_out(shown), core).to_dict()}
    if lost and wins:
        reply["win"] = {"at": lost - 1, "moves": plain(wins)}
        reply["frames"][lost]["better"] = _first_step(game.positions[lost - 1], wins)
    marks = (1, 0.5, 0)  # on the graph of the outlooks' shares, from the top down
    reply["scale"] = [money(mark * len(DECK)) if game.goal == "cards" else f"{mark:.0%}" for mark in marks]
    return reply | {"verdict": _verdict(game, review) if is_proved else "", "isSecret": is_secret}


def chances(body: Body, progress: Progress) -> Body:
    """The outlook that the table gave in some positions, from that after `start` moves on.

    A point whose next move wasn't advised has the first step of the advice, `instead`, that move's `cost`, and the
    figure that it `left`. A move answers for the chance until the cards that it shows are seen, and luck for what they
    then do to it.
    """
    game = _read(body)
    with reading():
        count = max(int(body["start"]), 0)

    @cache
    def advised(position: Position, is_quick: bool = False) -> list[Plan]:
        try:
            return plans(position, game.goal, is_quick, progress, top_only=game.is_top_only)
        except Undecided:
            return []

    def followed(plan: Plan) -> int:
        return len(list(takewhile(bool, map(Move.__eq__, plan[0], game.moves[count:]))))

    points: list[Body] = []
    deadline = time.monotonic() + SLICE_SECONDS
    while count < len(game.positions) and time.monotonic() < deadline:
        position = game.seen_then(count)
        found = advised(position)
        if not found:
            points, count = [*points, {"outlook": None}], count + 1
            continue
        # The table keeps a plan, and its outlook, while it is followed. It may have been the quick answer's.
        (moves, outlook), *_ = found
        length = followed(found[0]) or max(map(followed, advised(position, True)[:1]), default=0)
        points, count = points + [{"outlook": outlook}] * length, count + length
        if length and (length >= len(moves) or moves[:length] != tuple(game.moves[count - length : count])):
            continue
        point: Body = {"outlook": outlook}
        if count < len(game.moves) and moves:
            before = game.seen_then(count)
            after = before.play(game.moves[count])
            point["instead"] = _first_step(before, moves[length:])
            # Two estimates differ by chance too, so a move has the benefit of the doubt.
            rivals = [plan for plan in found if not length and followed(plan)]
            kept = max((each for _, each in advised(after)[:1] + rivals), key=itemgetter("share"), default=outlook)
            point |= {"cost": outlook["share"] - kept["share"], "left": kept["figure"]}
        points, count = [*points, point], count + 1
    return {"points": points}


def _first_step(position: Position, moves: Sequence[Move]) -> Body:
    """The first of `moves`, or all the draws that they start with. Its words give no card away."""
    return step(position, list(takewhile(moves[0].__eq__, moves)), ())


def _read(body: Body) -> Game:
    with reading():
        data = body["game"]
    game = Game.read(data)
    if UNDO in game.moves:
        raise DealError("a review is of the moves that stand, without those that were taken back")
    if len(game.moves) > MAX_REVIEWED:
        raise DealError(f"the table reviews games of at most {MAX_REVIEWED:,} moves")
    return game


def _verdict(game: Game, review: Review) -> str:
    if game.positions[-1].is_won:
        return "You won this game."
    if review.fatal_move:
        return f"With every card known, it could be won until move {review.first_lost}."
    if review.first_lost == 0:
        return "This game was lost from the start, so no move is to blame."
    if review.last_winnable == len(game.moves):
        return "With every card known, this game can still be won."
    found = [f"It could still be won {when(review.last_winnable)}."] if review.last_winnable is not None else []
    found += [f"It was lost by move {review.first_lost}."] if review.first_lost else []
    return " ".join(["Time ran out before it was decided whether a move lost this game.", *found])
