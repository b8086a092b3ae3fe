# Some of a sentence's tokens, as their indices. They ascend, unless a comment says otherwise.

from libcpp.algorithm cimport sort, unique
from libcpp.vector cimport vector

ctypedef vector[int] Tokens


cdef Tokens tokens_from(indices) except *:
    cdef Tokens tokens = indices
    if tokens.empty():
        raise ValueError("an expression has no tokens")
    return tokens


cdef inline tuple tuple_of(Tokens tokens):
    return tuple([token for token in tokens])


cdef inline Tokens span_of(int start, int end) noexcept nogil:
    cdef Tokens tokens
    cdef int token
    for token in range(start, end):
        tokens.push_back(token)
    return tokens


cdef inline Tokens followed_by(Tokens tokens, int token) noexcept nogil:
    tokens.push_back(token)
    return tokens


cdef inline Tokens in_order(Tokens tokens) noexcept nogil:
    """Tokens that came in any order, each only once."""
    sort(tokens.begin(), tokens.end())
    tokens.erase(unique(tokens.begin(), tokens.end()), tokens.end())
    return tokens


cdef inline bint has_gap(Tokens& tokens) noexcept nogil:
    return tokens.back() - tokens.front() >= <int>tokens.size()


cdef inline bint holds(Tokens& tokens, int token) noexcept nogil:
    for each in tokens:
        if each == token:
            return True
    return False


cdef size_t in_common(Tokens& tokens, Tokens& others) noexcept nogil:
    cdef size_t count = 0
    for token in tokens:
        count += holds(others, token)
    return count
