# From a sentence's phrases to the heads of its words. tsg/trees/heads.py defines them.
#
# The walk keeps, for each token, the head of the largest constituent so far that starts at it, and
# where that ends. A phrase's children are then found by hopping from its start to its end.

from libcpp.vector cimport vector
from values cimport Text, Values, same


cdef struct Headed:
    int start, end
    Text* label
    Values* rule

ctypedef Text* Relation


cdef inline vector[int] find_heads(
    vector[Headed]& phrases, vector[Relation]& relations
) noexcept nogil:
    """`phrases` have the children first. `relations` come as the tags, and are changed in place."""
    cdef int position, head, length = relations.size()
    cdef vector[int] heads = vector[int](length, -1), tops, ends, children
    cdef Headed phrase
    for position in range(length):
        tops.push_back(position)
        ends.push_back(position + 1)
    for phrase in phrases:
        children.clear()
        position = phrase.start
        while position < phrase.end:
            children.push_back(tops[position])
            position = ends[position]
        head = head_among(children, relations, phrase.rule[0])
        for position in children:
            heads[position] = head
        tops[phrase.start], ends[phrase.start] = head, phrase.end
        heads[head], relations[head] = -1, phrase.label
    return heads


cdef inline int head_among(
    vector[int]& children, vector[Relation]& relations, Values& rule
) noexcept nogil:
    for wanted in rule:
        for child in children:
            if same(relations[child][0], wanted):
                return child
    return children[0]
