# Move ordering for the tuned engine. A step's score is a weighted sum of its features, and the best is tried first.
#
# The search adds a history heuristic, which we call a card's standing. It follows whether the card's latest lost steps
# were blameless, which means that the loss didn't depend on the card and so other steps could be skipped.
#
# The order changes how soon a verdict is found, never the verdict. weights.pxd has the figures. See
# docs/inside/search.md, "What affects only speed".

from solver.kernel.bits cimport bit, lowest, popcount, u32, u64
from solver.klondike.engines.tuned.encoding cimport Layout, Rung, State, gone
from solver.klondike.engines.tuned.sets cimport (
    ACES, both, cards_of, children, either, from_ace, next_up, parents, safe, twins, with_room,
)
from solver.klondike.engines.tuned.steps cimport Step
from solver.klondike.engines.tuned.stock cimport dealt_to_top, this_pass

# What each feature of a step adds to its score. Here a stuck card is a locked card that has no place to go.
cdef struct Weights:
    # A locked card
    int pile_up         # it goes to its foundation
    int pile_across     # it goes to the tableau
    int depth           # for each card under it
    int low_buried      # for each card under it that is within three ranks of its foundation
    int blocker         # it lies above a lower card of its suit
    int turns_ready     # the card that it turns up is next on its foundation
    int turns_fitting   # the card that it turns up has a place on the tableau
    int turns_wanted    # the card that it turns up is a parent of a stuck card
    int pile_steals     # it takes the only parent, while its twin is held in a pile
    # A stock card that goes up
    int stock_up
    int up_rank         # for each rank above the ace
    int up_safe         # it is a safe card
    int up_frees        # the next card of its suit is locked
    # A stock card that goes to the tableau
    int stock_across
    int across_rank     # for each rank above the ace
    int wanted          # it is a parent of a stuck card
    int wanted_next     # it is a parent of a stock card that is itself wanted
    int steals          # it takes the only parent, while its twin is held in a pile
    int steals_blocker  # as `steals`, and that twin lies above a lower card of its own suit
    int pins            # its parent is locked, and near to going up
    # Any stock card
    int earlier         # for each stock card before it
    int later           # for each stock card after it
    int skipped         # for each card that the draws to it pass
    int top_of_waste
    int last_card
    int redeal          # reaching it uses up a limited redeal
    int playable_after  # for each card that can then be reached and played
    int useful_after    # for each of those playable cards that can go up, or is wanted
    # A free card that goes up for good
    int lift
    # Any step
    int fetched         # for each card that its repair brings to the tableau
    int fetched_steals  # for each fetched card whose twin is held in a pile
    # What a card's standing moves towards when its step is lost
    int pile_blamed
    int pile_blameless
    int stock_blamed
    int stock_blameless


cdef inline void learn(int* standing, bint in_piles, bint is_blameless, const Weights* w) noexcept nogil:
    """After a card's step has lost, move the card's standing a quarter of the way to the weight for that outcome."""
    if in_piles:
        standing[0] += ((w.pile_blameless if is_blameless else w.pile_blamed) - standing[0]) // 4
    else:
        standing[0] += ((w.stock_blameless if is_blameless else w.stock_blamed) - standing[0]) // 4


cdef struct Scene:
    # The sets that the features look at, worked out once for a state. A fitting card has a place on the tableau. The
    # comments in `Weights` explain the other names.
    u64 up, ready, fitting, wanted, wanted_next, steals, steals_blocker, pins
    u32 playable, useful    # places in the stock
    int in_stock, in_waste  # how many cards the waste and stock have together, and the waste alone


cdef inline int has(u64 cards, int card) noexcept nogil:
    return (cards >> card) & 1


cdef inline Scene survey(const State* state, const Layout* layout, const Rung* rung) noexcept nogil:
    cdef Scene scene
    cdef u64 face_up = state.free | state.locked, in_stock = state.held & layout.stock_cards
    cdef u64 one_parent = ~cards_of(children(both(face_up)))
    scene.up = from_ace(gone(state.free, state.held) | rung.tokens)
    scene.ready = next_up(scene.up)
    scene.fitting = cards_of(with_room(state.free, face_up, state.room))
    scene.wanted = cards_of(parents(either(state.locked & ~scene.fitting)))
    scene.wanted_next = cards_of(parents(either(scene.wanted & in_stock)))
    scene.steals = twins(state.held & layout.pile_cards) & one_parent
    scene.steals_blocker = twins(state.held & layout.blockers) & one_parent
    scene.pins = cards_of(children(either(state.locked & (scene.ready | (scene.ready << 1)))))
    return scene


