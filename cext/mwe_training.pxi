# The matches of the training data's expressions, and the facts about them.

cimport cython
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector
from table cimport mix

from tsg.mwe import facts


cdef struct Likenesses:
    int SAME_WORDS, SAME_LEMMAS, AKIN


cdef Likenesses Likeness = facts.Likeness.__members__
cdef Text TRAINING = text_of("training"), ANY_VERB = text_of("finite verb")

# An expression that the user listed is weighed as if so many of its matches had been MWEs.
cdef int[2] AS_IF_LISTED = [9, 2]  # unbroken, and with a gap


# The `Known` of tsg/mwe/sources/known.py. Its counts are for unbroken matches, and for others.
cdef struct Known:
    Value entry
    Values lemmas, forms, roles
    Labels labels
    long[2] right, wrong
    bint allows_gap, is_listed


@cython.final
@cython.no_gc
cdef class KeptKnown:
    cdef Known known
    cdef readonly object entry  # it keeps the texts alive

    def __init__(self, entry):
        cdef Known* read = &self.known
        self.entry = entry
        read.entry, read.labels = value_of(entry.lemmas), labels_from(entry.labels)
        read.lemmas, read.forms = texts_of(entry.lemmas), texts_of(entry.forms)
        read.roles, read.allows_gap = texts_of(entry.roles), entry.allows_gap
        (read.right[0], read.wrong[0]), (read.right[1], read.wrong[1]) = entry.attested
        read.is_listed = entry.is_listed


# Some tokens that have the lemmas of an entry.
cdef struct Finding:
    Tokens tokens
    int place  # the entry's
    Known* known


cdef inline long times_an_mwe(Known* known, bint with_gap) noexcept nogil:
    return AS_IF_LISTED[with_gap] if known.is_listed else known.right[with_gap]


cdef inline long times_in_all(Known* known) noexcept nogil:
    return times_an_mwe(known, False) + times_an_mwe(known, True)


@cython.final
cdef class TrainingEvidence(Evidence):
    """It reads a `KnownTable`."""

    cdef object entries
    cdef dict met  # by its place, the `KeptKnown` of each entry that a sentence has had
    cdef Trie trie
    cdef CountIndex first_words, last_words, neighbours

    def __init__(self, entries, neighbours):
        self.entries, self.met, self.trie = entries, {}, Trie(entries.nodes, entries.node_entries)
        self.first_words = CountIndex(entries.first_words)
        self.last_words, self.neighbours = CountIndex(entries.last_words), CountIndex(neighbours)

    def matches(self, Parse parse not None):
        """For each set of tokens, the best attested entry that it matches."""
        cdef vector[Occurrence] found = self.trie.occurrences(parse)
        cdef vector[Finding] findings = self.read(found), best = best_findings(findings, parse)
        return {tuple_of(each.tokens): self.met[each.place].entry for each in best}

    def propose_all(self, Batch batch not None):
        """Only the reading of entries needs the global lock."""
        cdef size_t i, count = batch.sentences.size()
        cdef vector[vector[Occurrence]] found
        cdef vector[vector[Finding]] findings
        self.keep_in(batch)
        with nogil:
            for i in range(count):
                found.push_back(self.trie.occurrences((<Candidates>batch.sentences[i]).parse))
        for i in range(count):
            findings.push_back(self.read(found[i]))
        with nogil:
            for i in range(count):
                propose_known(findings[i], <Candidates>batch.sentences[i])

    cdef vector[Finding] read(self, vector[Occurrence]& found) except *:
        """It takes the tokens out of the occurrences."""
        cdef vector[Finding] findings = vector[Finding](found.size())
        cdef KeptKnown kept
        cdef size_t i
        for i in range(found.size()):
            place = found[i].entry
            kept = self.met.get(place) or self.met.setdefault(place, KeptKnown(self.entries[place]))
            findings[i].place, findings[i].known = place, &kept.known
            findings[i].tokens.swap(found[i].tokens)
        return findings

    cdef int describe(self, Proposal* candidate, Parse parse) except -1 nogil:
        """Of a new candidate: words that met in training, and were no MWE, are seldom one now."""
        if not is_nothing(candidate.entry):
            return 0
        self.state_edge(candidate, Edge.FIRST, parse.at(candidate.first))
        self.state_edge(candidate, Edge.LAST, parse.at(candidate.last))
        if not candidate.fits_a_bracket:
            return 0
        cdef long meetings = self.meetings_at(candidate.first, parse)
        cdef int token
        for token in range(candidate.first + 1, candidate.last):
            meetings = min(meetings, self.meetings_at(token, parse))
        has_two_words = flag(candidate.tokens.size() == 2)
        return state(candidate, Says.WORDS_MET, candidate.kind, has_two_words, roughly(meetings))

    cdef int state_edge(self, Proposal* candidate, int edge, Token* token) except -1 nogil:
        cdef bint is_first = edge == Edge.FIRST
        lemma, role = token.lemma.plain, token.tag.role
        count = self.first_words.count(lemma) if is_first else self.last_words.count(lemma)
        return state(candidate, Says.EDGE_WORD_IN_MWES, number(edge), role, roughly(count))

    cdef inline long meetings_at(self, int token, Parse parse) noexcept nogil:
        return self.neighbours.count(parse.lemma(token), parse.lemma(token + 1))


