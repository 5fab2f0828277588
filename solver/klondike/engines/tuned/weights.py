"""Weights of the move order, written by benchmarks/fit_weights.py. ordering.pxd explains them."""

# fmt: off
FAMILIES = ("one", "three", "many", "one-limited", "three-limited", "one-pass")
_TABLE = {
    "pile_up":        (  300,  278,  342,  448,  264,  208),
    "pile_across":    (  241,  173,  172,  106,  346,   47),
    "depth":          (   67,   55,   52,   59,   66,   35),
    "low_buried":     (   75,   73,   58,   57,  138,   16),
    "blocker":        (   70,   25,  -67,  135, -177,   -4),
    "turns_ready":    (  163,  205, -116,  353,  174,  221),
    "turns_fitting":  (   47,  114,   50,   61,   -3,  123),
    "turns_wanted":   (  173,   74,  111,  225,  133,  190),
    "pile_steals":    ( -114,   18,  -74,    9,  -11,   41),
    "stock_up":       (  200,  138,   63,  245,  152,  287),
    "up_rank":        (   -1,   -9,   17,  -29,  -20,   22),
    "up_safe":        (   12,   88,   -9,  123,   49, -335),
    "up_frees":       (    1,  139,  211,   40,  -42,  129),
    "stock_across":   ( -108, -291, -295,  156,   47,   14),
    "across_rank":    (    4,   20,   17,  -12,   -3,   50),
    "wanted":         (  311,  412,  370,  172,   51,   62),
    "wanted_next":    (   76,  125,  271,  -41,   56,   33),
    "steals":         (  -33, -105,  -27, -107,   44,   -5),
    "steals_blocker": ( -125,  -83,  -91,   -6,  -41,   80),
    "pins":           (  -93, -136, -315, -201, -207,   53),
    "earlier":        (   16,  -13,    4,  -55,  -15,  -56),
    "later":          (  -22,  -43,  -66,   14,   -2,   -9),
    "skipped":        (  -11,  -22,  -22,  -45,  -26, -126),
    "top_of_waste":   (  180,   58,   69,  197,  187,  312),
    "last_card":      (  127,  151,  131,  -19,  -24,  272),
    "redeal":         ( -352, -317, -152,-1737, -885, -417),
    "playable_after": (   28,   65,   45,  191,   67,   99),
    "useful_after":   (   48,  100,  104,   82,   69,   75),
    "lift":           (   -9,   38,  222,  -42,   84, -112),
    "fetched":        (  -73, -108,  -87, -187, -182, -230),
    "fetched_steals": ( -205, -155, -263, -506,  -48, -109),
    "pile_blamed":    ( -300, -300, -322, -328, -280, -673),
    "pile_blameless": (  600,  600,  517, 1824,  572,  457),
    "stock_blamed":   (  100,  100,  228,  240,  158,  156),
    "stock_blameless":(  300,  300,  540,  420,  211,  231),
}
# fmt: on

WEIGHTS = {family: {name: row[i] for name, row in _TABLE.items()} for i, family in enumerate(FAMILIES)}
