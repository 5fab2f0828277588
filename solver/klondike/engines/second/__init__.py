"""The second engine. It plays every way to build and to fill an empty pile, and is written to be read."""
