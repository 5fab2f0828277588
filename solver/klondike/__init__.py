"""Klondike: the plain rules (the referee), and the searches that it checks."""

import sys

from .proofs.proof import Proof
from .referee import moves, position, rules
from .referee.moves import DRAW, REDEAL, Move
from .referee.position import Pile, Position
from .referee.rules import Rules
from .words.listing import describe_move, describe_moves

__all__ = ["DRAW", "REDEAL", "Move", "Pile", "Position", "Proof", "Rules", "describe_move", "describe_moves"]

# Pickles of the first releases name these modules.
sys.modules.update({f"{__name__}.moves": moves, f"{__name__}.position": position, f"{__name__}.rules": rules})
