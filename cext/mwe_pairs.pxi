# The verbs that a parse links to a noun or a clitic, their *partner*, and the facts about them.

cimport cython
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector
from table cimport Slot, clear, find

from tsg.mwe import facts


cdef struct Countings:
    int PAIR, VERB, PARTNER


cdef Countings Counted = facts.Counted.__members__


cdef struct Link:
    int verb, partner


# The `Pair` of tsg/mwe/sources/pairs.py.
cdef struct Pair:
    Text verb, partner, clitic_tag


cdef vector[Link] links_in(Parse parse) noexcept nogil:
    """One for each noun or clitic that depends on a verb, or that a verb modifies."""
    cdef vector[Link] links
    cdef int token, head
    for token in range(parse.length):
        head = parse.head(token)
        if parse.is_a(head, VERB) and parse.is_a(token, NOUN | CLITIC):
            links.push_back(Link(head, token))
        elif parse.is_a(token, VERB) and parse.is_a(head, NOUN):
            links.push_back(Link(token, head))
    return links


cdef Pair pair_at(Parse parse, Link link, int counted) noexcept nogil:
    """What is counted of a link: the whole pair, its verb with any partner, or the reverse."""
    cdef Pair pair
    pair.verb = EMPTY if counted == Counted.PARTNER else parse.lemma(link.verb)
    pair.partner = EMPTY if counted == Counted.VERB else parse.lemma(link.partner)
    pair.clitic_tag = EMPTY if parse.is_a(link.partner, NOUN) else parse.tag(link.partner)
    return pair


def linked_pairs(Parse parse not None):
    """For each (verb, partner), its three `Pair`s in the order of `Counted`."""
    cdef vector[Link] links = links_in(parse)
    cdef dict found = {}
    for link in links:
        found[link.verb, link.partner] = tuple(
            [texts_in(pair_at(parse, link, counted)) for counted in facts.Counted]
        )
    return found


cdef tuple texts_in(Pair pair):
    return object_of(pair.verb), object_of(pair.partner), object_of(pair.clitic_tag)


@cython.final
cdef class PairEvidence(Evidence):
    """Its arguments are the fields of the source `Pairs`."""

    cdef CountIndex rights, wrongs
    cdef tuple objects  # they keep the labels alive
    cdef vector[Labels] labels  # the first is for the pairs that have none
    cdef vector[Slot] places  # by the hash of a pair, that of its labels

    def __init__(self, rights, wrongs, dict labels not None):
        cdef uint64_t hash
        self.rights, self.wrongs = CountIndex(rights), CountIndex(wrongs)
        self.objects = tuple(labels.values())
        self.labels.push_back(NO_LABELS)
        clear(self.places, len(labels))
        for (verb, partner, clitic_tag), its_labels in labels.items():
            hash = hash_of_words(text_of(verb), text_of(partner), text_of(clitic_tag))
            find(self.places, hash)[0] = Slot(hash, self.labels.size())
            self.labels.push_back(labels_from(its_labels))

    cdef Labels labels_of(self, Pair pair) noexcept nogil:
        cdef uint64_t hash = hash_of_words(pair.verb, pair.partner, pair.clitic_tag)
        return self.labels[find(self.places, hash).value]

    cdef int propose(self, Candidates candidates, Parse parse) except -1 nogil:
        cdef vector[Link] links = links_in(parse)
        for link in links:
            labels = self.labels_of(pair_at(parse, link, Counted.VERB))
            if is_nothing(labels.whole):
                labels = self.labels_of(pair_at(parse, link, Counted.PARTNER))
            if is_nothing(labels.whole):
                continue
            tokens = in_order(followed_by(Tokens(1, link.verb), link.partner))
            is_noun = parse.is_a(link.partner, NOUN)
            origin = Origin.VERB_AND_NOUN if is_noun else Origin.VERB_AND_CLITIC
            candidate = candidates.add(tokens, origin)
            if not has_labels(candidate):
                candidate.labels = labels
            state_link(candidate, link, parse)
            self.state_counts(candidate, link, Counted.PAIR, parse)
            self.state_counts(candidate, link, Counted.VERB, parse)
            self.state_counts(candidate, link, Counted.PARTNER, parse)
        return 0

    cdef int state_counts(
        self, Proposal* candidate, Link link, int counted, Parse parse
    ) except -1 nogil:
        cdef Pair pair = pair_at(parse, link, counted)
        cdef long right = self.rights.count(pair.verb, pair.partner, pair.clitic_tag)
        cdef long wrong = self.wrongs.count(pair.verb, pair.partner, pair.clitic_tag)
        is_known, role, which = flag(candidate.is_known), parse.role(link.partner), number(counted)
        measure(candidate, right / (right + wrong + 1.0), Says.PAIR_SHARE, is_known, role, which)
        state(candidate, Says.PAIRS_THAT_WERE_MWES, is_known, role, which, roughly(right))
        return state(candidate, Says.PAIRS_THAT_WERE_NOT, is_known, role, which, roughly(wrong))


cdef int state_link(Proposal* candidate, Link link, Parse parse) except -1 nogil:
    cdef int dependent = link.partner if parse.head(link.partner) == link.verb else link.verb
    cdef Pair pair = pair_at(parse, link, Counted.PAIR)
    arc = both(candidate, parse.relation(dependent), flag(dependent == candidate.first))
    state(candidate, Says.LINKED, candidate.kind)
    state(candidate, Says.LINK, flag(candidate.is_known), arc)
    state(candidate, Says.VERB_TAG_AND_LINK, parse.tag(link.verb), arc)
    state(candidate, Says.VERB, pair.verb, pair.clitic_tag)
    state(candidate, Says.VERB_AND_LINK, pair.verb, pair.clitic_tag, arc)
    state(candidate, Says.PARTNER, pair.partner, pair.clitic_tag)
    state(candidate, Says.PARTNER_ENDING, ending(candidate, pair.partner, 3))
    if parse.is_a(link.partner, NOUN):
        state(candidate, Says.NOUN_CLASSES, parse.form(link.partner).classes)
    return 0
