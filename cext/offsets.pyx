"""Where tokens lie in their text."""

# Most tokens are short and near the start of their sentence, so the same pairs of offsets recur.
# Each is made once, which saves making, pickling and freeing a tuple for every token.
cdef enum:
    STARTS = 512
    LENGTHS = 16

cdef list pairs = [None] * (STARTS * LENGTHS)


def locate(str text not None, tokens, Py_ssize_t origin=0):
    """The offsets of tokens that follow one another in a text, counted from `origin`."""
    cdef list offsets = []
    cdef Py_ssize_t start, end = origin
    for token in tokens:
        start = text.find(token, end)
        end = start + len(token)
        offsets.append(pair(start - origin, end - start))
    return tuple(offsets)


cdef inline pair(Py_ssize_t start, Py_ssize_t length):
    if not (0 <= start < STARTS and length < LENGTHS):
        return start, start + length
    cdef Py_ssize_t place = start * LENGTHS + length
    if pairs[place] is None:
        pairs[place] = start, start + length
    return pairs[place]
