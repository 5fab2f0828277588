"""Proofs that a game is lost: the prover, and the checker that needs none of it. See docs/inside/proofs.md."""
