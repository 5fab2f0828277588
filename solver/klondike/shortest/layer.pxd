from solver.kernel.bits cimport u8, u16, u32
from solver.kernel.table cimport Slots
from solver.klondike.shortest.state cimport Setup, State

cdef enum:
    SCORES = 2624
    QUEUE = 16


cdef struct Origin:
    u32 parent  # its index in the trail
    u32 step    # which of the parent's steps, from 1


cdef struct Node:
    State state
    Origin origin
    u32 sibling  # 1 + the index of the previous node with the same cards released, or 0
    u16 score    # below SCORES; a beam keeps the lowest
    u8 bound
    u8 beaten


cdef struct Array:
    void* items
    size_t count
    size_t capacity


cdef struct Layers:
    const Setup* game
    Slots* table      # from the released cards to 1 + the index of their last node in `following`
    Array current     # of Node: being expanded
    Array following   # of Node: one more card released
    Array trail       # of Origin: one for each node that has been current, which is all that the way back needs
    Node queue[QUEUE]  # on their way into `following`, while the memory that they will need is fetched
    size_t queued
    size_t spare      # bytes that the arrays may still take
    bint full         # they needed more


cdef void reset(Layers* layers, size_t memory) noexcept nogil
cdef void add(Layers* layers, const Node* node) noexcept nogil
cdef void advance(Layers* layers, size_t width) noexcept nogil
