"""Where tokens lie in their text."""


def locate(str text not None, tokens, Py_ssize_t origin=0):
    """The offsets of tokens that follow one another in a text, counted from `origin`."""
    cdef list offsets = []
    cdef Py_ssize_t start, end = origin
    for token in tokens:
        start = text.find(token, end)
        end = start + len(token)
        offsets.append((start - origin, end - origin))
    return tuple(offsets)
