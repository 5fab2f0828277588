"""What `analyze` returns."""

from .api import analyze
from .klondike.analysis.findings import MARK_WORDS, Analysis, Cost, Mark, Review

__all__ = ["MARK_WORDS", "Analysis", "Cost", "Mark", "Review", "analyze"]
