# The identities of facts. tsg/mwe/facts.py says what a fact is.

from hashing cimport hash_string
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector
from table cimport mix

from types import SimpleNamespace

import tsg.mwe.facts

# An identity has the number of its template in its highest byte, and a hash of its values below.
cpdef enum:
    TEMPLATE_SHIFT = 56

cdef enum:
    EMPTY_TUPLE = 1  # its hash


cdef members(enumeration):
    """The members of an enumeration, in an object from which they are quicker to get."""
    return SimpleNamespace(**enumeration.__members__)


# The templates that the kernel uses. Cython fills this struct by name, from their enumeration.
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


cdef Templates Says = tsg.mwe.facts.Says.__members__
cdef dict TEMPLATES = {template.value: template for template in tsg.mwe.facts.Says}
cdef Edge = members(tsg.mwe.facts.Edge)
cdef vector[int] ROUGHLY = map(tsg.mwe.facts.roughly, range(tsg.mwe.facts.COUNT_LIMITS[-1] + 2))


cpdef uint64_t identity(tuple fact) except? 0:
    """The number under which a model stores a fact's weight."""
    return with_template(fact[0], hash_value(fact))


cdef inline uint64_t identity_of(int template, a, b, c, d, e) except? 0:
    """The `identity` of a fact that is given as its template and its values, padded with None."""
    cdef uint64_t bits = with_item(with_item(mix(EMPTY_TUPLE + template), a), b)
    return with_template(template, with_item(with_item(with_item(bits, c), d), e))


cdef inline uint64_t with_template(uint64_t template, uint64_t bits) noexcept nogil:
    return template << TEMPLATE_SHIFT | bits >> (64 - TEMPLATE_SHIFT)


cdef inline int template_of(uint64_t identity) noexcept nogil:
    return identity >> TEMPLATE_SHIFT


cdef inline uint64_t with_item(uint64_t bits, item) except? 0:
    """The hash of a tuple, from that of all its items but the last. None is mere padding."""
    return bits if item is None else mix(bits + hash_value(item))


cdef inline uint64_t hash_value(value) except? 0xFFFFFFFF:
    """The hash of a text, a small natural number, or a tuple of such values."""
    if isinstance(value, str):
        return hash_string(<str>value)
    return hash_tuple(<tuple>value) if isinstance(value, tuple) else <uint64_t>value


cdef uint64_t hash_tuple(tuple items) except? 0:
    cdef uint64_t bits = EMPTY_TUPLE
    for item in items:
        bits = with_item(bits, item)
    return bits


cdef inline int roughly(long count) noexcept nogil:
    """What the function of this name in tsg/mwe/facts.py gives, read from a table."""
    return ROUGHLY[min(max(count, 0), <long>ROUGHLY.size() - 1)]
