"""From a sentence's phrases, as brackets with the children first, to its tree and its heads.

The walk to the tree keeps, for each token, the largest constituent so far that starts at it and
where that ends. A bracket's children are then found by hopping from its start to its end.
"""

from heads cimport Headed, Relation, find_heads
from libcpp.vector cimport vector
from values cimport Values, object_of, text_of, texts_of


cdef int check(Py_ssize_t start, Py_ssize_t end, Py_ssize_t length) except -1:
    if not 0 <= start < end <= length:
        raise IndexError("a bracket lies outside its sentence")
    return 0


def restored(tree_type, leaves, brackets):
    """The tree that `restore` in tsg/trees/symbols.py defines."""
    cdef list tops = list(leaves), children
    cdef vector[Py_ssize_t] ends = range(1, len(tops) + 1)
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
    cdef tuple names = tuple(tags), spans = tuple(brackets)
    cdef Values tag_texts = texts_of(names), labels = Values(len(spans))
    cdef vector[Values] rules = vector[Values](len(spans))
    cdef vector[Relation] relations
    cdef vector[Headed] phrases
    cdef size_t i
    for i in range(tag_texts.size()):
        relations.push_back(&tag_texts[i])
    for i, (start, end, label) in enumerate(spans):
        check(start, end, len(names))
        labels[i], rules[i] = text_of(label), texts_of(tuple(head_rules.get(label, ())))
        phrases.push_back(Headed(start, end, &labels[i], &rules[i]))
    heads = find_heads(phrases, relations)
    return heads, [object_of(relation[0]) for relation in relations]
