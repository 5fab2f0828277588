"""The review of a game of Klondike: each position, the move that lost it, and the chance over its course."""

import time
from functools import cache
from itertools import takewhile

from ... import api
from ...errors import DealError, Undecided
from ...klondike import Move, Position, describe_move
from ...klondike.analysis.findings import Review, when
from ...plain import plain
from ..placing import lay_out
from ..words import in_faces
from .advice import Plan, losing_cards, plans
from .asking import Body, Progress, limits, reading
from .game import Game
from .plans import step

MAX_REVIEWED = 1000  # moves, as laying out their tables is no part of a search and its limits
SLICE_SECONDS = 0.5  # of work on the chances, after which those found so far are sent


def frames(body: Body, progress: Progress) -> Body:
    """The table after each move. If every card is known, also what is proved about where the game was lost."""
    game = _read(body)
    deal, review = game.positions[0], Review(())
    if not deal.unseen:
        review = api.analyze(deal, played=game.moves, quick=True, **limits(progress)).review or review
    lost = review.first_lost
    core = () if lost is None else losing_cards(game.positions[lost], progress)

    def frame(count: int) -> Body:
        move, is_lost = game.moves[count - 1] if count else None, review.winnable_after(count) is False
        return {
            "scene": lay_out(game.seen_then(count, core if is_lost else ())).to_dict(),
            "number": str(count or ""),
            "words": describe_move(game.positions[count - 1], move) if move else "The start",
            "state": "fatal" if review.fatal_move and count == lost else "lost" if is_lost else "",
            "note": "",
        }

    can_win = review.winning_moves and review.fatal_move
    return {
        "frames": list(map(frame, range(len(game.positions)))),
        "verdict": "" if deal.unseen else _verdict(game, review),
        "core": plain(core),
        "win": {"at": review.last_winnable, "moves": plain(review.winning_moves)} if can_win else None,
    }


def chances(body: Body, progress: Progress) -> Body:
    """The outlook that the table gave in some positions, from that after `start` moves on.

    A point whose next move wasn't advised has the first step of the advice, `instead`, and that move's `cost`. A move
    answers for the chance until the cards that it shows are seen, and luck for what they then do to it.
    """
    game = _read(body)
    with reading():
        count = max(int(body["start"]), 0)

    @cache
    def advised(position: Position, is_quick: bool = False) -> list[Plan]:
        try:
            return plans(position, game.goal, is_quick, progress)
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
            point["instead"] = step(before, moves[length : length + 1], ())["words"]
            # Two estimates differ by chance too, so a move has the benefit of the doubt.
            rivals = [plan for plan in found if not length and followed(plan)]
            kept = max((each["share"] for _, each in advised(after)[:1] + rivals), default=outlook["share"])
            point["cost"] = outlook["share"] - kept
        points, count = [*points, point], count + 1
    return {"points": points}


def _read(body: Body) -> Game:
    with reading():
        data = body["game"]
    game = Game.read(data)
    if len(game.moves) > MAX_REVIEWED:
        raise DealError(f"the table reviews games of at most {MAX_REVIEWED:,} moves")
    return game


def _verdict(game: Game, review: Review) -> str:
    if game.positions[-1].is_won:
        return "You won this game."
    if review.fatal_move:
        return in_faces(f"With every card known: move {review.first_lost}, {review.fatal_move}, lost the game.")
    if review.first_lost == 0:
        return "This game was lost from the start, so no move is to blame."
    if review.last_winnable == len(game.moves):
        return "With every card known, this game can still be won."
    found = [f"It could still be won {when(review.last_winnable)}."] if review.last_winnable is not None else []
    found += [f"It was lost by move {review.first_lost}."] if review.first_lost else []
    return " ".join(["Time ran out before it was decided whether a move lost this game.", *found])
