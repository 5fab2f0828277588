"""Text to positions and back. docs/formats.md describes every format."""

from .deal import Deal
from .sources import READABLE, DealLike, only, read, read_text, scan
from .writing import WRITABLE, write

__all__ = ["READABLE", "WRITABLE", "Deal", "DealLike", "only", "read", "read_text", "scan", "write"]
