# A trie of sequences of lemmas, and the search for them in a sentence, with or without gaps.

cimport cython
from hashing cimport hash_string
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector
from table cimport Slot, clear, find, mix

cdef enum:
    MOST_SKIPPED = 4  # the most tokens that the gaps of a match may hold together


# The beginning of some sequences.
cdef struct Node:
    uint64_t hash  # of its lemmas
    int entry  # the place of the one that ends here, or -1
    bint allows_gap


# The tokens that lead to a node: those of an earlier path, and one more.
cdef struct Path:
    Node* node
    int earlier  # its place among the paths, or -1
    int token, skipped


cdef struct Occurrence:
    Tokens tokens
    int entry


@cython.final
cdef class Trie:
    """Sequences of lemmas. A word matches a lemma if any of its variants does."""

    cdef vector[Node] nodes
    cdef vector[Slot] places  # by a node's hash, its place in `nodes` + 1
    cdef Sieve sieve  # of the same hashes

    def __init__(self, list entries):
        """Each entry is (lemmas, whether it may have gaps). Of two alike, the later wins."""
        cdef uint64_t prefix
        cdef Slot* slot = NULL
        most_nodes = sum([len(entry[0]) for entry in entries])
        self.sieve = Sieve(most_nodes)
        clear(self.places, most_nodes)
        for place, (lemmas, allows_gap) in enumerate(entries):
            if not lemmas:
                raise ValueError("an entry has no lemmas")
            prefix = 0
            for lemma in lemmas:
                prefix = mix(prefix + hash_string(lemma))
                slot = find(self.places, prefix)
                if not slot.value:
                    self.nodes.push_back(Node(prefix, -1, False))
                    slot.hash, slot.value = prefix, self.nodes.size()
                    self.sieve.add(prefix)
                self.nodes[slot.value - 1].allows_gap |= <bint>allows_gap
            self.nodes[slot.value - 1].entry = place

    def matches(self, Parse parse not None):
        """(tokens, the entry's place) for each occurrence."""
        cdef vector[Occurrence] found = self.occurrences(parse)
        return [(tuple_of(each.tokens), each.entry) for each in found]

    cdef vector[Occurrence] occurrences(self, Parse parse) noexcept nogil:
        """The shorter ones come first.

        The last word of an unbroken one may be a preposition that is joined to an article.
        """
        cdef Choices choices = no_choices(parse.length)
        cdef vector[Path] paths
        cdef vector[Occurrence] found
        cdef int token, place, following
        cdef Node* node
        for token in range(parse.length):
            add_token(choices, parse.form(token).variants)
        paths.reserve(2 * choices.length)
        self.search(choices, paths)
        for place in range(<int>paths.size()):
            node, following = paths[place].node, paths[place].token + 1
            if node.entry >= 0:
                found.push_back(Occurrence(tokens_of(paths, place), node.entry))
            if not paths[place].skipped and parse.form(following).has_article:
                node = self.child(node.hash, parse.form(following).link.hash)
                if node and node.entry >= 0:
                    found.push_back(
                        Occurrence(followed_by(tokens_of(paths, place), following), node.entry)
                    )
        return found

    cdef int search(self, Choices& choices, vector[Path]& paths) except -1 nogil:
        """Gather every path from the root, breadth first."""
        cdef int token, choice, place = 0
        cdef Node* node
        for token in range(choices.length):
            for choice in range(choices.starts[token], choices.starts[token + 1]):
                node = self.child(0, choices.words[choice])
                if node:
                    paths.push_back(Path(node, -1, token, 0))
        while place < <int>paths.size():
            self.extend(choices, paths, place)
            place += 1
        return 0

    cdef int extend(self, Choices& choices, vector[Path]& paths, int place) except -1 nogil:
        """Add the paths that go one token further. After a gap, only a word's first use counts."""
        cdef Path path = paths[place]
        cdef int token, choice, skipped, first_new = paths.size()
        cdef int reach = 1 + path.node.allows_gap * (MOST_SKIPPED - path.skipped)
        cdef Node* node
        for token in range(path.token + 1, min(path.token + 1 + reach, choices.length)):
            skipped = path.skipped + token - path.token - 1
            for choice in range(choices.starts[token], choices.starts[token + 1]):
                node = self.child(path.node.hash, choices.words[choice])
                if node and (node.allows_gap or not skipped):
                    if not leads_to(paths, first_new, node):
                        paths.push_back(Path(node, place, token, skipped))
        return 0

    cdef inline Node* child(self, uint64_t parent, uint64_t word) noexcept nogil:
        cdef uint64_t hash = mix(parent + word)
        cdef Py_ssize_t place = find(self.places, hash).value if self.sieve.may_have(hash) else 0
        return &self.nodes[place - 1] if place else NULL


cdef bint leads_to(vector[Path]& paths, size_t first, Node* node) noexcept nogil:
    """Whether any path from the `first` on leads to a node."""
    cdef size_t place
    for place in range(first, paths.size()):
        if paths[place].node == node:
            return True
    return False


cdef Tokens tokens_of(vector[Path]& paths, int place) noexcept nogil:
    if place < 0:
        return Tokens()
    return followed_by(tokens_of(paths, paths[place].earlier), paths[place].token)
