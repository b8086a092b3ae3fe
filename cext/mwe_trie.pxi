# A trie of sequences of lemmas, and the search for them in a sentence, with or without gaps.
#
# A *node* is the beginning of some sequences. The nodes are stored as an index (index.pxd), whose
# value is 1 if any of those sequences may have gaps. So a trie is searched where it lies.

cimport cython
from hashing cimport hash_string
from index cimport Buckets, fill, place_under, without_value
from libc.stdint cimport int32_t, uint64_t
from libcpp.map cimport map as SortedMap
from libcpp.vector cimport vector
from table cimport mix

import numpy as np

cdef enum:
    MOST_SKIPPED = 4  # the most tokens that the gaps of a match may hold together


cdef struct Node:
    uint64_t hash  # of its lemmas
    int place  # in the index, or -1 if the trie has no such node


# The tokens that lead to a node: those of an earlier path, and one more.
cdef struct Path:
    Node node
    int earlier  # its place among the paths, or -1
    int token, skipped


cdef struct Occurrence:
    Tokens tokens
    int entry


cdef struct Ending:
    int entry
    bint allows_gap


def trie_arrays(sequences):
    """The nodes of a trie, and for each the entry that ends there, or -1.

    Each sequence is (lemmas, whether it may have gaps, its entry). Of two alike, the later wins.
    """
    cdef SortedMap[uint64_t, Ending] found
    cdef Ending* ending = NULL
    cdef uint64_t prefix
    cdef Py_ssize_t place = 0
    for lemmas, allows_gap, entry in sequences:
        if not lemmas:
            raise ValueError("an entry has no lemmas")
        prefix = 0
        for lemma in lemmas:
            prefix = mix(prefix + hash_string(lemma))
            ending = &found[without_value(prefix)]  # a new one is all zeros
            ending.allows_gap |= <bint>allows_gap
        ending.entry = entry + 1
    nodes, entries = np.empty(found.size(), np.uint64), np.empty(found.size(), np.int32)
    cdef uint64_t[::1] node = nodes
    cdef int32_t[::1] entry_at = entries
    for each in found:
        node[place], entry_at[place] = each.first | each.second.allows_gap, each.second.entry - 1
        place += 1
    return nodes, entries


@cython.final
cdef class Trie:
    """It searches what `trie_arrays` gave. A word matches a lemma if any of its variants does."""

    cdef const uint64_t[::1] nodes
    cdef const int32_t[::1] entries
    cdef Buckets buckets
    cdef Sieve sieve  # of the same hashes

    def __init__(self, const uint64_t[::1] nodes not None, const int32_t[::1] entries not None):
        cdef Py_ssize_t place
        self.nodes, self.entries, self.sieve = nodes, entries, Sieve(len(nodes))
        fill(self.buckets, &nodes[0] if len(nodes) else NULL, len(nodes))
        for place in range(nodes.shape[0]):
            self.sieve.add(without_value(nodes[place]))

    def matches(self, Parse parse not None):
        """(tokens, entry) for each occurrence."""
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
        cdef Node node
        for token in range(parse.length):
            add_token(choices, parse.form(token).variants)
        paths.reserve(2 * choices.length)
        self.search(choices, paths)
        for place in range(<int>paths.size()):
            node, following = paths[place].node, paths[place].token + 1
            if self.entry_at(node) >= 0:
                found.push_back(Occurrence(tokens_of(paths, place), self.entry_at(node)))
            if not paths[place].skipped and parse.form(following).has_article:
                node = self.child(node.hash, parse.form(following).link.hash)
                if self.entry_at(node) >= 0:
                    tokens = followed_by(tokens_of(paths, place), following)
                    found.push_back(Occurrence(tokens, self.entry_at(node)))
        return found

    cdef int search(self, Choices& choices, vector[Path]& paths) except -1 nogil:
        """Gather every path from the root, breadth first."""
        cdef int token, choice, place = 0
        cdef Node node
        for token in range(choices.length):
            for choice in range(choices.starts[token], choices.starts[token + 1]):
                node = self.child(0, choices.words[choice])
                if node.place >= 0:
                    paths.push_back(Path(node, -1, token, 0))
        while place < <int>paths.size():
            self.extend(choices, paths, place)
            place += 1
        return 0

    cdef int extend(self, Choices& choices, vector[Path]& paths, int place) except -1 nogil:
        """Add the paths that go one token further. After a gap, only a word's first use counts."""
        cdef Path path = paths[place]
        cdef int token, choice, skipped, first_new = paths.size()
        cdef int reach = 1 + self.allows_gap(path.node) * (MOST_SKIPPED - path.skipped)
        cdef Node node
        for token in range(path.token + 1, min(path.token + 1 + reach, choices.length)):
            skipped = path.skipped + token - path.token - 1
            for choice in range(choices.starts[token], choices.starts[token + 1]):
                node = self.child(path.node.hash, choices.words[choice])
                if node.place >= 0 and (self.allows_gap(node) or not skipped):
                    if not leads_to(paths, first_new, node):
                        paths.push_back(Path(node, place, token, skipped))
        return 0

    cdef inline Node child(self, uint64_t parent, uint64_t word) noexcept nogil:
        cdef uint64_t hash = mix(parent + word)
        cdef bint may_be_there = self.sieve.may_have(without_value(hash))
        return Node(hash, place_under(self.buckets, hash) if may_be_there else -1)

    cdef inline int entry_at(self, Node node) noexcept nogil:
        return self.entries[node.place] if node.place >= 0 else -1

    cdef inline bint allows_gap(self, Node node) noexcept nogil:
        return self.nodes[node.place] & 1


cdef bint leads_to(vector[Path]& paths, size_t first, Node node) noexcept nogil:
    """Whether any path from the `first` on leads to a node."""
    cdef size_t place
    for place in range(first, paths.size()):
        if paths[place].node.place == node.place:
            return True
    return False


cdef Tokens tokens_of(vector[Path]& paths, int place) noexcept nogil:
    if place < 0:
        return Tokens()
    return followed_by(tokens_of(paths, paths[place].earlier), paths[place].token)