cdef inline void survey_stock(Scene* scene, const State* state, const Layout* layout, const Rung* rung) noexcept nogil:
    """Fill in the scene's fields about the stock, which are needed only once a stock card is scored."""
    cdef u64 cards, in_stock = state.held & layout.stock_cards
    cdef int card
    scene.in_stock, scene.in_waste = popcount(state.stock), popcount(state.stock & (bit(state.waste) - 1))
    scene.playable = scene.useful = 0
    cards = in_stock & ~rung.at_hand & (scene.fitting | scene.ready)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        scene.playable |= bit(layout.place[card])
        scene.useful |= has((scene.fitting & scene.wanted) | scene.ready, card) << layout.place[card]


cdef inline int score_locked(
    int card, bint across, const Scene* scene, const Layout* layout, const Weights* w
) noexcept nogil:
    cdef int under = layout.beneath[card]
    return (
        (w.pile_across + w.pile_steals * has(scene.steals, card) if across else w.pile_up)
        + w.depth * layout.depth[card]
        + w.low_buried * popcount(layout.buried[card] & ((scene.up << 3) | (7 * ACES)))
        + w.blocker * has(layout.blockers, card)
        + w.turns_ready * has(scene.ready, under)
        + w.turns_fitting * has(scene.fitting, under)
        + w.turns_wanted * has(scene.wanted, under)
    )


cdef inline int score_stock_card(
    int card, bint across, const Scene* scene, const State* state, const Weights* w
) noexcept nogil:
    if across:
        return (
            w.stock_across
            + w.across_rank * (card & 15)
            + w.wanted * has(scene.wanted, card)
            + w.wanted_next * has(scene.wanted_next, card)
            + w.steals * has(scene.steals, card)
            + w.steals_blocker * has(scene.steals_blocker, card)
            + w.pins * has(scene.pins, card)
        )
    return (
        w.stock_up
        + w.up_rank * (card & 15)
        + w.up_safe * has(safe(scene.up), card)
        + w.up_frees * has(state.locked >> 1, card)
    )


cdef inline int score_place(
    int place, u64 ways, const Scene* scene, const State* state, const Layout* layout, bint redeal, const Weights* w
) noexcept nogil:
    """The part of a stock card's score that comes from its place. `redeal` says whether a redeal is left."""
    cdef u32 rest = state.stock ^ bit(place)
    cdef int earlier = popcount(rest & (bit(place) - 1))
    cdef u32 after = this_pass(layout, rest, place) | (dealt_to_top(layout, rest) if redeal else 0)
    return (
        w.earlier * earlier
        + w.later * (scene.in_stock - 1 - earlier)
        + w.skipped * max(earlier - scene.in_waste, 0)
        + w.top_of_waste * (place < state.waste)
        + w.last_card * (rest < bit(place))
        + w.redeal * (not has(ways, place))
        + w.playable_after * popcount(after & scene.playable)
        + w.useful_after * popcount(after & scene.useful)
    )


cdef inline void score_steps(
    Step* steps, int count, const State* state, const Layout* layout, const Rung* rung, u64 ways, const Weights* weights
) noexcept nogil:
    cdef Scene scene = survey(state, layout, rung)
    cdef bint across, redeal = state.redeals or not rung.limited
    cdef int i, card, score
    cdef u64 fetched
    scene.in_stock = 0  # until the stock is surveyed
    for i in range(count):
        card = steps[i].card
        across = has(steps[i].free, card)
        if has(state.locked, card):
            score = score_locked(card, across, &scene, layout, weights)
        elif has(state.held, card):
            if not scene.in_stock:
                survey_stock(&scene, state, layout, rung)
            score = score_stock_card(card, across, &scene, state, weights)
            score += score_place(layout.place[card], ways, &scene, state, layout, redeal, weights)
        else:
            score = weights.lift
        fetched = steps[i].free & ~state.free & ~bit(card)
        if fetched:
            score += weights.fetched * popcount(fetched)
            score += weights.fetched_steals * popcount(fetched & twins(state.held & layout.pile_cards))
        steps[i].score = score
