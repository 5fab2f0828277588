"""Positions and games as HTML."""

from .web.pages import analysis_page, solution_page
from .web.table import draw_position

__all__ = ["analysis_page", "draw_position", "solution_page"]
