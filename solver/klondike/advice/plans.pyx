"""Lists the plans of a game: the short lines of steps that end by showing a card."""

from libc.string cimport memset

from solver.kernel.bits cimport bit, u64
from solver.kernel.rng cimport mix
from solver.klondike.advice.game cimport Board, Game, add_steps, make
from solver.klondike.engines.tuned.sets cimport leads_to
from solver.klondike.engines.tuned.steps cimport Step
from solver.klondike.engines.tuned.stock cimport reachable


cdef void begin_plans(Plans* plans, Board* board, const Game* root) noexcept nogil:
    memset(plans.buckets, 0, sizeof(plans.buckets))
    plans.nodes[0].game = root[0]
    plans.size = 1
    plans.count = plans.searched = plans.cursor = board.steps.size = 0
    plans.overflowed = False


cdef bint find_plans(Plans* plans, Board* board, int most) noexcept nogil:
    """Search on, breadth first, until a state gives new plans. False if none does by the `most`-th state."""
    cdef Node* node
    cdef int i, count = plans.count
    while plans.count == count and plans.cursor < plans.size and plans.searched < most and not plans.overflowed:
        node = &plans.nodes[plans.cursor]
        if not node.game.due:
            plans.searched += 1
            node.first = board.steps.size
            add_steps(board, &node.game)
            node.end = board.steps.size
            for i in range(node.first, node.end):
                plans.overflowed = plans.size == MAX_NODES or plans.count == MAX_PLANS or board.steps.failed
                if not plans.overflowed:
                    follow(plans, board, plans.cursor, board.steps.items[i])
        plans.cursor += 1
    return plans.count > count


cdef inline void follow(Plans* plans, Board* board, int number, Step step) noexcept nogil:
    cdef Node* node = &plans.nodes[number]
    cdef Node* child = &plans.nodes[plans.size]
    child.game = node.game
    make(board, &child.game, step)
    if child.game.due and number and could_come_sooner(board, &plans.nodes[node.parent], node, step):
        return
    child.ways = reachable(&board.layout, &child.game.state, &board.rung)
    if is_new(plans, child, board.rung.fixed):
        child.step, child.parent = step, number
        if child.game.due:
            plans.ends[plans.count] = plans.size
            plans.count += 1
        plans.size += 1


cdef inline bint could_come_sooner(const Board* board, const Node* parent, const Node* node, Step step) noexcept nogil:
    """Whether a step that shows a card could have been made in the parent, so that the step between can wait."""
    cdef u64 card = bit(step.card), moved = (step.free ^ node.game.state.free) | card, extra
    cdef u64 face_down = parent.game.state.held & ~(parent.game.state.locked | parent.game.stock_cards)
    cdef Step sooner
    cdef int i
    # It can't wait if the two might compete: for the stock's order, or for a parent until it has turned another up.
    if node.game.state.stock != parent.game.state.stock and not (card & node.game.state.locked):
        return False
    if face_down & (node.game.state.locked | ~node.game.state.held):
        return False
    for i in range(parent.first, parent.end):
        sooner = board.steps.items[i]
        # It must need no other repair, and must not send up for good a card that is wanted on the tableau.
        extra = (sooner.free ^ parent.game.state.free) & ~moved
        if sooner.card == step.card and not extra and not (step.free & ~sooner.free & card & board.rung.fixed):
            return True
    return False


cdef inline bint is_new(Plans* plans, Node* node, u64 fixed) noexcept nogil:
    """Whether no node so far can do all that this one can. If none can, it joins its bucket."""
    cdef const Game* game = &node.game
    cdef int bucket = mix(game.state.held) % BUCKETS
    cdef int number = plans.buckets[bucket]
    cdef const Node* other
    while number:
        other = &plans.nodes[number]
        if (
            other.game.state.held == game.state.held
            and other.game.due == game.due
            and other.game.state.redeals >= game.state.redeals
            and leads_to(other.game.state.free, game.state.free, fixed)
            and (other.game.state.waste == game.state.waste if game.hidden else not (node.ways & ~other.ways))
        ):
            return False
        number = other.next
    node.next = plans.buckets[bucket]
    plans.buckets[bucket] = plans.size
    return True
