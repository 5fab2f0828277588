"""The rules of Klondike, in plain Python and compiled. The searches are checked against them."""
