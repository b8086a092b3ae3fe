# Candidates: the sets of tokens that some source of evidence thinks might be an MWE.

cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport uint64_t
from libcpp.deque cimport deque
from libcpp.vector cimport vector

from tsg.lang import headwords
from tsg.mwe import facts, origins

cdef enum:
    USUAL_FACTS = 48  # few candidates have more


cdef struct Origins:
    int KNOWN, HYPHENATED, CHART, VERB_AND_NOUN, VERB_AND_CLITIC
    int LISTED_PHRASE, LISTED_VERB, LISTED_PRONOMINAL


cdef struct Grades:
    int NONE, NEARLY_ALWAYS, SOMETIMES, HARDLY_EVER


cdef Origins Origin = origins.Origin.__members__
cdef Grades Grade = headwords.Grade.__members__
cdef Text USER = text_of(origins.USER)
cdef tuple EDGES = tuple(facts.Edge)
cdef dict KINDS = {
    each: (origins.Kind(each, False), origins.Kind(each, True)) for each in origins.Origin
}
cdef vector[Values] KIND_VALUES = vector[Values](<size_t>max(KINDS) + 1)  # by origin, and by gap
for each_origin, (unbroken, with_gap) in KINDS.items():
    KIND_VALUES[each_origin] = two(value_of(unbroken), value_of(with_gap))


@cython.final
@cython.no_gc
cdef class Store:
    """A sentence's proposals, and the objects that their values point to."""

    cdef deque[Proposal] proposals  # unlike a vector, it never moves them
    cdef list objects

    cdef inline PyObject* keep(self, item) except NULL:
        self.objects.append(item)
        return <PyObject*>item


@cython.final
@cython.no_gc
cdef class Candidate:
    """Python's view of a `Proposal`. tsg/_mwe.pyi says what each field holds."""

    cdef Proposal* proposal
    cdef Store store
    cdef readonly tuple tokens, core
    cdef readonly object kind
    cdef readonly bint fits_a_bracket
    cdef public list facts
    cdef public dict measures

    def __init__(self):
        raise TypeError("a candidate comes from Candidates.propose")

    def __repr__(self):
        return f"<Candidate {self.tokens}, {self.kind.origin.name}, {self.probability:.3f}>"

    def edges(self):
        return tuple(zip(EDGES, (self.proposal.first, self.proposal.last)))

    def place(self):
        """What sorts candidates from left to right, and the outer before the inner."""
        return self.proposal.first, -len(self.tokens), self.tokens

    def packed(self):
        """The identities of its facts and then of its measures, and the measures' amounts."""
        cdef vector[Stated] stated = self.all_stated()
        cdef vector[uint64_t] identities
        cdef vector[float] amounts
        for are_measures in (False, True):
            for fact in stated:
                if fact.is_measure == <bint>are_measures:
                    identities.push_back(fact.identity)
                    if fact.is_measure:
                        amounts.push_back(fact.amount)
        return (
            (<char*>identities.data())[: identities.size() * sizeof(uint64_t)],
            (<char*>amounts.data())[: amounts.size() * sizeof(float)],
        )

    def take_findings(self, Candidate other not None):
        """Copy from another candidate all that does not follow from its tokens."""
        cdef Proposal* own = self.proposal
        cdef Proposal* its = other.proposal
        self.store.keep(other.store)
        own.labels, own.entry, own.knowers = its.labels, its.entry, its.knowers
        own.citation, own.listed_as, own.grade = its.citation, its.listed_as, its.grade
        own.probability = its.probability
        own.right, own.wrong, own.stated = its.right, its.wrong, its.stated
        self.facts, self.measures = other.facts, other.measures

    cdef vector[Stated] all_stated(self) except *:
        """Its facts as identities, whether they were stated so or as tuples."""
        cdef vector[Stated] stated = self.proposal.stated
        for fact in self.facts:
            stated.push_back(Stated(identity(fact), 1, False))
        for fact, amount in self.measures.items():
            stated.push_back(Stated(identity(fact), amount, True))
        return stated

    @property
    def citation(self):
        return object_of(self.proposal.citation)

    @property
    def listed_as(self):
        return object_of(self.proposal.listed_as)

    @property
    def attested(self):
        return self.proposal.right, self.proposal.wrong

    @property
    def labels(self):
        return object_of(self.proposal.labels.whole)

    @labels.setter
    def labels(self, labels):
        self.store.keep(labels)
        self.proposal.labels = labels_from(labels)

    @property
    def entry(self):
        return object_of(self.proposal.entry)

    @entry.setter
    def entry(self, tuple lemmas):
        self.store.keep(lemmas)
        self.proposal.entry = value_of(lemmas)

    @property
    def knowers(self):
        return objects_of(self.proposal.knowers)

    @knowers.setter
    def knowers(self, tuple knowers not None):
        self.store.keep(knowers)
        self.proposal.knowers = texts_of(knowers)

    @property
    def probability(self):
        return self.proposal.probability

    @probability.setter
    def probability(self, double probability):
        self.proposal.probability = probability


