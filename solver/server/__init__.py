"""The server behind `solve serve`. It needs the `web` extra, and keeps no state."""

from .app import serve

__all__ = ["serve"]
