# A parse's tree in bracket notation, for a caller who never looks at its nodes.

from cpython.unicode cimport PyUnicode_4BYTE_KIND, PyUnicode_FromKindAndData
from libcpp.vector cimport vector

ctypedef vector[Py_UCS4] Characters


cdef str notation_of(Parse parse, tokens, escape):
    """The children of the root, each after a space. `escape` spells a word that has a mark."""
    cdef vector[int] outermost = vector[int](parse.length, -1), inside  # brackets, by their start
    cdef vector[int] closing = vector[int](parse.length, 1)  # by token, the nodes that end there
    cdef Characters written
    cdef Bracket bracket
    cdef int token, place, opened
    if len(tokens) != parse.length:
        raise ValueError("each tag needs one token")
    written.reserve(32 * parse.length)
    for bracket in parse.brackets:
        inside.push_back(outermost[bracket.start])
        outermost[bracket.start] = inside.size() - 1
    for token, word in enumerate(tokens):
        place = outermost[token]
        while place >= 0:
            opened = open_bracket(written, parse.brackets[place], parse.bracketer)
            closing[parse.brackets[place].end - 1] += opened
            place = inside[place]
        open_node(written, parse.tag(token))
        written.push_back(" ")
        spelled = str(word if word.isalpha() else escape(word))
        write(written, <PyObject*>spelled)
        written.resize(written.size() + closing[token], ")")
    return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, written.data(), written.size())


cdef int open_bracket(Characters& written, Bracket bracket, Bracketer bracketer) except -1:
    """Open a node for each of its labels, and count them."""
    if <size_t>bracket.symbol == bracketer.chains.size():
        open_node(written, bracket.label)
        return 1
    for label in bracketer.chains[bracket.symbol]:
        open_node(written, label)
    return bracketer.chains[bracket.symbol].size()


cdef inline int open_node(Characters& written, Text label) except -1:
    written.push_back(" ")
    written.push_back("(")
    return write(written, label.item)


cdef inline int write(Characters& written, PyObject* text) except -1:
    cdef Py_ssize_t place
    for place in range(length_of(text)):
        written.push_back(character_of(text, place))
    return 0
