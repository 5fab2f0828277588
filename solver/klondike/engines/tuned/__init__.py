"""The compiled search for a verdict. docs/inside/search.md explains it, and argues that it is exact."""
