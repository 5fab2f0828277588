"""Positions and games as HTML."""

from .web import analysis_page, draw_position, solution_page

__all__ = ["analysis_page", "draw_position", "solution_page"]
