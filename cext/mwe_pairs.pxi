# The verbs that a parse links to a noun or a clitic, their *partner*, and the facts about them.

import tsg.mwe.facts

cdef tuple COUNTED = tuple(tsg.mwe.facts.Counted)


cpdef list linked_pairs(Parse parse):
    """(verb, partner) for each noun or clitic that depends on a verb, or that a verb modifies."""
    cdef list pairs = []
    cdef int token, head
    for token in range(parse.length):
        head = parse.head(token)
        if parse.is_a(head, VERB) and parse.is_a(token, NOUN | CLITIC):
            pairs.append((head, token))
        elif parse.is_a(token, VERB) and parse.is_a(head, NOUN):
            pairs.append((token, head))
    return pairs


cpdef tuple pairs_at(Parse parse, int verb, int partner):
    """In the order of `Counted`: the `Pair`, its verb with any partner, and the reverse."""
    verb_lemma, partner_lemma = parse.lemmas[verb], parse.lemmas[partner]
    tag = "" if parse.is_a(partner, NOUN) else parse.tags[partner]
    return (verb_lemma, partner_lemma, tag), (verb_lemma, "", tag), ("", partner_lemma, tag)


def propose_pairs(Candidates candidates not None, dict usual_labels, rights, wrongs):
    """`rights` and `wrongs` are the indexes of the source `Pairs`."""
    cdef Parse parse = candidates.parse
    cdef Candidate candidate
    cdef int verb, partner, place
    cdef long right, wrong
    for verb, partner in linked_pairs(parse):
        pairs = pairs_at(parse, verb, partner)
        labels = usual_labels.get(pairs[1]) or usual_labels.get(pairs[2])
        if not labels:
            continue
        role = parse.role(partner)
        origin = Origin.VERB_AND_NOUN if parse.is_a(partner, NOUN) else Origin.VERB_AND_CLITIC
        candidate = candidates.propose((min(verb, partner), max(verb, partner)), origin)
        candidate.labels = candidate.labels or labels
        state_link(candidate, pairs[0], verb, partner, parse)
        for place in range(len(COUNTED)):
            right, wrong = rights.count(pairs[place]), wrongs.count(pairs[place])
            is_known, counted = candidate.is_known, COUNTED[place]
            share = right / (right + wrong + 1.0)
            candidate.measure(share, Says.PAIR_SHARE, is_known, role, counted)
            candidate.state(Says.PAIRS_THAT_WERE_MWES, is_known, role, counted, roughly(right))
            candidate.state(Says.PAIRS_THAT_WERE_NOT, is_known, role, counted, roughly(wrong))


cdef int state_link(Candidate candidate, tuple pair, int verb, int partner, Parse parse) except -1:
    cdef int dependent = partner if parse.head(partner) == verb else verb
    link = parse.relations[dependent], dependent == candidate.first
    verb_lemma, partner_lemma, clitic_tag = pair
    candidate.state(Says.LINKED, candidate.kind)
    candidate.state(Says.LINK, candidate.is_known, link)
    candidate.state(Says.VERB_TAG_AND_LINK, parse.tags[verb], link)
    candidate.state(Says.VERB, verb_lemma, clitic_tag)
    candidate.state(Says.VERB_AND_LINK, verb_lemma, clitic_tag, link)
    candidate.state(Says.PARTNER, partner_lemma, clitic_tag)
    candidate.state(Says.PARTNER_ENDING, (<str?>partner_lemma)[-3:])
    if parse.is_a(partner, NOUN):
        candidate.state(Says.NOUN_CLASSES, parse.words[partner].classes)
    return 0
