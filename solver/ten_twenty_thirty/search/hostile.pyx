"""`shuffle` with a hostile shuffler, who chooses each hidden card after seeing the picks so far.

The search is depth first. A position met again on the current line counts as held by the shuffler, as endless play is
no win. If the player wins that position after all, every "held" in the table is withdrawn, by starting a new epoch.
A win rests on wins alone, so it is never withdrawn. What has been assumed is noted on the stack, not in the table,
so an eviction only costs a second search.
"""

from solver.kernel.bits cimport bit, lowest, u64
from solver.kernel.limits cimport tick
from solver.kernel.table cimport clear, lookup, store
from solver.ten_twenty_thirty.search.column cimport (
    Remainders,
    list_remainders,
    load_column,
    matching,
    next_remainder,
)
from solver.ten_twenty_thirty.search.layout cimport Layout, Opening, advance, encode, first_size, next_cards
from solver.ten_twenty_thirty.search.workspace cimport (
    DRAW,
    KEY_WORDS,
    LOSS,
    WIN,
    Key,
    Step,
    Workspace,
    open_route,
    reserve,
)

__all__ = []

# The table's values, from the first to be evicted to the last: the epoch in which a position was held, WON plus the
# count of wins proved before this one, and ON_LINE plus the depth.
cdef u64 WON = bit(62)
cdef u64 ON_LINE = bit(63)

cdef enum:
    LATER = 16  # in a frame's mask of cards, those that let the player remove some are this much higher


cdef struct Frame:
    Layout layout
    Remainders rest  # the player's answers to `card`
    int size         # of the column dealt to
    int card
    int untried      # the other cards
    bint is_assumed  # a later position has led back here


cdef struct Search:
    Workspace* work
    const Opening* opening
    Frame* frames
    size_t depth
    u64 epoch, wins


cdef inline void try_next_card(Frame* frame) noexcept nogil:
    frame.card = lowest(frame.untried) % LATER
    frame.untried &= frame.untried - 1
    list_remainders(&frame.rest, frame.size, frame.card)


cdef inline void remember(Search* search, const Layout* layout, u64 value) noexcept nogil:
    cdef Key key
    encode(layout, &key)
    store(search.work.table, key.words, KEY_WORDS, value)


cdef inline u64 recall(const Workspace* work, const Layout* layout) noexcept nogil:
    cdef Key key
    encode(layout, &key)
    return lookup(work.table, key.words, KEY_WORDS)


cdef bint push(Search* search, const Layout* layout, int cards) noexcept nogil:
    """Start on a position in which one of `cards` comes next. False means that memory has run out."""
    cdef int card
    search.frames = <Frame*>reserve(&search.work.buffers[0], (search.depth + 1) * sizeof(Frame))
    if search.frames == NULL:
        return False
    cdef Frame* frame = &search.frames[search.depth]
    frame.layout, frame.size, frame.untried, frame.is_assumed = layout[0], first_size(layout), 0, False
    load_column(&frame.rest, layout.cards)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        frame.rest.column[frame.size] = card
        frame.untried |= 1 << (card + LATER if matching(frame.rest.column, frame.size + 1) else card)
    try_next_card(frame)
    remember(search, layout, ON_LINE + search.depth)
    search.depth += 1
    return True


cdef inline void pop(Search* search, bint is_won) noexcept nogil:
    search.depth -= 1
    cdef const Frame* frame = &search.frames[search.depth]
    search.epoch += is_won and frame.is_assumed
    remember(search, &frame.layout, WON + search.wins if is_won else search.epoch)
    search.wins += is_won


cdef bint keep_route(Search* search, int ending, size_t loop) noexcept nogil:
    """Write down the current line, if it is the first that doesn't win. False means that memory has run out."""
    cdef const Frame* frame
    cdef size_t i
    if search.work.routed & ((1 << LOSS) | (1 << DRAW)):
        return True
    cdef Step* steps = open_route(search.work, ending, search.depth, loop)
    if steps == NULL:
        return False
    for i in range(search.depth):
        frame = &search.frames[i]
        steps[i] = Step(frame.card, frame.rest.start, frame.rest.length, 0)
    return True


cdef Duel visit(Search* search, const Layout* layout) noexcept nogil:
    """Judge a position at once if that is possible. If not, push it, and call it held for now."""
    if not layout.columns:
        return PLAYER_WINS
    cdef int cards = next_cards(layout, search.opening)
    if not cards:
        return SHUFFLER_HOLDS if keep_route(search, LOSS, search.depth) else DUEL_GAVE_UP
    cdef u64 seen = recall(search.work, layout)
    if seen >= ON_LINE:
        search.frames[seen - ON_LINE].is_assumed = True
        return SHUFFLER_HOLDS if keep_route(search, DRAW, seen - ON_LINE) else DUEL_GAVE_UP
    if seen >= WON:
        return PLAYER_WINS
    return SHUFFLER_HOLDS if seen == search.epoch or push(search, layout, cards) else DUEL_GAVE_UP


cdef Duel fight(Workspace* work, const Opening* opening, bint one_line) noexcept nogil:
    cdef Search search = Search(work, opening, NULL, 0, 1, 0)
    cdef Frame* frame
    cdef Layout child
    clear(work.table)
    cdef Duel last = visit(&search, &opening.layout)  # how the player's latest answer came out
    while search.depth and last != DUEL_GAVE_UP:
        if one_line and work.routed & ((1 << LOSS) | (1 << DRAW)):
            break
        frame = &search.frames[search.depth - 1]
        if last == PLAYER_WINS:
            # This card has an answer, so the shuffler needs another.
            if frame.untried:
                try_next_card(frame)
                last = SHUFFLER_HOLDS
            else:
                pop(&search, True)
        elif not next_remainder(&frame.rest):
            pop(&search, False)
        elif tick(work.meter):
            return DUEL_GAVE_UP
        else:
            advance(&child, &frame.layout, frame.card, frame.rest.start, frame.rest.length)
            last = visit(&search, &child)
    return last


cdef bint follow_proof(Workspace* work, const Opening* opening, Layout* layout, Step* step) noexcept nogil:
    """Move `layout` on by a card and an answer to it that was proved earlier. False means that those were evicted."""
    cdef Layout child
    cdef Remainders rest
    cdef u64 proved = recall(work, layout)
    cdef int cards = next_cards(layout, opening)
    load_column(&rest, layout.cards)
    while cards:
        list_remainders(&rest, first_size(layout), lowest(cards))
        while next_remainder(&rest):
            advance(&child, layout, lowest(cards), rest.start, rest.length)
            if not child.columns or WON <= recall(work, &child) < proved:
                layout[0], step[0] = child, Step(lowest(cards), rest.start, rest.length, 0)
                return True
        cards &= cards - 1
    return False


cdef void route_strategy(Workspace* work, const Opening* opening) noexcept nogil:
    cdef Layout layout = opening.layout
    cdef Step* steps
    cdef size_t count = 0
    while layout.columns:
        count += 1
        steps = open_route(work, WIN, count, count)
        if steps == NULL or not follow_proof(work, opening, &layout, &steps[count - 1]):
            work.routed = 0
            return
