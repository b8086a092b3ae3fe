# The *aspects* of the setting in which some words are used, and the facts about them.

from libc.math cimport log
from libcpp.algorithm cimport lower_bound
from libcpp.vector cimport vector

import tsg.mwe.facts

cdef Aspect = members(tsg.mwe.facts.Aspect)
cdef vector[double] SHARE_LIMITS = [0.02, 0.06, 0.15, 0.35]
cdef int LINK_REACH = 10

ASPECT_NAMES = tuple([str(aspect.value) for aspect in tsg.mwe.facts.Aspect])


def describe_usage(Candidates candidates not None, uses, links):
    """`uses` and `links` are the indexes of the source `Usage`."""
    cdef Candidate candidate
    for candidate in candidates.all():
        if candidate.knowers:
            describe_aspects(candidate, uses, candidates.parse)
            describe_governor(candidate, links, candidates.parse)


cdef int describe_aspects(Candidate candidate, uses, Parse parse) except -1:
    name = " ".join(at(parse.lemmas, candidate.core))
    sort = candidate.listed_as if candidate.labels is None else candidate.labels.category
    cdef long alike, total = uses.count((name,))
    for aspect, value in aspects(parse, candidate.core):
        candidate.state(Says.SORT_AND_ASPECT, sort, aspect, value)
        if total:
            alike = uses.count((name, ASPECT_NAMES[aspect], value))
            candidate.state(Says.USES_ALIKE, aspect, roughly(alike), roughly(total))
            candidate.measure(log((total + 1) / (alike + 0.5)) / 3, Says.SURPRISE, aspect)
            candidate.state(Says.LEMMAS_AND_ASPECT, name, aspect, value)
    return 0


cdef int describe_governor(Candidate candidate, links, Parse parse) except -1:
    """How often the word before the candidate takes the candidate's link for its own."""
    cdef int link = candidate.first, governor = governor_of(parse, candidate.first)
    if parse.is_a(candidate.last, SUBORDINATOR):
        link = candidate.last
    if governor < 0 or not parse.is_a(link, LINK):
        return 0
    lemma = governor_name(parse, governor)
    cdef double share = links.count((lemma, parse.link(link))) / (links.count((lemma,)) + 3)
    cdef int level = (
        lower_bound(SHARE_LIMITS.begin(), SHARE_LIMITS.end(), share) - SHARE_LIMITS.begin()
    )
    cdef bint is_verb = parse.is_a(governor, VERB)
    candidate.measure(share, Says.GOVERNOR_SHARE, is_verb, recurs(parse, link, candidate.last))
    return candidate.state(Says.GOVERNOR, is_verb, parse.role(link), level)


cdef bint recurs(Parse parse, int link, int last) except -1:
    """Whether a link comes again in the clause after a candidate, and may serve its governor."""
    cdef int token
    for token in range(last + 2, min(last + LINK_REACH, parse.length)):
        if parse.is_a(token, FINITE_VERB):
            break
        if parse.is_a(token, LINK) and parse.link(token) == parse.link(link):
            return True
    return False


cpdef str governor_name(Parse parse, int token):
    """A word's lemma. A verb takes other complements with a reflexive, so that is added."""
    reflexive = parse.tables.persons.reflexive
    if parse.is_a(token, VERB) and reflexive in at(parse.lemmas, parse.verb_group(token)):
        return f"{reflexive} {parse.lemmas[token]}"
    return parse.lemmas[token]


cpdef bint may_govern(Parse parse, int token) except -1:
    return parse.is_a(token, VERB | NOUN | ADJECTIVE)


cpdef int governor_of(Parse parse, int token) except -2:
    """The word that a link at this token would most naturally complete, or -1."""
    token -= 1
    while parse.is_a(token, ADVERB | CLITIC):
        token -= 1
    return token if may_govern(parse, token) else -1


cpdef list aspects(Parse parse, tuple core):
    """Each `Aspect` that applies to some words, with its value."""
    cdef int token, after = core[-1] + 1
    cdef list found = [(Aspect.FOLLOWER, class_of(parse, after))]
    if parse.is_a(after, LINK):
        start = "determiner" if parse.form(after).has_article else class_of(parse, after + 1)
        found.append((Aspect.COMPLEMENT, f"{parse.link(after)} {start}"))
    for token in core:
        if parse.is_a(token, VERB):
            return found + verb_aspects(parse, core, token)
    found.append((Aspect.PREDECESSOR, class_of(parse, core[0] - 1)))
    return found


cdef list verb_aspects(Parse parse, tuple core, int verb):
    """From the verb's dependents outside the core: the first three after it, and a clitic."""
    cdef list following = [], clitics = []
    cdef int token
    for token in range(parse.length):
        if parse.head(token) == verb and not holds(core, token):
            if token > verb and not parse.is_a(token, PUNCTUATION):
                following.append(parse.relations[token])
            if parse.is_a(token, CLITIC):
                clitics.append(parse.lemmas[token])
    return [
        (Aspect.VERB_COMPLEMENTS, " ".join(sorted(set(following[:3])))),
        (Aspect.SUBJECT, clitics[0] if clitics else ""),
    ]


cdef str class_of(Parse parse, int token):
    """A word's role, or a link itself, or the empty string at a pause."""
    if parse.is_a(token, PUNCTUATION):
        return ""
    return parse.link(token) if parse.is_a(token, LINK) else parse.role(token)
