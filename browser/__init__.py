"""Builds the solver for browsers and Node: `python -m browser.build`. None of this is in the wheel."""
