"""Positions and games as HTML. `solver.page` has the public names."""
