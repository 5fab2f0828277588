"""Klondike: the plain rules (the referee), and the searches that it checks."""

from .proofs.proof import Proof
from .referee.moves import DRAW, REDEAL, UNDO, Move
from .referee.position import Pile, Position
from .referee.rules import Rules
from .words.listing import describe_move, describe_moves

__all__ = ["DRAW", "REDEAL", "UNDO", "Move", "Pile", "Position", "Proof", "Rules", "describe_move", "describe_moves"]
