"""A tree's fields, and the walks that reading, writing and scoring take for every sentence.

C's stack has no guard of its own, so each walk that recurses asks Python for leave, and too deep a
tree raises RecursionError.
"""

cimport cython
from libcpp.vector cimport vector


cdef extern from "Python.h":
    int Py_EnterRecursiveCall(const char* where) except *
    void Py_LeaveRecursiveCall()


@cython.trashcan(True)  # Frees a deep tree without deep recursion.
cdef class Node:
    """The fields of `Tree`, where the walks can reach them. tsg/trees/tree.py describes them."""

    cdef public object label, children, word
    cdef public Py_ssize_t link

    def __init__(self, label, children=(), word=None, Py_ssize_t link=0):
        self.label, self.children, self.word, self.link = label, children, word, link

    def __reduce__(self):
        return type(self), (self.label, self.children, self.word, self.link)


cdef inline Node checked(node):
    """A checked cast would let None through, whose fields can't be read."""
    if not isinstance(node, Node):
        raise TypeError(f"a tree's children are trees, not {type(node).__name__}")
    return <Node>node


cpdef list leaves(tree):
    """The childless nodes, from left to right."""
    cdef list found = [], above = []  # for each level above the walk, the siblings there
    cdef vector[Py_ssize_t] places  # and the place at which it goes on among them
    cdef tuple children, siblings = (tree,)
    cdef Py_ssize_t place = 0
    while place < len(siblings) or above:
        if place == len(siblings):
            siblings, place = above.pop(), places.back()
            places.pop_back()
            continue
        node = checked(siblings[place])
        children = tuple(node.children)
        place += 1
        if children:
            above.append(siblings)
            places.push_back(place)
            siblings, place = children, 0
        else:
            found.append(node)
    return found


def words(tree):
    return [(<Node>leaf).word for leaf in leaves(tree) if (<Node>leaf).word is not None]


def tags(tree):
    return [(<Node>leaf).label for leaf in leaves(tree) if (<Node>leaf).word is not None]


def spans(tree, str prefix):
    """Each phrase whose label starts with `prefix`, and its span of leaves, children first."""
    cdef list found = []
    add_spans(checked(tree), 0, prefix, found)
    return found


cdef Py_ssize_t add_spans(Node node, Py_ssize_t start, str prefix, list found) except -1:
    """Returns where the node ends."""
    cdef Py_ssize_t end = start
    children = node.children
    if not children:
        return start + 1
    Py_EnterRecursiveCall(" in a tree")
    try:
        for child in children:
            end = add_spans(checked(child), end, prefix, found)
    finally:
        Py_LeaveRecursiveCall()
    if not prefix or str(node.label).startswith(prefix):
        found.append((node, start, end))
    return end


def written(tree, escape, str link_mark):
    """The tree in bracket notation. `escape` spells each word that is not all letters."""
    cdef list texts = []
    add_texts(checked(tree), escape, link_mark, texts)
    return "".join(texts)


cdef int add_texts(Node node, escape, str link_mark, list texts) except -1:
    texts.append("(")
    texts.append(node.label)
    word = node.word
    if word is not None:
        texts.append(" ")
        texts.append(word if word.isalpha() else escape(word))
    else:
        if node.link:
            texts.append(f"{link_mark}{node.link}")
        if not node.children:
            texts.append(" ")
        Py_EnterRecursiveCall(" in a tree")
        try:
            for child in node.children:
                texts.append(" ")
                add_texts(checked(child), escape, link_mark, texts)
        finally:
            Py_LeaveRecursiveCall()
    texts.append(")")
    return 0


cpdef tuple relabelled(nodes, phrase_label, leaf_tag, is_word, int levels):
    """The nodes under new labels, without the leaves that get none, or the phrases left empty.

    `phrase_label` and `leaf_tag` take a label. A leaf that does not start with a letter is kept
    only if `is_word` says so of its label and word. A node that stays the same is not copied.
    Going down more than `levels` raises RecursionError.
    """
    cdef list kept = []
    cdef bint changed = False
    cdef str word
    if levels <= 0:
        raise RecursionError
    for each in nodes:
        node = checked(each)
        old_label, old_children = node.label, node.children
        if old_children:
            label = phrase_label(old_label)
            children = relabelled(old_children, phrase_label, leaf_tag, is_word, levels - 1)
            if not children:
                label = None
        else:
            label, children, word = leaf_tag(old_label), old_children, node.word
            if not ((word and word[0].isalpha()) or is_word(old_label, word)):
                label = None
        if label == old_label and children is old_children:
            kept.append(node)
            continue
        changed = True
        if label is not None:
            kept.append(type(node)(label, children, node.word, node.link))
    return tuple(kept if changed else nodes)


def with_leaves(tree, replacements, dissolving, redundant):
    """The children of `tree` as `replace_leaves` in tsg/trees/graft.py defines them."""
    cdef Py_ssize_t position = 0
    return rebuilt(tree.children, &position, replacements, dissolving, redundant)


cdef tuple rebuilt(nodes, Py_ssize_t* position, replacements, dissolving, redundant):
    """`position` is the number of leaves that have been passed."""
    cdef list kept = []
    cdef bint dissolves
    for each in nodes:
        node = checked(each)
        if not node.children:
            kept.extend(replacements[position[0]])
            position[0] += 1
            continue
        dissolves = position[0] in dissolving
        Py_EnterRecursiveCall(" in a tree")
        try:
            children = rebuilt(node.children, position, replacements, dissolving, redundant)
        finally:
            Py_LeaveRecursiveCall()
        if dissolves or (len(children) == 1 and (node.label, children[0].label) in redundant):
            kept.extend(children)
        elif children:
            kept.append(type(node)(node.label, children, None, node.link))
    return tuple(kept)


def lineages(list brackets, Py_ssize_t length, dict trie):
    """For each word, the node of a trie that stands for the labels above it.

    `brackets` are (label, start, end), children first. `trie` maps a node and a label to the next
    node, and grows as needed. Node 0 is its root.
    """
    cdef list found = [0] * length
    cdef Py_ssize_t start, end, word
    for label, start, end in reversed(brackets):
        if not 0 <= start < end <= length:
            raise IndexError("a bracket lies outside its sentence")
        node = trie.setdefault((found[start], label), len(trie) + 1)
        for word in range(start, end):
            found[word] = node
    return found
