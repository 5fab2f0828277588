"""Describes a game to the value, in terms that are the same under the eight symmetries of the suits."""

from libc.string cimport memset

from solver.kernel.bits cimport bit, lowest, popcount, u8, u16, u32, u64
from solver.klondike.advice.game cimport Board, Game
from solver.klondike.advice.wide cimport wide_void
from solver.klondike.engines.tuned.encoding cimport Layout, State, gone
from solver.klondike.engines.tuned.sets cimport DECK, below, cards_of, children, count_kings, either, next_up, with_room
from solver.klondike.engines.tuned.stock cimport cards_at, dealt_to_top, reachable, this_pass
from solver.klondike.referee.spread cimport MAX_STOCK, NO_CARD, PILES

cdef enum:
    # The classes
    UP = 0
    FREE = 1
    FACE_DOWN = 2
    LOCKED = 3      # over no card; 4 is over one or two, and 5 over more
    PLAYABLE = 6    # a stock card that is in reach now, and can be played now or soon
    COMING = 7      # the same, but in reach only after others are played
    UNPLAYABLE = 8  # in reach now or soon, with nowhere to go
    COVERED = 9

    ROUNDS = 4      # how many plays ahead is soon
    NOT_IN_STOCK = 99


cdef struct Outlook:
    u64 fits_now, fits_soon, ready_now, ready_soon
    u64 reach_now, reach_soon
    u8 classes[64]
    u8 index[64]    # how many stock cards come before a stock card
    u8 parents[32]  # by type: the pair of classes of its parents


cdef void describe(Features* features, const Board* board, const Game* game) noexcept nogil:
    describe_all(features, board, game)


cdef wide_void describe_all(Features* features, const Board* board, const Game* game) noexcept nogil:
    cdef const State* state = &game.state
    cdef u64 stock = state.held & game.stock_cards, cards = state.held & ~(stock | state.locked)
    cdef Outlook outlook
    cdef int pile, count = 0
    look_ahead(&outlook, board, game)
    classify(&outlook, game)
    describe_game(features.game, &outlook, board, game)

    while cards:
        describe_card(features.cards[count], &outlook, game, lowest(cards), OF_UNSEEN, 0)
        cards &= cards - 1
        count += 1
    features.ends[OF_UNSEEN] = count
    for pile in range(PILES):
        if game.top[pile] != NO_CARD:
            describe_card(features.cards[count], &outlook, game, game.top[pile], OF_LOCKED, 1 + game.depth[pile])
            count += 1
    features.ends[OF_LOCKED] = count
    describe_stock(features, count, &outlook, board, game)


cdef inline void look_ahead(Outlook* outlook, const Board* board, const Game* game) noexcept nogil:
    """Guess what could be played soon, as if no card ever took another's place."""
    cdef const State* state = &game.state
    cdef const Layout* layout = &board.layout
    cdef u64 up = gone(state.free, state.held), stock = state.held & game.stock_cards, played = 0, cards
    cdef u64 ways = reachable(layout, state, &board.rung)
    cdef u32 rest = state.stock, without
    cdef bint redeal = state.redeals or not board.rung.limited
    cdef int place, _
    outlook.fits_now = outlook.fits_soon = cards_of(with_room(state.free, state.free | state.locked, state.room))
    outlook.ready_now = outlook.ready_soon = next_up(up) & DECK
    outlook.reach_now = outlook.reach_soon = stock if board.at_hand else cards_in_sight(layout, game, ways)
    for _ in range(ROUNDS):
        cards = outlook.reach_soon & (outlook.fits_soon | outlook.ready_soon) & ~played
        played |= cards
        outlook.fits_soon |= cards_of(children(either(played & outlook.fits_soon)))
        up |= outlook.ready_soon & (played | state.free | state.locked)
        outlook.ready_soon |= next_up(up) & DECK
        while cards and not board.at_hand:
            place = layout.place[lowest(cards)]
            cards &= cards - 1
            rest ^= bit(place)
            without = state.stock ^ bit(place)
            ways |= this_pass(layout, without, place) | (dealt_to_top(layout, without) if redeal else 0)
        if rest != state.stock:
            ways |= dealt_to_top(layout, rest) if redeal else this_pass(layout, rest, state.waste)
            outlook.reach_soon = cards_in_sight(layout, game, ways)


