"""Building trees from bracket notation, a line at a time. tsg/formats/brackets.py drives this."""

cimport cython

from sys import intern

from tsg.errors import DataError
from tsg.trees.tree import LINK_MARK, LINKED_LABEL, ROOT, Tree, unescape

cdef object TREE = Tree
cdef str LINK = LINK_MARK

cdef enum:
    RECENT = 16384

cdef list recent_names = [""] * RECENT  # by a hash of their characters


cdef inline bint is_space(Py_UCS4 character) noexcept:
    """ASCII white space alone separates: a leaf may hold a no-break space."""
    return character == " " or "\t" <= character <= "\r"


cdef inline Py_ssize_t after_spaces(str line, Py_ssize_t place) noexcept:
    while place < len(line) and is_space(line[place]):
        place += 1
    return place


cdef inline Py_ssize_t after_name(str line, Py_ssize_t place) noexcept:
    """Where the label or word that starts here ends."""
    while place < len(line) and not (is_space(line[place]) or line[place] in "()"):
        place += 1
    return place


cdef inline str name_at(str line, Py_ssize_t start, Py_ssize_t end):
    """`intern(line[start:end])`. Most names were seen a moment ago, and need no new string."""
    cdef Py_ssize_t place
    cdef size_t slot = 0
    for place in range(start, end):
        slot = 31 * slot + <size_t>line[place]
    cdef str name = recent_names[slot % RECENT]
    if len(name) != end - start or not line.startswith(name, start):
        name = recent_names[slot % RECENT] = intern(line[start:end])
    return name


cdef inline str word_of(str leaf):
    cdef Py_UCS4 character
    for character in leaf:
        if character in "-*\\":
            return intern(unescape(leaf))
    return leaf


@cython.final
cdef class TreeBuilder:
    """Raises DataError for bad notation, and RecursionError for over `max_depth` levels."""

    cdef readonly list open
    """The brackets that are not closed yet, as (label, children, words), outermost first."""
    cdef readonly Py_ssize_t start
    """The line on which the latest tree starts."""
    cdef Py_ssize_t max_depth, number
    cdef str source
    cdef list finished

    def __init__(self, str source, Py_ssize_t max_depth):
        self.source, self.max_depth, self.open = source, max_depth, []

    def read(self, str line not None, Py_ssize_t number):
        """The trees that end on this line, each with the number of its first line."""
        cdef Py_ssize_t end, place = after_spaces(line, 0)
        self.number, self.finished = number, []
        while place < len(line):
            if line[place] == "(":
                end = self.open_bracket(line, place + 1)
            elif line[place] == ")":
                end = place + 1
                self.close_bracket()
            else:
                end = after_name(line, place)
                self.add_word(name_at(line, place, end))
            place = after_spaces(line, end)
        return self.finished

    cdef Py_ssize_t open_bracket(self, str line, Py_ssize_t place) except -1:
        """Read a label, or at once the rest of a `(TAG word)`. Returns where that ends."""
        if not self.open:
            self.start = self.number
        elif len(self.open) == self.max_depth:
            raise RecursionError
        place = after_spaces(line, place)
        cdef Py_ssize_t label_end = after_name(line, place)
        cdef Py_ssize_t word_start = after_spaces(line, label_end)
        cdef Py_ssize_t word_end = after_name(line, word_start)
        cdef Py_ssize_t following = after_spaces(line, word_end)
        label = name_at(line, place, label_end)
        if word_start < word_end and following < len(line) and line[following] == ")":
            self.add_node(TREE(label, (), word_of(name_at(line, word_start, word_end))))
            return following + 1
        self.open.append((label, [], []))
        return label_end

    cdef int close_bracket(self) except -1:
        cdef str label
        cdef list children, words
        if not self.open:
            self.refuse("a ')' closes nothing; remove it, or restore the '(' that it belongs to")
        label, children, words = self.open.pop()
        if words and (children or len(words) > 1 or not label):
            word = words.pop()
            self.refuse(f"{word[:40]!r} needs a tag of its own, as in (TAG word)")
        linked = LINKED_LABEL.fullmatch(label) if len(label) > len(LINK) and children else None
        if linked:
            return self.add_node(TREE(linked[1], tuple(children), link=int(linked[2])))
        word = word_of(words[0]) if words else None
        return self.add_node(TREE(label or ROOT, tuple(children), word))

    cdef int add_word(self, str word) except -1:
        if word.isspace():
            return 0
        if not self.open:
            self.refuse(
                f"{word[:40]!r} is outside any tree; a treebank holds trees such as (NP (N word)),"
                " or is in a file named *.xml, *.conllu or *.cupt"
            )
        _, _, words = self.open[len(self.open) - 1]
        words.append(word)
        return 0

    cdef int add_node(self, node) except -1:
        if self.open:
            _, children, _ = self.open[len(self.open) - 1]
            (<list>children).append(node)
        else:
            self.finished.append((self.start, node))
        return 0

    cdef int refuse(self, str problem) except -1:
        raise DataError.at(self.source, self.number, problem)
