# What can happen to a state: the lifts and forced moves that settle it, and the steps that leave it.
#
# Lists the steps that leave a state, with the repairs and swaps that they need.

from libc.stdlib cimport realloc

from solver.kernel.bits cimport bit, lowest, u32, u64
from solver.klondike.engines.tuned.encoding cimport Layout, Rung, State, gone
from solver.klondike.engines.tuned.sets cimport (
    KINGS, above, below, both, cards_of, children, count_kings, either, from_ace, in_the_way, leads_to, lowest_type,
    needed, next_up, orphans, parents, safe, twins, with_room,
)


cdef struct Step:
    u64 free  # the free cards once it is made; the card went up if it is not among them
    int card
    int score


cdef struct Steps:
    Step* items
    int size
    int capacity
    bint failed  # a step was lost for want of memory, so nothing may be concluded


cdef inline u64 lift(u64 free, u64 held, u64 locked, const Rung* rung) noexcept nogil:
    """The free cards that are left when all that can go up, and could come back, have gone."""
    cdef u64 rising, off, tokens
    while True:
        off = gone(free, held) | rung.tokens
        tokens = free & rung.tokens
        # Ready cards rise. So does a token if either twin could be up; of two tokens, the one in the higher bit.
        rising = (next_up(off) & free & ~rung.fixed) | (cards_of(either(from_ace(off))) & tokens & ~(tokens >> 32))
        rising &= ~cards_of(needed(free, free | locked))
        if not rising:
            return free
        # If twins could both go but a child needs one of them, only the first goes.
        free ^= rising & ~(<u64>(both(rising) & parents(either(free))) << 32)


cdef inline u64 forced(const State* state, const Rung* rung) noexcept nogil:
    """The cards that can go up now, and that no win needs anywhere else."""
    cdef u64 up = from_ace(gone(state.free, state.held) | rung.tokens), face_up = state.free | state.locked
    cdef u64 ready = next_up(up) & (face_up | (state.held & rung.at_hand))
    cdef u64 unwanted = safe(up) | cards_of(parents(both(up & rung.fixed)))  # or both children are up for good
    return ready & unwanted & ~(cards_of(needed(state.free, face_up)) & face_up)


cdef inline void take(State* state, const Layout* layout, int card) noexcept nogil:
    """Take a step's card from where it is, once `state.free` has been set to the step's."""
    cdef int beneath
    if state.locked & bit(card):
        state.locked ^= bit(card)
        beneath = layout.beneath[card]
        if layout.pile_cards & bit(beneath):
            state.locked |= bit(beneath)
        else:
            state.room += 1
            state.free |= bit(beneath) & KINGS
    elif state.held & bit(card) and state.stock & bit(layout.place[card]):
        state.waste = layout.place[card]
        state.stock ^= <u32>bit(state.waste)
    # Cards at hand leave the stock with the step that needs them: as parents, or under a card that goes up.
    state.held &= ~(state.free | bit(card))
    if not (state.free & bit(card)):
        state.held &= ~below(card)


cdef struct Listing:
    # The state whose steps are being listed
    const State* state
    const Rung* rung
    Steps* steps
    int first            # its steps start here
    Steps* free_sets     # those that its swaps reach
    u64 blamed           # the cards whose need of a place, or whose being up for good, has stood in the way
    # The one of those that is being worked from
    u64 fetchable        # the cards that a repair may bring to the tableau
    u64 stuck_up         # those that it may not, for want of worrying back
    u64 stacked          # the cards that must come down if a lower one of their suit does
    # The step that is being repaired
    int card
    u64 locked           # the locked cards that still serve as parents
    u64 leaving          # the card, if it is a free one that goes up once the set is legal
    bint is_swap         # and it could come back


cdef inline u64 list_plain_steps(Steps* steps, const State* state, const Rung* rung) noexcept nogil:
    """Append a step for each locked card that can go up and come back, or has a bare parent. Returns those cards."""
    cdef u64 face_up = state.free | state.locked
    cdef u64 ready = next_up(gone(state.free, state.held) | rung.tokens) & ~rung.fixed
    cdef u64 rising = ready & ~cards_of(needed(state.free, face_up))
    cdef u64 plain = state.locked & (rising | cards_of(with_room(state.free, face_up, state.room))), cards = plain
    while cards:
        append(steps, lowest(cards), state.free | (cards & -cards & ~rising))
        cards &= cards - 1
    return plain


cdef inline u64 list_steps(
    Steps* steps, Steps* free_sets, const State* state, const Rung* rung, u64 stock_cards, bint stock_only, u64 plain
) noexcept nogil:
    """Append the steps of a settled state to `steps`. `free_sets` is left holding all that swaps can reach.

    `stock_only` says that the one stock card given is safe, and that sending it up is the only step needed. The
    `plain` cards' steps have been tried, and are left out.
    Returns the blamed cards: the steps would be the same if every other card could come down, and needed no place.
    """
    cdef Listing job
    cdef int i = 0
    free_sets.size = 0
    append(free_sets, 0, state.free)
    if stock_only:
        if stock_cards:
            append(steps, lowest(stock_cards), state.free)
        return 0
    job.blamed = 0
    job.state, job.rung, job.steps, job.first, job.free_sets = state, rung, steps, steps.size, free_sets
    while i < free_sets.size:
        list_from(&job, free_sets.items[i].free, stock_cards, 0 if i else plain)
        i += 1
    steps.failed |= free_sets.failed
    return job.blamed | twins(job.blamed & rung.tokens)