cdef inline u64 cards_in_sight(const Layout* layout, const Game* game, u64 ways) noexcept nogil:
    return cards_at(layout, ways & ~(game.hidden | (<u64>game.hidden << MAX_STOCK)))


cdef inline void classify(Outlook* outlook, const Game* game) noexcept nogil:
    cdef const State* state = &game.state
    cdef u64 stock = state.held & game.stock_cards
    cdef u64 movable = outlook.reach_soon & (outlook.fits_soon | outlook.ready_soon)
    cdef int pile, rank
    memset(outlook.classes, UP, 64)
    mark(outlook, state.free, FREE)
    mark(outlook, state.held & ~(stock | state.locked), FACE_DOWN)
    mark(outlook, movable & outlook.reach_now, PLAYABLE)
    mark(outlook, movable & ~outlook.reach_now, COMING)
    mark(outlook, outlook.reach_soon & ~movable, UNPLAYABLE)
    mark(outlook, stock & ~outlook.reach_soon, COVERED)
    for pile in range(PILES):
        outlook.classes[game.top[pile]] = LOCKED + (game.depth[pile] > 0) + (game.depth[pile] > 2)
    for rank in range(12):
        outlook.parents[rank] = pair(outlook, rank + 17)
        outlook.parents[rank + 16] = pair(outlook, rank + 1)
    outlook.parents[12] = outlook.parents[28] = PAIRS - 3 + min(state.room - count_kings(state.free), 2)


cdef inline void mark(Outlook* outlook, u64 cards, int its_class) noexcept nogil:
    while cards:
        outlook.classes[lowest(cards)] = its_class
        cards &= cards - 1


cdef inline int pair(const Outlook* outlook, int card) noexcept nogil:
    cdef int one = outlook.classes[card], other = outlook.classes[card ^ 32]
    return max(one, other) * (max(one, other) + 1) // 2 + min(one, other)


cdef inline void describe_game(u16* rows, const Outlook* outlook, const Board* board, const Game* game) noexcept nogil:
    cdef const State* state = &game.state
    cdef u64 up = gone(state.free, state.held), soon = outlook.fits_soon | outlook.ready_soon
    cdef int i, top, room = outlook.parents[12] - (PAIRS - 3)
    for i in range(PILES):
        # A pile is empty (0), locked (1), due (2), or locked by a card that may move soon (3).
        top = (game.top[i] != NO_CARD) + 2 * has(game.due, MAX_STOCK + i) + 2 * has(soon, game.top[i])
        rows[i] = whole(0, game.depth[i] + 7 * top)
    for i in range(4):  # the foundations
        rows[PILES + i] = whole(1, lowest((~up >> (16 * i)) | bit(13)))
    # The counts of cards: face down, in the stock, unseen there, and still to be drawn in a pass that is counted.
    rows[11] = whole(2, popcount(game.unseen) - popcount(game.hidden))
    rows[12] = whole(3, popcount(state.held & game.stock_cards))
    rows[13] = whole(4, popcount(game.hidden))
    rows[14] = whole(5, popcount(state.stock >> state.waste) if board.rung.limited else 25)
    # The rules; the kings, and whether a pile's card is due; and how many cards could move soon.
    rows[15] = whole(6, min(state.redeals, 5) + 6 * (min(board.layout.draw, 4) - 1) + 24 * board.rung.worry_back)
    rows[16] = whole(7, room + 3 * count_kings(state.free) + 15 * (game.due < bit(MAX_STOCK)))
    rows[17] = whole(8, min(popcount(game.unseen & soon), 11) + 12 * min(popcount(state.locked & soon), 3))


cdef inline int has(u64 members, int index) noexcept nogil:
    return (members >> index) & 1


cdef inline int whole(int feature, int value) noexcept nogil:
    return WHOLE + 48 * feature + value