cdef int propose_known(vector[Finding]& findings, Candidates candidates) except -1 nogil:
    cdef vector[Finding] best = best_findings(findings, candidates.parse)
    cdef size_t i
    for i in range(best.size()):
        state_known(candidates.add(best[i].tokens, Origin.KNOWN), best[i].known, candidates.parse)
    return 0


cdef vector[Finding] best_findings(vector[Finding]& findings, Parse parse) noexcept nogil:
    """For each set of tokens, that with the best attested entry."""
    cdef vector[Finding] best
    cdef size_t i, rival
    for i in range(findings.size()):
        if not may_be_meant(findings[i].known, findings[i].tokens, parse):
            continue
        rival = 0
        while rival < best.size() and best[rival].tokens != findings[i].tokens:
            rival += 1
        if rival == best.size():
            best.push_back(findings[i])
        elif times_in_all(findings[i].known) > times_in_all(best[rival].known):
            best[rival] = findings[i]
    return best


cdef bint may_be_meant(Known* known, Tokens& tokens, Parse parse) noexcept nogil:
    """Not across a gap that it never has, nor where its reflexive clitic is a mere object."""
    if has_gap(tokens) and not known.allows_gap:
        return False
    for token in tokens:
        if same(parse.lemma(token), parse.tables.reflexive.text):
            return True
    return not is_among(parse.tables.reflexive.text, known.lemmas)


cdef int state_known(Proposal* candidate, Known* known, Parse parse) except -1 nogil:
    cdef bint with_gap = candidate.has_gap
    candidate.labels, candidate.entry = known.labels, known.entry
    candidate.right, candidate.wrong = known.right[with_gap], known.wrong[with_gap]
    if known.is_listed:
        candidate.knowers.push_back(USER)
    if not known.is_listed or known.right[0] + known.right[1] + known.wrong[0] + known.wrong[1]:
        candidate.knowers.push_back(TRAINING)

    cdef long right = times_an_mwe(known, with_gap)
    cdef long wrong = 0 if known.is_listed else known.wrong[with_gap]
    kind, category = candidate.kind, known.labels.category
    likeness = number(likeness_of(candidate.tokens, known, parse))
    has_same_roles = flag(are_anagrams(roles_at(parse, candidate.tokens), known.roles))
    measure(candidate, (right + 0.25) / (right + wrong + 0.5), Says.SHARE_OF_MWES, kind)
    state(candidate, Says.TIMES_AN_MWE, kind, roughly(right))
    state(candidate, Says.TIMES_NOT_AN_MWE, kind, roughly(wrong))
    state(candidate, Says.LIKENESS, kind, likeness)
    state(candidate, Says.LIKENESS_AND_CATEGORY, kind, likeness, category)
    state(candidate, Says.SAME_ROLES, kind, has_same_roles)
    return state(candidate, Says.CATEGORY, kind, category)


cdef int likeness_of(Tokens& tokens, Known* known, Parse parse) noexcept nogil:
    forms = plain_forms_at(parse, tokens)
    if is_among(number(hash_joined(forms)), known.forms):
        return Likeness.SAME_WORDS
    if are_anagrams(parse.lemmas_of(tokens), known.lemmas):
        return Likeness.SAME_LEMMAS
    return Likeness.AKIN


cdef bint are_anagrams(Values some, Values& others) noexcept nogil:
    """Whether two sequences have the same items, in any order. A sum of hashes ignores order."""
    cdef uint64_t difference = 0
    for value in some:
        difference += mix(value.hash)
    for value in others:
        difference -= mix(value.hash)
    return difference == 0


cdef Values plain_forms_at(Parse parse, Tokens& tokens) noexcept nogil:
    cdef Values forms
    for token in tokens:
        forms.push_back(parse.form(token).plain)
    return forms


cdef Values roles_at(Parse parse, Tokens& tokens) noexcept nogil:
    """The tokens' roles, with all the forms of a verb alike."""
    cdef Values roles
    for token in tokens:
        roles.push_back(ANY_VERB if parse.is_a(token, VERB) else parse.role(token))
    return roles


def spelling_of(Parse parse not None, tuple tokens):
    return " ".join(objects_of(plain_forms_at(parse, tokens_from(tokens))))


def roles_of(Parse parse not None, tuple tokens):
    return objects_of(roles_at(parse, tokens_from(tokens)))
