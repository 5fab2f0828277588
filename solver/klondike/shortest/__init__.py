"""Short and shortest solutions. docs/inside/shortest.md has the arguments."""
