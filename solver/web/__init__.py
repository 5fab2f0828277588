"""Positions and games as HTML."""

from .stories import analysis_page, solution_page
from .table import draw_position

__all__ = ["analysis_page", "draw_position", "solution_page"]
