# A *proposal* is a candidate as the kernel holds it. This part states facts about one.
#
# Of a fact, a proposal usually keeps just the identity, which is all that the weights need. If the
# candidate is *legible*, the fact is written out as a tuple instead, for a person to read.

from cpython.object cimport PyObject
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector


cdef struct Stated:
    uint64_t identity
    double amount  # 1, unless it is a measure
    bint is_measure


cdef struct Labels:
    Value whole  # the `Labels` of tsg/mwe/candidates.py, or NOTHING
    Text label, category


# tsg/_mwe.pyi says what the fields of a `Candidate` hold.
cdef struct Proposal:
    Tokens tokens, core
    int first, last
    Value kind
    bint has_gap, fits_a_bracket, is_known, is_legible
    Labels labels
    Value entry
    Text citation, listed_as
    int grade
    Values knowers
    long right, wrong  # as it is attested
    vector[Stated] stated
    double probability
    PyObject* view  # its `Candidate`, or NULL if Python has not asked for that


cdef Labels NO_LABELS = Labels(NOTHING, EMPTY, EMPTY)
cdef Text NOUN_LABEL = text_of("MWN")


cdef Labels labels_from(labels) except *:
    if labels is None:
        return NO_LABELS
    label, category = labels
    return Labels(Value(0, <PyObject*>labels), text_of(label), text_of(category))


cdef inline bint has_labels(Proposal* candidate) noexcept nogil:
    return not is_nothing(candidate.labels.whole)


cdef inline int state(
    Proposal* candidate,
    int template,
    Value a=NOTHING,
    Value b=NOTHING,
    Value c=NOTHING,
    Value d=NOTHING,
    Value e=NOTHING,
) except -1 nogil:
    """Add the fact that has this template and these values."""
    if candidate.is_legible:
        return write_fact(candidate, template, a, b, c, d, e)
    candidate.stated.push_back(Stated(identity_of(template, a, b, c, d, e), 1, False))
    return 0


cdef inline int measure(
    Proposal* candidate,
    double amount,
    int template,
    Value a=NOTHING,
    Value b=NOTHING,
    Value c=NOTHING,
) except -1 nogil:
    """Add a fact that holds by some amount."""
    if candidate.is_legible:
        return write_measure(candidate, amount, template, a, b, c)
    cdef uint64_t identity = identity_of(template, a, b, c, NOTHING, NOTHING)
    candidate.stated.push_back(Stated(identity, amount, True))
    return 0


cdef int retract(Proposal* candidate, int template) except -1 nogil:
    """Remove the facts that have a template, whichever source stated them."""
    cdef vector[Stated] kept
    for fact in candidate.stated:
        if template_of(fact.identity) != template:
            kept.push_back(fact)
    candidate.stated = kept
    return erase_facts(candidate, template) if candidate.view else 0


# The values that are made of others. Only for a legible candidate is their object made too.

cdef Text joined(Proposal* candidate, Values texts) noexcept nogil:
    """Some texts with spaces between them."""
    cdef PyObject* item = kept_text(candidate, texts) if candidate.is_legible else NULL
    return Value(hash_joined(texts), item)


cdef Text ending(Proposal* candidate, Text text, int letters) noexcept nogil:
    cdef Py_ssize_t start = max(length_of(text.item) - letters, 0)
    cdef PyObject* item = kept_ending(candidate, text, start) if candidate.is_legible else NULL
    return Value(with_text(EMPTY.hash, text, start), item)


cdef Value as_tuple(Proposal* candidate, Values values) noexcept nogil:
    cdef uint64_t bits = EMPTY_TUPLE
    for value in values:
        bits = with_item(bits, value)
    cdef PyObject* item = kept_tuple(candidate, values) if candidate.is_legible else NULL
    return Value(bits, item)


cdef Value both(Proposal* candidate, Value first, Value second) noexcept nogil:
    return as_tuple(candidate, two(first, second))


cdef inline Values two(Value first, Value second) noexcept nogil:
    cdef Values values = Values(2, first)
    values[1] = second
    return values


# What takes the global lock, to make Python's objects.

cdef int write_fact(
    Proposal* candidate, int template, Value a, Value b, Value c, Value d, Value e
) except -1 with gil:
    (<Candidate>candidate.view).facts.append(fact_of(template, a, b, c, d, e))
    return 0


cdef int write_measure(
    Proposal* candidate, double amount, int template, Value a, Value b, Value c
) except -1 with gil:
    (<Candidate>candidate.view).measures[fact_of(template, a, b, c, NOTHING, NOTHING)] = amount
    return 0


cdef int erase_facts(Proposal* candidate, int template) except -1 with gil:
    cdef Candidate view = <Candidate>candidate.view
    view.facts = [fact for fact in view.facts if fact[0] != template]
    return 0


cdef PyObject* kept_text(Proposal* candidate, Values& texts) noexcept with gil:
    return (<Candidate>candidate.view).store.keep(" ".join(objects_of(texts)))


cdef PyObject* kept_ending(Proposal* candidate, Text text, Py_ssize_t start) noexcept with gil:
    return (<Candidate>candidate.view).store.keep(object_of(text)[start:])


cdef PyObject* kept_tuple(Proposal* candidate, Values& values) noexcept with gil:
    return (<Candidate>candidate.view).store.keep(objects_of(values))
