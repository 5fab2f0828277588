"""Analysis of Klondike positions and games."""

from .analyzing import analyze
from .findings import Analysis, Mark, Review
from .wording import MARK_WORDS

__all__ = ["MARK_WORDS", "Analysis", "Mark", "Review", "analyze"]
