# The identities of facts. tsg/mwe/facts.py says what a fact is.

from libc.stdint cimport uint64_t
from libcpp.vector cimport vector

from tsg.mwe import facts

# An identity has the number of its template in its highest byte, and a hash of its values below.
cpdef enum:
    TEMPLATE_SHIFT = 56


# Cython fills these structs by name, from the enumerations in Python.
cdef struct Templates:
    int KIND, LISTED_BY_USER, POSTERIOR, LOG_ODDS, PARSED_AS, PHRASE_ENDS_INSIDE, PHRASE_GOES_ON
    int SHARE_OF_MWES, TIMES_AN_MWE, TIMES_NOT_AN_MWE, LIKENESS, LIKENESS_AND_CATEGORY, SAME_ROLES
    int CATEGORY, EDGE_WORD_IN_MWES, WORDS_MET, LINKED, LINK, VERB_TAG_AND_LINK, VERB
    int VERB_AND_LINK, PARTNER, PARTNER_ENDING, NOUN_CLASSES, PAIR_SHARE, PAIRS_THAT_WERE_MWES
    int PAIRS_THAT_WERE_NOT, KIND_AND_TAGS, LENGTH, LEMMAS, KIND_AND_NEXT, KIND_AND_SUBTREES
    int GAP_LENGTH, GAP_TAGS, GAP_WORD, IN_LISTS, NUMBER_OF_LISTS, MAIN_WORDS, ATTACHMENT
    int CATEGORY_AND_ENDS, CATEGORY_AND_COMPLEMENT, CHANGE, LISTED_AS, LIST_AND_FIT, GRADE
    int GRADE_AND_CATEGORY, RIVAL_AND_STRENGTH, RIVAL_AND_ROLE, SORT_AND_ASPECT, USES_ALIKE
    int LEMMAS_AND_ASPECT, GOVERNOR, SURPRISE, CLASS_BEFORE, CLASS_AFTER, LEMMA_BEFORE, LEMMA_AFTER
    int OUTER_HEAD, OUTER_DEPENDENT, TOPIC, MEANING_BEFORE, COHESION, GOVERNOR_SHARE


cdef struct Edges:
    int FIRST, LAST


cdef Templates Says = facts.Says.__members__
cdef Edges Edge = facts.Edge.__members__
cdef dict TEMPLATES = {template.value: template for template in facts.Says}
cdef vector[int] ROUGHLY = map(facts.roughly, range(max(facts.COUNT_LIMITS) + 2))


cpdef uint64_t identity(tuple fact) except? 0:
    """The number under which a model stores a fact's weight."""
    if not fact:
        raise ValueError("a fact has no template")
    return with_template(fact[0], hash_tuple(fact))


cdef inline uint64_t identity_of(
    int template, Value a, Value b, Value c, Value d, Value e
) noexcept nogil:
    """The `identity` of a fact, given as its template and its values, padded with NOTHING."""
    cdef uint64_t bits = with_item(with_item(with_item(EMPTY_TUPLE, number(template)), a), b)
    return with_template(template, with_item(with_item(with_item(bits, c), d), e))


cdef tuple fact_of(int template, Value a, Value b, Value c, Value d, Value e):
    """The same fact as a tuple."""
    values = object_of(a), object_of(b), object_of(c), object_of(d), object_of(e)
    return TEMPLATES[template], *[value for value in values if value is not None]


cdef inline uint64_t with_template(uint64_t template, uint64_t bits) noexcept nogil:
    return template << TEMPLATE_SHIFT | bits >> (64 - TEMPLATE_SHIFT)


cdef inline int template_of(uint64_t identity) noexcept nogil:
    return identity >> TEMPLATE_SHIFT


cdef inline Value roughly(long count) noexcept nogil:
    """What the function of this name in tsg/mwe/facts.py gives, read from a table."""
    return number(ROUGHLY[min(max(count, 0), <long>ROUGHLY.size() - 1)])
