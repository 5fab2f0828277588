"""What to play when some cards are unseen. docs/inside/advice.md has the arguments."""
