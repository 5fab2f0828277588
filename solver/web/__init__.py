"""Positions and games as HTML, and the card table. `solver.page` has the public names."""
