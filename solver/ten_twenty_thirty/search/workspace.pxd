# What every search works in: one table, buffers that grow up to a limit, and the lines found.

from libc.stdlib cimport realloc
from libc.string cimport memcpy

from solver.kernel.bits cimport u8, u64
from solver.kernel.meter cimport Meter
from solver.kernel.table cimport Slots
from solver.ten_twenty_thirty.search.column cimport CARDS, ROOM

cdef enum:
    WIN, LOSS, DRAW  # how a game ends; a set of endings is a mask of these bits
    PICK             # not over: the player has a pick to make
    GAVE_UP          # not over: a limit was reached

cdef enum:
    ENDINGS = 3
    BUFFERS = 4
    PACKED_WORDS = 4
    KEY_WORDS = 5
    FIRST_BYTES = 4096


cdef struct Key:
    u64 words[KEY_WORDS]


cdef struct Buffer:
    void* data
    size_t size, limit


# A leg of a route: under `shuffle`, a card and the run that is left of its column; under `choice`, a pattern alone.
cdef struct Leg:
    u8 card, start, length, pattern


cdef struct Route:
    Buffer legs
    size_t count
    size_t loop       # a draw goes on for ever by repeating the legs from this one on
    u8 order[CARDS]   # of a stock whose order is unknown, under `choice` and `contest`


cdef struct Workspace:
    Slots* table
    Meter* meter
    Buffer buffers[BUFFERS]
    Route routes[ENDINGS]
    int routed  # the endings whose route has been written for this deal


cdef inline void* reserve(Buffer* buffer, size_t size) noexcept nogil:
    """The buffer's bytes, at least `size` of them, which may have moved. NULL means that memory has run out."""
    cdef void* larger
    if size >= buffer.size:
        if size >= buffer.limit:
            return NULL
        size = min(2 * size + FIRST_BYTES, buffer.limit)
        larger = realloc(buffer.data, size)
        if larger == NULL:
            return NULL
        buffer.data, buffer.size = larger, size
    return buffer.data


cdef inline Leg* open_route(Workspace* work, int ending, size_t count, size_t loop) noexcept nogil:
    """Room for the legs of a line with this ending, or NULL if memory has run out."""
    cdef Route* route = &work.routes[ending]
    cdef Leg* legs = <Leg*>reserve(&route.legs, count * sizeof(Leg))
    if legs != NULL:
        route.count, route.loop = count, loop
        work.routed |= 1 << ending
    return legs


cdef inline void pack(Key* key, const u8* cards, u64 extra) noexcept nogil:
    """Fold ROOM bytes, each below 16, into half bytes. Nothing is lost, so equal keys mean equal bytes."""
    cdef u64 words[2 * PACKED_WORDS]
    cdef int i
    memcpy(words, cards, ROOM)
    for i in range(PACKED_WORDS):
        key.words[i] = words[i] | (words[i + PACKED_WORDS] << 4)
    key.words[PACKED_WORDS] = extra


cdef inline void unpack(const Key* key, u8* cards) noexcept nogil:
    cdef u64 words[2 * PACKED_WORDS]
    cdef int i
    for i in range(PACKED_WORDS):
        words[i] = key.words[i] & 0x0F0F0F0F0F0F0F0FULL
        words[i + PACKED_WORDS] = (key.words[i] >> 4) & 0x0F0F0F0F0F0F0F0FULL
    memcpy(cards, words, ROOM)
