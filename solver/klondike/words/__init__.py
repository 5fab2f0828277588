"""Klondike's moves and results as text, written and read."""
