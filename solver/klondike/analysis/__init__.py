"""Analysis of Klondike positions and games: marks, hints, the review of a played game, and difficulty."""
