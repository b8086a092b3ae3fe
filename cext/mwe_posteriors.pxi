# What is read from a chart: each token's likeliest tag, and the posteriors of its notable phrases.

cimport cython
from cells cimport END, START, SYMBOL
from libc.stdint cimport int32_t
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
    cdef tuple labels  # they keep the phrases' texts alive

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


@cython.final
cdef class ChartReader:
    """Each symbol has one of the `labels`, and is notable from its `least` posterior.

    The first symbols are the `tags`.
    """

    cdef tuple labels
    cdef vector[Posterior] least
    cdef int tags

    def __init__(self, labels, least, int tags):
        self.labels, self.tags = tuple(labels), tags
        for label, probability in zip(self.labels, least, strict=True):
            self.least.push_back(Posterior(0, 0, text_of(label), is_mwe(label), probability))

    def read(self, int length, const int32_t[:, ::1] spans, const double[::1] posteriors):
        """The likeliest tag of each of so many tokens, and the `Posteriors`."""
        cdef Posteriors found = Posteriors.__new__(Posteriors)
        cdef vector[double] likeliest = vector[double](length, -1)
        cdef Values tags = Values(length, EMPTY)
        cdef Posterior phrase
        cdef Py_ssize_t row
        cdef int symbol, start
        found.labels = self.labels
        with nogil:
            for row in range(spans.shape[0]):
                start, symbol = spans[row, <int>START], spans[row, <int>SYMBOL]
                phrase = self.least[symbol]
                if symbol < self.tags and posteriors[row] > likeliest[start]:
                    tags[start], likeliest[start] = phrase.label, posteriors[row]
                elif symbol >= self.tags and posteriors[row] >= phrase.probability:
                    phrase.start, phrase.end = start, spans[row, <int>END]
                    phrase.probability = posteriors[row]
                    found.phrases.push_back(phrase)
        return [object_of(tag) for tag in tags], found
