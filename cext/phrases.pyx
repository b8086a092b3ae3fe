"""From a sentence's phrases, as brackets with the children first, to its tree and its heads.

Both walks keep, for each token, the largest constituent so far that starts at it and where that
ends. A bracket's children are then found by hopping from its start to its end.
"""

from libcpp.vector cimport vector


cdef vector[Py_ssize_t] counting_from(Py_ssize_t first, Py_ssize_t length):
    cdef vector[Py_ssize_t] numbers = vector[Py_ssize_t](length)
    cdef Py_ssize_t i
    for i in range(length):
        numbers[i] = first + i
    return numbers


cdef int check(Py_ssize_t start, Py_ssize_t end, Py_ssize_t length) except -1:
    if not 0 <= start < end <= length:
        raise IndexError("a bracket lies outside its sentence")
    return 0


def restored(tree_type, leaves, brackets):
    """The tree that `restore` in tsg/trees/symbols.py defines."""
    cdef list tops = list(leaves), children
    cdef vector[Py_ssize_t] ends = counting_from(1, len(tops))
    cdef Py_ssize_t start, end, position
    check(0, 1, len(tops))
    for start, end, symbol in brackets:
        kind = symbol.kind
        if kind == "tag" or kind == "partial":
            continue
        check(start, end, len(tops))
        children, position = [], start
        while position < end:
            children.append(tops[position])
            position = ends[position]
        below = tuple(children)
        for label in reversed(<tuple?>symbol.labels):
            below = (tree_type(label, below),)
        tops[start], ends[start] = below[0], end
    return tops[0]


def heads_and_relations(head_rules, tags, brackets):
    """The two lists that `dependencies` in tsg/trees/heads.py defines."""
    cdef list relations = list(tags)
    cdef Py_ssize_t start, end, position, head, length = len(relations)
    cdef vector[Py_ssize_t] tops = counting_from(0, length), ends = counting_from(1, length)
    cdef vector[Py_ssize_t] heads = vector[Py_ssize_t](length, -1), children
    for start, end, label in brackets:
        check(start, end, length)
        children.clear()
        position = start
        while position < end:
            children.push_back(tops[position])
            position = ends[position]
        head = children[0]
        if children.size() > 1:
            head = head_among(children, relations, head_rules.get(label, ()))
            for position in children:
                heads[position] = head
        tops[start], ends[start], heads[head], relations[head] = head, end, -1, label
    return heads, relations


cdef Py_ssize_t head_among(vector[Py_ssize_t]& children, list relations, rule) except -1:
    cdef Py_ssize_t child
    for wanted in rule:
        for child in children:
            if <str?>relations[child] == <str?>wanted:
                return child
    return children[0]
