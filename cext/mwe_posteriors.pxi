# The posteriors of a chart's notable phrases, which are evidence about MWEs.

cimport cython
from libcpp.algorithm cimport stable_sort
from libcpp.vector cimport vector

from tsg.trees.tree import is_mwe


cdef struct Posterior:
    int start, end
    Text label
    bint is_mwe
    double probability


cdef bint has_higher_posterior(const Posterior& phrase, const Posterior& other) noexcept nogil:
    return phrase.probability > other.probability


@cython.final
cdef class Posteriors:
    """Some phrases of a sentence. Python sees each as (start, end, label, probability)."""

    cdef vector[Posterior] phrases
    cdef tuple labels  # or their owners, to keep the phrases' texts alive

    def __init__(self, phrases=()):
        cdef list labels = []
        for start, end, label, probability in phrases:
            if not 0 <= start < end:
                raise ValueError("a phrase has no tokens")
            self.phrases.push_back(
                Posterior(start, end, text_of(label), is_mwe(label), probability)
            )
            labels.append(label)
        self.labels = tuple(labels)

    def __iter__(self):
        return iter(as_tuples(self.phrases))

    def __reduce__(self):
        return Posteriors, (as_tuples(self.phrases),)

    def mwes(self):
        return as_tuples(self.mwes_above(-1))

    cdef vector[Posterior] mwes_above(self, double least) noexcept nogil:
        """The spans that may be an MWE, likeliest first, each under its likeliest label."""
        cdef vector[Posterior] labelled, spans, likely
        for phrase in self.phrases:
            if phrase.is_mwe:
                labelled.push_back(phrase)
        stable_sort(labelled.begin(), labelled.end(), has_higher_posterior)
        for phrase in labelled:
            add_to_its_span(spans, phrase)
        for phrase in spans:
            if phrase.probability > least:
                likely.push_back(phrase)
        stable_sort(likely.begin(), likely.end(), has_higher_posterior)
        return likely


cdef int add_to_its_span(vector[Posterior]& spans, Posterior phrase) except -1 nogil:
    cdef size_t place = 0
    while place < spans.size():
        if spans[place].start == phrase.start and spans[place].end == phrase.end:
            phrase.probability += spans[place].probability
            break
        place += 1
    if place == spans.size():
        spans.push_back(phrase)
    spans[place].probability = min(phrase.probability, 1.0)
    return 0


cdef list as_tuples(vector[Posterior] phrases):
    return [(each.start, each.end, object_of(each.label), each.probability) for each in phrases]
