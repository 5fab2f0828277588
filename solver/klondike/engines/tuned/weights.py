"""Weights of the move order, written by benchmarks/fit_weights.py. ordering.pxd explains them."""

# fmt: off
FAMILIES = ("one", "three", "many", "one-limited", "three-limited", "one-pass")
_TABLE = {
    "pile_up":        (  188,  182,  290,  625,  232,  274),
    "pile_across":    (  277,  254,  250,  246,  354,  -20),
    "depth":          (  113,   72,   76,   52,   76,   39),
    "low_buried":     (   43,   28,   94,   24,   71,   16),
    "blocker":        (   26,   -4,   10,    2,  -19,   68),
    "turns_ready":    (  265,  302, -226,  341,  181,  449),
    "turns_fitting":  (   64,  116,  138,  115,  144,   71),
    "turns_wanted":   (  152,   86,  145,  187,  115,  163),
    "pile_steals":    (  -90,  -31,  -23,   46,    3,   19),
    "stock_up":       (  210,  171,   24,  257,  154,  180),
    "up_rank":        (   13,  -55,   19,  -38,   -4,   19),
    "up_safe":        (  -96,   91,  187,  -26,   38, -463),
    "up_frees":       ( -140,  267,  202,  200,  -36,   16),
    "stock_across":   ( -158, -169, -272,   68,  202,    9),
    "across_rank":    (   12,   14,   35,    7,   -6,    5),
    "wanted":         (  220,  375,  379,  110,   71,   38),
    "wanted_next":    (  108,   97,  110,   42,    1,   17),
    "steals":         (  -63, -159,   32,  -30,  -71,   25),
    "steals_blocker": ( -159, -210,  -27, -132,   64,   44),
    "pins":           (  -77, -233, -240,   -1,  106,  110),
    "earlier":        (   10,   -4,    1,  -52,  -54,  -69),
    "later":          (  -28,  -61,  -84,   11,   -7,   10),
    "skipped":        (   46,  -29,  -21,  -54,  -19, -157),
    "top_of_waste":   (  121,  112,  279,   47,  219,  370),
    "last_card":      (  121,   28,  231,  -36,   75,  170),
    "redeal":         ( -739, -884, -259,-1795,-1684, -170),
    "playable_after": (  -25,  127,  112,  100,   92,  122),
    "useful_after":   (   40,   94,  157,   64,   28,   39),
    "lift":           (  -73, -293,   99, -389,  114,  117),
    "fetched":        (  -43, -100,  -95, -231, -226, -244),
    "fetched_steals": ( -195, -229, -273, -403, -209,  -74),
    "pile_blamed":    ( -671, -701, -524, -219, -217, -824),
    "pile_blameless": (  753,  311,  552, 1624,  914,  886),
    "stock_blamed":   (   10,  501,  201,  344,  508,   66),
    "stock_blameless":(  139,  831,  798,  461,  650,  107),
}
# fmt: on

WEIGHTS = {family: {name: row[i] for name, row in _TABLE.items()} for i, family in enumerate(FAMILIES)}
