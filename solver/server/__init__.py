"""The server behind `solve serve`. It needs the `web` extra, keeps no state, and asks only the public API."""

from .app import serve

__all__ = ["serve"]
