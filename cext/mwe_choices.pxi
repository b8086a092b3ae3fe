# A sentence as the searches for expressions read it.

from libc.stdint cimport uint64_t
from libcpp.vector cimport vector


# For each token, the hashes of the words of an expression that it may stand for.
cdef struct Choices:
    vector[uint64_t] words
    vector[int] starts  # a token has the words from its start to that of the next
    int length


cdef Choices no_choices(int tokens) noexcept nogil:
    """It has room for so many tokens."""
    cdef Choices choices
    choices.words.reserve(4 * tokens)
    choices.starts.reserve(tokens + 1)
    choices.starts.push_back(0)
    choices.length = 0
    return choices


cdef int add_token(Choices& choices, Values& words, Text further=NOTHING) except -1 nogil:
    for word in words:
        choices.words.push_back(word.hash)
    if not is_nothing(further):
        choices.words.push_back(further.hash)
    choices.starts.push_back(choices.words.size())
    choices.length += 1
    return 0
