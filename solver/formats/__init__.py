"""Reading deals, and writing positions as text. A deal goes one way through these modules:

1. `sources` turns a name, such as a file's, into a text. `arguments` does the same for a Python value.
2. `streams` opens and decodes that text.
3. `lines` says what kind of line each is, and `reader` gathers the lines of one deal.
4. `catalog` picks the format, whose parser gives the cards as a `Parsed`.
5. `dealing` adds the rules from the options and the `header` lines, which makes a `Deal`.
"""

from .arguments import DealLike, only, read
from .catalog import READABLE, WRITABLE, write
from .sources import scan
from .streams import read_text

__all__ = ["READABLE", "WRITABLE", "DealLike", "only", "read", "read_text", "scan", "write"]