cdef inline void describe_card(
    u16* rows, const Outlook* outlook, const Game* game, int card, int kind, int detail
) noexcept nogil:
    """What a card needs to be released, and who needs it. `detail` is 0 if unseen, 1 to 7 by depth, then by class."""
    cdef int rank = card & 15, its_type = card & 31, parent = (its_type ^ 16) + 1
    cdef int lower = outlook.classes[card - 1] if rank else UP
    cdef int missing = popcount(below(card) & game.state.held), unseen = popcount(below(card) & game.unseen)
    cdef int mobility = has(outlook.fits_now, card) + has(outlook.fits_soon, card)
    cdef int its_children = pair(outlook, parent - 2) if rank else PAIRS - 1
    cdef int grandparents = outlook.parents[parent] if rank < 12 else 0
    cdef int in_stock = (outlook.classes[parent] >= PLAYABLE) + (outlook.classes[parent + 32] >= PLAYABLE)
    rows[0] = RANK + rank * 12 + detail
    rows[1] = PARENTS + (kind * PAIRS + outlook.parents[its_type]) * CLASSES + outlook.classes[card ^ 32]
    rows[2] = SUIT + ((kind * CLASSES + lower) * 6 + min(missing, 5)) * 4 + min(unseen, 3)
    rows[3] = CHILDREN + (kind * PAIRS + its_children) * 6 + mobility + 3 * has(outlook.ready_soon, card)
    rows[4] = GRANDPARENTS + (kind * PAIRS + grandparents) * 3 + in_stock


cdef inline void describe_stock(
    Features* features, int count, Outlook* outlook, const Board* board, const Game* game
) noexcept nogil:
    """Each seen stock card, with its place among the draws and what lies around it."""
    cdef const State* state = &game.state
    cdef u64 stock = state.held & game.stock_cards, earlier = 0
    cdef u64 now = outlook.fits_now | outlook.ready_now, soon = outlook.fits_soon | outlook.ready_soon
    cdef u32 places = state.stock, this = this_pass(&board.layout, places, state.waste)
    cdef u8 cards[MAX_STOCK]
    cdef u8 mobility[MAX_STOCK + 3]  # of the card at each index, from -1: 0 if there is none, or it is unseen
    cdef int i, card, place, parent, around, size = 0, shifts = 0, phase = 0, draw = board.layout.draw
    cdef u16* rows

    # 1. List them in order. Cards at hand have none.
    memset(outlook.index, NOT_IN_STOCK, 64)
    memset(mobility, 0, sizeof(mobility))
    while places and not board.at_hand:
        card = NO_CARD if game.hidden & places & -places else board.layout.stock_card[lowest(places)]
        places &= places - 1
        cards[size] = card
        outlook.index[card] = size
        size += 1
        mobility[size] = (card != NO_CARD) + has(soon, card) + has(now, card)
    while stock and board.at_hand:
        card = lowest(stock)
        stock &= stock - 1
        rows = features.cards[count]
        count += 1
        describe_card(rows, outlook, game, card, OF_STOCK, outlook.classes[card] + 2)
        rows[5], rows[6], rows[7] = PLACE, COVER, ORDER

    # 2. Describe them. Each earlier card that can be played can shift a card's place in its draw.
    for i in range(size):
        card = cards[i]
        if card != NO_CARD:
            rows = features.cards[count]
            count += 1
            place, parent = board.layout.place[card], ((card & 31) ^ 16) + 1
            describe_card(rows, outlook, game, card, OF_STOCK, outlook.classes[card] + 2)
            rows[5] = PLACE + i * 8 + has(this, place) + 2 * (place < state.waste) + 4 * (i + draw >= size)
            around = (mobility[i] * 4 + mobility[i + 2]) * 4 + mobility[i + 3]
            rows[6] = COVER + (min(draw - 1 - phase, 2) * 4 + min(shifts, 3)) * 64 + around
            rows[7] = ORDER + 3 * order(outlook, card, parent, phase, draw) + min(popcount(earlier & below(card)), 2)
            earlier |= bit(card)
            shifts += outlook.classes[card] == PLAYABLE or outlook.classes[card] == COMING
        phase = phase + 1 if phase + 1 < draw else 0
    features.ends[OF_STOCK] = count


cdef inline int order(const Outlook* outlook, int card, int parent, int phase, int draw) noexcept nogil:
    """Where a stock card's parents and the card below it in its suit lie, as seen from it."""
    cdef int index = outlook.index[card]
    cdef int one = relation(outlook.index[parent] - index, phase, draw)
    cdef int other = relation(outlook.index[parent + 32] - index, phase, draw)
    cdef int lower = relation(outlook.index[card - 1] - index, phase, draw) if card & 15 else 0
    return (max(one, other) * 5 + min(one, other)) * 5 + lower


cdef inline int relation(int distance, int phase, int draw) noexcept nogil:
    """0 is outside the stock; then come an earlier draw, under it in its own, over it, and a later draw."""
    return (distance < MAX_STOCK) * (1 + (distance >= -phase) + (distance > 0) + (distance >= draw - phase))