cdef inline void list_from(Listing* job, u64 free, u64 stock_cards, u64 plain) noexcept nogil:
    cdef const State* state = job.state
    cdef const Rung* rung = job.rung
    cdef u64 off = gone(free, state.held), face_up = free | state.locked, at_hand = state.held & rung.at_hand
    cdef u64 tight = cards_of(needed(free, face_up)) & face_up
    cdef u64 fitting = cards_of(with_room(free, face_up, state.room))
    # A card is ready if only cards at hand are missing under it. Sending those up with it can't be undone.
    cdef u64 ready = next_up(off | rung.tokens | at_hand)
    cdef u64 for_good = rung.fixed | (ready & ~next_up(off | rung.tokens))
    cdef u64 direct = ready & (face_up | stock_cards) & ~tight
    cdef u64 cards, possible
    job.fetchable = (off & ~rung.fixed) | at_hand
    job.stuck_up = off & rung.fixed
    job.stacked = off & ~rung.optional
    possible = placeable(<u32>fitting, job.fetchable)

    # Blame what keeps a card from going up, and what keeps a card from being tried below.
    cards = ready | (cards_of(either(from_ace(off | rung.tokens))) & free & rung.tokens)
    job.blamed |= (cards_of(children(either(cards & tight))) & free) | (twins(cards & tight) & job.stuck_up)
    cards = ((state.locked | stock_cards) & ~(direct & ~for_good)) | (twins(ready & tight) & job.fetchable)
    cards = in_the_way(cards & ~possible, free, job.fetchable)
    job.blamed |= cards | (cards_of(parents(either(cards))) & job.stuck_up)

    # 1. Cards that go up with no repair.
    cards = direct & (for_good | ~plain)
    while cards:
        job.card = lowest(cards)
        cards &= cards - 1
        add_step(job, free & ~bit(job.card))

    # 2. Cards that go up once their twin has come to take over their child.
    cards = ready & tight & twins(job.fetchable) & possible
    while cards:
        job.card = lowest(cards)
        cards &= cards - 1
        job.locked, job.leaving = state.locked & ~bit(job.card), free & bit(job.card)
        job.is_swap = (job.leaving & ~for_good) != 0
        fetch(job, free, job.card ^ 32)

    # 3. Cards released to the tableau, unless they went up in 1 and can come back.
    job.locked, job.leaving, job.is_swap = state.locked, 0, False
    cards = (state.locked | stock_cards) & possible & ~(direct & ~for_good) & ~plain
    while cards:
        job.card = lowest(cards)
        cards &= cards - 1
        if fitting & bit(job.card):
            add_step(job, free | bit(job.card))
        else:
            repair(job, free | bit(job.card))


cdef inline u64 placeable(u32 types, u64 fetchable) noexcept nogil:
    """The cards that a repair might find a parent for, given the types that have one: no other needs trying."""
    cdef u32 more = types
    while more:
        more = children(either(fetchable) & more) & ~types
        types |= more
    return cards_of(types)


cdef inline void repair(Listing* job, u64 free) noexcept nogil:
    """List every least way to make `free` legal by bringing cards to the tableau."""
    cdef u32 lacking = orphans(free, free | job.locked)
    cdef u64 choices
    if count_kings(free) > job.state.room:
        job.blamed |= free & KINGS
        return
    if lacking:
        choices = cards_of(parents(lowest_type(lacking))) & ~free
        job.blamed |= (cards_of(lowest_type(lacking)) & free) | (choices & job.stuck_up)
        choices &= job.fetchable
        if choices & job.rung.tokens:
            repair(job, free | (choices & -choices))
            return
        while choices:
            fetch(job, free, lowest(choices))
            choices &= choices - 1
        return
    free ^= job.leaving
    if job.is_swap and not (free & job.state.held):
        offer(job.free_sets, 0, 0, lift(free, job.state.held, job.state.locked, job.rung), job.rung.fixed)
    else:
        offer_step(job, free)


cdef inline void fetch(Listing* job, u64 free, int card) noexcept nogil:
    """Bring a card to the tableau, after the cards that lie on it on its foundation, and go on repairing."""
    cdef u64 coming = bit(card) | (above(card) & job.stacked)
    job.blamed |= coming & job.stuck_up
    if not (coming & ~job.fetchable):
        repair(job, free | coming)


cdef inline void add_step(const Listing* job, u64 free) noexcept nogil:
    if job.free_sets.size > 1:
        offer_step(job, free)
    else:
        append(job.steps, job.card, free)


cdef inline void offer_step(const Listing* job, u64 free) noexcept nogil:
    # A card that takes stock cards up with it can come back, but they can't: that step doesn't lead to its others.
    cdef u64 fixed = job.rung.fixed
    if below(job.card) & job.state.held & job.rung.at_hand:
        fixed |= bit(job.card)
    offer(job.steps, job.first, job.card, free, fixed)


cdef inline void offer(Steps* steps, int first, int card, u64 free, u64 fixed) noexcept nogil:
    """Add to a list, unless one of its items from `first` on leads to the new one."""
    cdef int i
    for i in range(first, steps.size):
        if steps.items[i].card == card and leads_to(steps.items[i].free, free, fixed):
            return
    append(steps, card, free)


cdef inline void append(Steps* steps, int card, u64 free) noexcept nogil:
    if steps.size < steps.capacity or enlarge(steps):
        steps.items[steps.size].free = free
        steps.items[steps.size].card = card
        steps.size += 1


cdef inline bint enlarge(Steps* steps) noexcept nogil:
    cdef int capacity = 2 * steps.capacity + 256
    cdef Step* items = <Step*>realloc(steps.items, capacity * sizeof(Step))
    if items == NULL:
        steps.failed = True
        return False
    steps.items = items
    steps.capacity = capacity
    return True