@cython.final
@cython.no_gc
cdef class Candidates:
    """The candidates of one sentence, in the order of proposing until they have been weighed."""

    cdef Parse parse
    cdef vector[Proposal*] all
    cdef Store store
    cdef list views  # those that have been made
    cdef bint are_legible

    def __init__(self, analysis, bint legible=True):
        self.parse, self.views, self.are_legible = analysis.parse, [], legible
        self.store = Store.__new__(Store)
        self.store.objects = [self.parse]

    def __len__(self):
        return self.all.size()

    def __iter__(self):
        cdef size_t place = 0
        while place < self.all.size():
            yield self.view(self.all[place])
            place += 1

    def get(self, tuple tokens):
        """The candidate over these tokens, or None."""
        cdef Proposal* found = self.over(tokens_from(tokens))
        return self.view(found) if found else None

    def propose(self, tuple tokens, origin):
        """The candidate over these tokens, which is new unless another source proposed it."""
        return self.view(self.add(tokens_from(tokens), KINDS[origin][0].origin))

    cdef Proposal* over(self, Tokens& tokens) noexcept nogil:
        cdef Proposal* candidate
        for candidate in self.all:
            if candidate.first == tokens[0] and candidate.tokens == tokens:
                return candidate
        return NULL

    cdef vector[Proposal*] with_core(self, Tokens& core) noexcept nogil:
        """The candidates that are the same expression, but for the words of doubtful membership."""
        cdef vector[Proposal*] alike
        cdef Proposal* candidate
        for candidate in self.all:
            if candidate.core == core:
                alike.push_back(candidate)
        return alike

    cdef Proposal* add(self, Tokens tokens, int origin) except NULL nogil:
        """What `propose` does."""
        cdef Proposal* candidate = self.over(tokens)
        if candidate:
            return candidate
        self.store.proposals.resize(self.store.proposals.size() + 1)  # with all its numbers zero
        candidate = &self.store.proposals.back()
        self.all.push_back(candidate)
        candidate.tokens, candidate.core = tokens, self.parse.core_of(tokens)
        candidate.first, candidate.last = tokens.front(), tokens.back()
        candidate.has_gap, candidate.is_known = has_gap(tokens), origin == Origin.KNOWN
        candidate.fits_a_bracket = tokens.size() > 1 and not candidate.has_gap
        candidate.kind, candidate.grade = KIND_VALUES[origin][candidate.has_gap], Grade.NONE
        candidate.labels, candidate.entry = NO_LABELS, NOTHING
        candidate.citation = candidate.listed_as = EMPTY
        if self.are_legible:
            self.make_legible(candidate)
        else:
            candidate.stated.reserve(USUAL_FACTS)
        state(candidate, Says.KIND, candidate.kind)
        return candidate

    cdef int make_legible(self, Proposal* candidate) except -1 with gil:
        self.view(candidate)
        candidate.is_legible = True
        return 0

    cdef Candidate view(self, Proposal* proposal):
        if proposal.view:
            return <Candidate>proposal.view
        cdef Candidate view = Candidate.__new__(Candidate)
        view.proposal, view.store, view.facts, view.measures = proposal, self.store, [], {}
        view.tokens, view.core = tuple_of(proposal.tokens), tuple_of(proposal.core)
        view.kind, view.fits_a_bracket = object_of(proposal.kind), proposal.fits_a_bracket
        self.views.append(view)
        proposal.view = <PyObject*>view
        return view


@cython.final
cdef class Batch:
    """The candidates of some sentences, in a form that can be read without the global lock."""

    cdef readonly tuple analyses, candidates
    cdef vector[PyObject*] sentences

    def __init__(self, analyses, bint legible=True):
        self.analyses = tuple(analyses)
        self.candidates = tuple([Candidates(analysis, legible) for analysis in self.analyses])
        for each in self.candidates:
            self.sentences.push_back(<PyObject*>each)

    def drop_noise(self):
        with nogil:
            for sentence in self.sentences:
                drop_noise(<Candidates>sentence)


cdef int drop_noise(Candidates candidates) except -1 nogil:
    cdef vector[Proposal*] kept
    for candidate in candidates.all:
        if not is_noise(candidate, candidates.parse):
            kept.push_back(candidate)
    candidates.all = kept
    return 0


cdef bint is_noise(Proposal* candidate, Parse parse) noexcept nogil:
    """Whether it is a mere number, or nobody knows it and it holds a hesitation or a stray mark."""
    if candidate.first == candidate.last and parse.form(candidate.first).is_number:
        return not candidate.is_known and not is_among(USER, candidate.knowers)
    for token in candidate.tokens:
        if candidate.knowers.empty() and parse.form(token).is_noise:
            return True
    return False
