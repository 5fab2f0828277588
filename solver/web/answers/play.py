"""What the table shows of a game of Klondike that is under way."""

from ...errors import DealError
from ...klondike import Move, Position
from ...klondike.referee.rules import vegas_score
from ...text import counted
from ..placing import lay_out
from ..words import PLAYER
from .asking import Body, reading
from .game import Game
from .plans import cards_due, described, in_sight, step


def table(data: Body) -> Body:
    game = Game.read(data)
    position, seen = game.positions[game.at], game.seen
    drawn = in_sight(game.positions[game.at - 1], game.moves[game.at - 1], game.is_top_only) if game.at else 1
    due = cards_due(position, drawn)
    plan = None if game.misfits else _begun_plan(game, data.get("plan"))
    view = {
        "scene": lay_out(seen).to_dict(),
        "position": game.for_advice(),
        "deal": seen.to_dict(),
        "text": game.text(),
        "facts": _facts(position, game.goal),
        "isOver": position.is_won,
        "due": due,
        "moves": [] if due else [step(position, [move], game.known) for move in position.legal_moves()],
        "plan": plan,
    }
    kept = data | game.to_dict() | {"plan": plan and data["plan"]}
    return {
        "game": kept,
        "view": view,
        "notice": misfits_notice([PLAYER.format_field(move, "") for move in game.misfits]),
    }


def money(cards: float) -> str:
    """The Vegas score of so many cards on the foundations."""
    score = round(vegas_score(cards))
    return f"{'–' * (score < 0)}${abs(score)}"


def misfits_notice(misfits: list[str]) -> str:
    if not misfits:
        return ""
    left_out = f"no longer fit, and are left out, starting with {misfits[0]}"
    left_out = left_out if misfits[1:] else f"no longer fits, and is left out: {misfits[0]}"
    return f"{counted(len(misfits), 'move')} {left_out}. Undo takes this change back."


def _facts(position: Position, goal: str) -> list[str]:
    left = position.redeals_left
    redeals = [] if left is None else [f"{counted(left, 'redeal')} left" if left else "No redeal left"]
    score = [money(sum(position.foundations))] if goal == "cards" else []
    return [f"Draw {position.rules.draw}", *redeals, *score]


def _begun_plan(game: Game, plan: Body | None) -> Body | None:
    """The plan that the player was given, as long as it fits the game."""
    if not plan:
        return None
    try:
        with reading():
            moves, done = [Move.parse(text) for text in plan["moves"]], int(plan["done"])
        if 0 <= done <= game.at and game.moves[game.at - done : game.at] == moves[:done]:
            return plan | described(game.trail(game.at - done), moves, done, game.known, game.is_top_only)
    except DealError:
        pass
    return None
