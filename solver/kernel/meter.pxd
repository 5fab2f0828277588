# The node counter of a search, which we call its meter. It counts the states that the search visits, and says when to
# give up. Reading a clock is slow, so the limits are polled only once in every POLL_STATES states.

from solver.kernel.bits cimport u64

cdef enum:
    POLL_STATES = 1024  # the most states between two polls

ctypedef bint (*Interrupt)(void* owner) noexcept nogil


cdef struct Meter:
    u64 states           # counted since the deal started
    u64 next_poll        # the value of `states` at which the limits are next polled
    u64 max_states
    bint spent           # a limit has been met, so the search must give up
    Interrupt interrupt  # says whether any other limit has been met, such as a timeout; it may be NULL
    void* owner          # what `interrupt` is called with


cdef inline Meter meter_up_to(u64 max_states) noexcept nogil:
    """A meter whose only limit is a count of states."""
    return Meter(0, 0, max_states, False, NULL, NULL)


cdef inline bint poll(Meter* meter) noexcept nogil:
    """Check the limits now. True means that the search must give up."""
    if not meter.spent:
        meter.spent = (meter.interrupt != NULL and meter.interrupt(meter.owner)) or meter.states >= meter.max_states
    if not meter.spent:
        meter.next_poll = min(meter.states + POLL_STATES, meter.max_states)
    return meter.spent


cdef inline bint tick(Meter* meter) noexcept nogil:
    """Count one state. True means give up, and stays true until the meter is reset."""
    if meter.states >= meter.next_poll and poll(meter):
        return True
    meter.states += 1
    return False
