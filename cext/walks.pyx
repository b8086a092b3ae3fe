"""The walks over a tree that reading, writing and scoring take for every sentence.

A node is a `Tree` of tsg/trees/tree.py. C's stack has no guard of its own, so each walk that
recurses asks Python for leave, and too deep a tree raises RecursionError.
"""

cdef extern from "Python.h":
    int Py_EnterRecursiveCall(const char* where) except -1
    void Py_LeaveRecursiveCall()


def leaves(tree):
    """The childless nodes, from left to right."""
    cdef list found = [], waiting = [tree]
    cdef tuple children
    while waiting:
        node = waiting.pop()
        children = tuple(node.children)
        if not children:
            found.append(node)
        for child in reversed(children):
            waiting.append(child)
    return found


def spans(tree):
    """Each phrase with its half-open span of leaves, children first."""
    cdef list found = []
    add_spans(tree, 0, found)
    return found


cdef Py_ssize_t add_spans(node, Py_ssize_t start, list found) except -1:
    """Returns where the node ends."""
    cdef Py_ssize_t end = start
    children = node.children
    if not children:
        return start + 1
    Py_EnterRecursiveCall(" in a tree")
    try:
        for child in children:
            end = add_spans(child, end, found)
    finally:
        Py_LeaveRecursiveCall()
    found.append((node, start, end))
    return end


def written(tree, escape, str link_mark):
    """The tree in bracket notation. `escape` spells each word that is not all letters."""
    cdef list pieces = []
    add_pieces(tree, escape, link_mark, pieces)
    return "".join(pieces)


cdef int add_pieces(node, escape, str link_mark, list pieces) except -1:
    pieces.append("(")
    pieces.append(node.label)
    word = node.word
    if word is not None:
        pieces.append(" ")
        pieces.append(word if word.isalpha() else escape(word))
    else:
        if node.link:
            pieces.append(f"{link_mark}{node.link}")
        if not node.children:
            pieces.append(" ")
        Py_EnterRecursiveCall(" in a tree")
        try:
            for child in node.children:
                pieces.append(" ")
                add_pieces(child, escape, link_mark, pieces)
        finally:
            Py_LeaveRecursiveCall()
    pieces.append(")")
    return 0


cpdef tuple relabelled(nodes, phrase_label, leaf_tag, int levels):
    """The nodes under new labels, without the leaves that get none, or the phrases left empty.

    `phrase_label` takes a label, and `leaf_tag` a label and a word. A node that stays the same is
    not copied. Going down more than `levels` raises RecursionError.
    """
    cdef list kept = []
    cdef bint changed = False
    if levels <= 0:
        raise RecursionError
    for node in nodes:
        old_label, old_children = node.label, node.children
        if old_children:
            label = phrase_label(old_label)
            children = relabelled(old_children, phrase_label, leaf_tag, levels - 1)
            if not children:
                label = None
        else:
            label, children = leaf_tag(old_label, node.word), old_children
        if label == old_label and children is old_children:
            kept.append(node)
            continue
        changed = True
        if label is not None:
            kept.append(type(node)(label, children, node.word, node.link))
    return tuple(kept if changed else nodes)
