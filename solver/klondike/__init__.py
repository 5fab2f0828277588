"""Klondike: the plain rules (the referee), and the searches that it checks."""

from .listing import describe_move, describe_moves
from .moves import DRAW, REDEAL, Move
from .position import Pile, Position
from .rules import Rules

__all__ = ["DRAW", "REDEAL", "Move", "Pile", "Position", "Rules", "describe_move", "describe_moves"]
