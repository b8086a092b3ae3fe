"""A trie of sequences of words, and the search for them in a sentence, with or without gaps."""

cimport cython
from hashing cimport hash_choices, hash_string
from libc.stdint cimport uint64_t
from libcpp.unordered_map cimport unordered_map
from libcpp.vector cimport vector
from table cimport mix


# The beginning of some sequences.
cdef struct Node:
    uint64_t key  # the hash of its words
    int item  # the place in `items` of what ends here, counted from 1; or else 0
    bint allows_gap


# The tokens that lead to a node: those of an earlier path, and one more.
cdef struct Path:
    Node* node
    int earlier  # its place among the paths, or -1
    int token, skipped


@cython.final
cdef class Trie:
    cdef unordered_map[uint64_t, Node] nodes
    cdef list items
    cdef int most_skipped

    def __init__(self, int most_skipped):
        """The gaps of one match may hold `most_skipped` tokens together."""
        self.items, self.most_skipped = [], most_skipped

    def add(self, words, item, bint gaps):
        """Give a sequence an item, in place of any that it had."""
        cdef uint64_t key = 0
        for word in words:
            key = mix(key + hash_string(word))
            self.nodes[key].key = key
            self.nodes[key].allows_gap |= gaps
        self.items.append(item)
        self.nodes[key].item = len(self.items)

    def matches(self, list choices, list endings):
        """(tokens, item) for each match, the shorter ones first.

        A token may be any of the words in its tuple of `choices`. As the last of an unbroken match,
        it may also be its word in `endings`. After a gap, only a word's first use is taken.
        """
        cdef vector[vector[uint64_t]] hashes = hash_choices(choices)
        cdef vector[Path] paths
        cdef int token, place = 0
        cdef uint64_t word
        cdef Node* node
        cdef Path path
        for token in range(<int>hashes.size()):
            for word in hashes[token]:
                node = self.child(0, word)
                if node:
                    paths.push_back(Path(node, -1, token, 0))
        found = []
        while place < <int>paths.size():
            path = paths[place]
            if path.node.item:
                found.append((tokens_of(paths, place), self.items[path.node.item - 1]))
            token = path.token + 1
            if not path.skipped and token < <int>hashes.size():
                node = self.child(path.node.key, hash_string(endings[token]))
                if node and node.item:
                    found.append((tokens_of(paths, place) + (token,), self.items[node.item - 1]))
            self.extend(paths, place, hashes)
            place += 1
        return found

    cdef int extend(
        self, vector[Path]& paths, int place, vector[vector[uint64_t]]& hashes
    ) except -1:
        """Add the paths that go one token further than the one at `place`."""
        cdef Path path = paths[place]
        cdef int token, skipped, first_new = paths.size()
        cdef int reach = 1 + path.node.allows_gap * (self.most_skipped - path.skipped)
        cdef uint64_t word
        cdef Node* node
        for token in range(path.token + 1, min(path.token + 1 + reach, <int>hashes.size())):
            skipped = path.skipped + token - path.token - 1
            for word in hashes[token]:
                node = self.child(path.node.key, word)
                if node and (node.allows_gap or not skipped):
                    if not leads_to(paths, first_new, node):
                        paths.push_back(Path(node, place, token, skipped))
        return 0

    cdef inline Node* child(self, uint64_t parent, uint64_t word) noexcept:
        cdef uint64_t key = mix(parent + word)
        return &self.nodes[key] if self.nodes.count(key) else NULL


cdef bint leads_to(vector[Path]& paths, size_t first, Node* node) noexcept:
    """Whether any path from the `first` on leads to a node."""
    cdef size_t place
    for place in range(first, paths.size()):
        if paths[place].node == node:
            return True
    return False


cdef tuple tokens_of(vector[Path]& paths, int place):
    return tokens_of(paths, paths[place].earlier) + (paths[place].token,) if place >= 0 else ()
