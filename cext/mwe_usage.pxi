# The *aspects* of the setting in which some words are used, and the facts about them.

cimport cython
from libc.math cimport log
from libcpp.algorithm cimport sort
from libcpp.vector cimport vector

from tsg.mwe import facts


cdef struct Aspects:
    int FOLLOWER, COMPLEMENT, PREDECESSOR, VERB_COMPLEMENTS, SUBJECT


# An aspect and its value, which is some texts with spaces between them.
cdef struct Circumstance:
    int aspect
    Values texts


cdef Aspects Aspect = facts.Aspect.__members__
cdef tuple ASPECT_NAMES = tuple([str(aspect.value) for aspect in facts.Aspect])
cdef Values ASPECT_TEXTS = texts_of(ASPECT_NAMES)
cdef Text A_DETERMINER = text_of("determiner")
cdef vector[double] SHARE_LIMITS = [0.02, 0.06, 0.15, 0.35]

cdef enum:
    LINK_REACH = 10
    MOST_COMPLEMENTS = 3
    GOVERNING = VERB | NOUN | ADJECTIVE


@cython.final
cdef class UsageEvidence(Evidence):
    """Its arguments are the fields of the source `Usage`."""

    cdef CountIndex uses, links

    def __init__(self, uses, links):
        self.uses, self.links = CountIndex(uses), CountIndex(links)

    cdef int describe(self, Proposal* candidate, Parse parse) except -1 nogil:
        if candidate.knowers.empty():
            return 0
        self.describe_aspects(candidate, parse)
        return self.describe_governor(candidate, parse)

    cdef int describe_aspects(self, Proposal* candidate, Parse parse) except -1 nogil:
        name = joined(candidate, parse.lemmas_of(candidate.core))
        category = candidate.labels.category if has_labels(candidate) else candidate.listed_as
        cdef long alike, total = self.uses.count(name)
        cdef vector[Circumstance] found = circumstances(parse, candidate.core)
        cdef size_t i
        for i in range(found.size()):
            aspect, value = number(found[i].aspect), joined(candidate, found[i].texts)
            state(candidate, Says.SORT_AND_ASPECT, category, aspect, value)
            if total:
                alike = self.uses.count(name, ASPECT_TEXTS[found[i].aspect], value)
                state(candidate, Says.USES_ALIKE, aspect, roughly(alike), roughly(total))
                measure(candidate, log((total + 1) / (alike + 0.5)) / 3, Says.SURPRISE, aspect)
                state(candidate, Says.LEMMAS_AND_ASPECT, name, aspect, value)
        return 0

    cdef int describe_governor(self, Proposal* candidate, Parse parse) except -1 nogil:
        """How often the word before the candidate takes the candidate's link for its own."""
        cdef int link = candidate.first, governor = governor_of(parse, candidate.first)
        if parse.is_a(candidate.last, SUBORDINATOR):
            link = candidate.last
        if governor < 0 or not parse.is_a(link, LINK):
            return 0
        name = joined(candidate, governor_name(parse, governor))
        cdef double share = self.links.count(name, parse.form(link).link)
        share /= self.links.count(name) + 3
        cdef int level = 0
        for limit in SHARE_LIMITS:
            level += share > limit
        is_verb, comes_again = parse.is_a(governor, VERB), recurs(parse, link, candidate.last)
        measure(candidate, share, Says.GOVERNOR_SHARE, flag(is_verb), flag(comes_again))
        return state(candidate, Says.GOVERNOR, flag(is_verb), parse.role(link), number(level))


def aspects_of(Parse parse not None, tuple core):
    """The name and the value of each aspect that applies to some words."""
    cdef vector[Circumstance] found = circumstances(parse, tokens_from(core))
    return [(ASPECT_NAMES[each.aspect], " ".join(objects_of(each.texts))) for each in found]


def governments(Parse parse not None, in_mwes):
    """The name of each word that may govern a link, alone and with any link that is no MWE's."""
    cdef list found = []
    cdef int token, governor
    for token in range(parse.length):
        if parse.is_a(token, GOVERNING):
            found.append((" ".join(objects_of(governor_name(parse, token))),))
        governor = governor_of(parse, token) if parse.is_a(token, LINK) else -1
        if governor >= 0 and token not in in_mwes:
            name = " ".join(objects_of(governor_name(parse, governor)))
            found.append((name, object_of(parse.form(token).link)))
    return found


cdef bint recurs(Parse parse, int link, int last) noexcept nogil:
    """Whether a link comes again in the clause after a candidate, and may serve its governor."""
    cdef int token
    for token in range(last + 2, last + LINK_REACH):
        if parse.is_a(token, FINITE_VERB):
            break
        if parse.is_a(token, LINK) and same(parse.form(token).link, parse.form(link).link):
            return True
    return False


cdef Values governor_name(Parse parse, int token) noexcept nogil:
    """A word's lemma. A verb takes other complements with a reflexive, so that is added."""
    if parse.is_a(token, VERB) and clitic_of(token, parse.tables.reflexive.text, parse) >= 0:
        return two(parse.tables.reflexive.text, parse.lemma(token))
    return Values(1, parse.lemma(token))


cdef int governor_of(Parse parse, int token) noexcept nogil:
    """The word that a link at this token would most naturally complete, or -1."""
    token -= 1
    while parse.is_a(token, ADVERB | CLITIC):
        token -= 1
    return token if parse.is_a(token, GOVERNING) else -1


cdef vector[Circumstance] circumstances(Parse parse, Tokens& core) noexcept nogil:
    """One for each aspect that applies to some words."""
    cdef int after = core.back() + 1
    cdef vector[Circumstance] found
    found.push_back(Circumstance(Aspect.FOLLOWER, Values(1, class_of(parse, after))))
    if parse.is_a(after, LINK):
        start = A_DETERMINER if parse.form(after).has_article else class_of(parse, after + 1)
        found.push_back(Circumstance(Aspect.COMPLEMENT, two(parse.form(after).link, start)))
    for token in core:
        if parse.is_a(token, VERB):
            found.push_back(Circumstance(Aspect.VERB_COMPLEMENTS, complements(parse, core, token)))
            found.push_back(Circumstance(Aspect.SUBJECT, first_clitic(parse, core, token)))
            return found
    found.push_back(Circumstance(Aspect.PREDECESSOR, Values(1, class_of(parse, core[0] - 1))))
    return found


cdef Values complements(Parse parse, Tokens& core, int verb) noexcept nogil:
    """The relations of a verb's first few dependents after it and outside the core, as a set."""
    cdef Values relations
    cdef int token, count = 0
    for token in range(verb + 1, parse.length):
        if parse.head(token) == verb and not (holds(core, token) or parse.is_a(token, PUNCTUATION)):
            count += 1
            if count <= MOST_COMPLEMENTS and not is_among(parse.relation(token), relations):
                relations.push_back(parse.relation(token))
    sort(relations.begin(), relations.end(), precedes)
    return relations


cdef Values first_clitic(Parse parse, Tokens& core, int verb) noexcept nogil:
    """The lemma of the first clitic that depends on a verb and is outside the core, if any."""
    cdef int token
    for token in range(parse.length):
        if parse.head(token) == verb and parse.is_a(token, CLITIC) and not holds(core, token):
            return Values(1, parse.lemma(token))
    return Values()


cdef Text class_of(Parse parse, int token) noexcept nogil:
    """A word's role, or a link itself, or EMPTY at a pause."""
    if parse.is_a(token, PUNCTUATION):
        return EMPTY
    return parse.form(token).link if parse.is_a(token, LINK) else parse.role(token)
