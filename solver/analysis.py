"""Analysis of Klondike positions and games."""

from .klondike.analysis import MARK_WORDS, Analysis, Mark, Review, analyze

__all__ = ["MARK_WORDS", "Analysis", "Mark", "Review", "analyze"]
