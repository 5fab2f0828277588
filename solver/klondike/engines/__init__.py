"""The two searches that give verdicts, and what they share."""
