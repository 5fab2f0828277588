"""Weights of the move order, written by benchmarks/fit_weights.py. ordering.pxd explains them."""

# fmt: off
FAMILIES = ("one", "three", "many", "one-limited", "three-limited")
_TABLE = {
    "pile_up":        (  300,  278,  342,  311,  264),
    "pile_across":    (  241,  173,  172,  224,  346),
    "depth":          (   67,   55,   52,   45,   66),
    "low_buried":     (   75,   73,   58,   25,  138),
    "blocker":        (   70,   25,  -67,  -22, -177),
    "turns_ready":    (  163,  205, -116,  158,  174),
    "turns_fitting":  (   47,  114,   50,  170,   -3),
    "turns_wanted":   (  173,   74,  111,  247,  133),
    "pile_steals":    ( -114,   18,  -74, -136,  -11),
    "stock_up":       (  200,  138,   63,  173,  152),
    "up_rank":        (   -1,   -9,   17,  -29,  -20),
    "up_safe":        (   12,   88,   -9,   -9,   49),
    "up_frees":       (    1,  139,  211,  109,  -42),
    "stock_across":   ( -108, -291, -295,  -56,   47),
    "across_rank":    (    4,   20,   17,    6,   -3),
    "wanted":         (  311,  412,  370,  234,   51),
    "wanted_next":    (   76,  125,  271,   53,   56),
    "steals":         (  -33, -105,  -27,    6,   44),
    "steals_blocker": ( -125,  -83,  -91,    2,  -41),
    "pins":           (  -93, -136, -315,   -4, -207),
    "earlier":        (   16,  -13,    4,  -23,  -15),
    "later":          (  -22,  -43,  -66,  -21,   -2),
    "skipped":        (  -11,  -22,  -22,  -41,  -26),
    "top_of_waste":   (  180,   58,   69,  183,  187),
    "last_card":      (  127,  151,  131,   91,  -24),
    "redeal":         ( -352, -317, -152, -482, -885),
    "playable_after": (   28,   65,   45,   89,   67),
    "useful_after":   (   48,  100,  104,   28,   69),
    "lift":           (   -9,   38,  222,  235,   84),
    "fetched":        (  -73, -108,  -87, -153, -182),
    "fetched_steals": ( -205, -155, -263, -230,  -48),
    "pile_blamed":    ( -300, -300, -322, -300, -280),
    "pile_blameless": (  600,  600,  517,  600,  572),
    "stock_blamed":   (  100,  100,  228,  100,  158),
    "stock_blameless":(  300,  300,  540,  300,  211),
}
# fmt: on

WEIGHTS = {family: {name: row[i] for name, row in _TABLE.items()} for i, family in enumerate(FAMILIES)}
