"""Weights of the move order, written by benchmarks/fit_weights.py. ordering.pxd explains them."""

# fmt: off
FAMILIES = ("one", "three", "one-limited", "three-limited")
_TABLE = {
    "pile_up":        (  300,  278,  311,  300),
    "pile_across":    (  241,  173,  224,  340),
    "depth":          (   67,   55,   45,   34),
    "low_buried":     (   75,   73,   25,   97),
    "blocker":        (   70,   25,  -22,   23),
    "turns_ready":    (  163,  205,  158,  118),
    "turns_fitting":  (   47,  114,  170,   88),
    "turns_wanted":   (  173,   74,  247,   97),
    "pile_steals":    ( -114,   18, -136,   18),
    "stock_up":       (  200,  138,  173,  220),
    "up_rank":        (   -1,   -9,  -29,  -34),
    "up_safe":        (   12,   88,   -9,   48),
    "up_frees":       (    1,  139,  109,   -4),
    "stock_across":   ( -108, -291,  -56,    4),
    "across_rank":    (    4,   20,    6,    6),
    "wanted":         (  311,  412,  234,  158),
    "wanted_next":    (   76,  125,   53,  123),
    "steals":         (  -33, -105,    6,   45),
    "steals_blocker": ( -125,  -83,    2,  -90),
    "pins":           (  -93, -136,   -4, -283),
    "earlier":        (   16,  -13,  -23,   -6),
    "later":          (  -22,  -43,  -21,   -6),
    "skipped":        (  -11,  -22,  -41,  -40),
    "top_of_waste":   (  180,   58,  183,  153),
    "last_card":      (  127,  151,   91,  -24),
    "redeal":         ( -352, -317, -482, -642),
    "playable_after": (   28,   65,   89,   69),
    "useful_after":   (   48,  100,   28,   49),
    "lift":           (   -9,   38,  235,   46),
    "fetched":        (  -73, -108, -153, -195),
    "fetched_steals": ( -205, -155, -230, -138),
}
# fmt: on

WEIGHTS = {family: {name: row[i] for name, row in _TABLE.items()} for i, family in enumerate(FAMILIES)}
