"""Linear scores of tokens and spans, from templates over the tokens' hashed attributes."""

cimport cython
from cells cimport cell, cell_count
from libc.math cimport fabsf, sqrtf
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint64_t
from libcpp.vector cimport vector
from table cimport Slot, clear, find, home, mix, prefetch
from vectorised cimport vectorised

import numpy as np

# Where an atom reads its attribute.
cpdef enum Anchor:
    FIRST  # at an offset from the first token
    LAST  # at an offset from the last token
    WIDTH  # nowhere: it is the span's rough width
    SEQUENCE  # on all tokens, in order
    UNION  # on all tokens, as the union of their bits
    PARITY  # on all tokens, as the bits set an odd number of times

# A template that reads only around the first token, or the last, is scored once for all its spans.
cdef enum Scope:
    AT_START, AT_END, WHOLE, SCOPES

cdef int LONGEST_SEQUENCE = 6
cdef float NEGLIGIBLE_GRADIENT = 0.003

ctypedef fused weight_t:
    float
    int8_t

cdef enum:
    BLOCK = 32


# A feature's hash is mix(the sum over its template's atoms of value * factor). The sum lets the
# atoms at each edge be read once a token, and not once a span.
cdef struct Atom:
    uint64_t factor
    int32_t anchor, offset, attribute
    int32_t feature  # the index of its template


cdef vectorised add_rows(
    float* total, const weight_t* weights, const int64_t* rows, int count, int width, float unit
) noexcept nogil:
    """Sum whole blocks in registers. The last block runs on into the next row, and is cut off."""
    cdef int i, j, block = 0
    cdef const weight_t* row
    cdef float[BLOCK] sums
    while block < width:
        for j in range(<int>BLOCK):
            sums[j] = 0
        for i in range(count):
            row = weights + rows[i] * width + block
            for j in range(<int>BLOCK):
                sums[j] += row[j]
        for j in range(min(<int>BLOCK, width - block)):
            total[block + j] += sums[j] * unit
        block += BLOCK


cdef vectorised descend(
    float* weights, float* squares, const float* gradient, float rate, int width
) noexcept nogil:
    """One AdaGrad step on a row."""
    cdef int j
    for j in range(width):
        squares[j] += gradient[j] * gradient[j]
        weights[j] -= rate * gradient[j] / sqrtf(squares[j])


def cell_of(const int32_t[::1] starts, const int32_t[::1] ends):
    """For each of some spans, its row among the scores of a sentence's spans."""
    return np.array([cell(starts[i], ends[i]) for i in range(starts.shape[0])], np.intp)


@cython.final
cdef class Scorer:
    """Templates, and a row of `weights` for each feature in `hashes`.

    A template is a list of atoms (anchor, offset, attribute). A sentence is a matrix of attributes
    by token. Scores are by token if no template looks beyond `FIRST`, and else by cell. Weights
    are floats, which can learn, or bytes, which fit the cache; either counts in `unit`s.
    """

    cdef vector[Atom] edge_atoms, span_atoms
    cdef int templates
    cdef int[4] first_template  # by scope
    cdef readonly bint over_spans
    cdef vector[Slot] rows_by_hash  # row + 1
    # A bit that is set for the hash of each feature, and for few others. Unlike the table, it fits
    # the processor's cache, and so it turns unknown features away much sooner.
    cdef vector[uint64_t] sieve
    cdef readonly object weights  # a copy of those given
    cdef float[:, ::1] floats
    cdef const int8_t[:, ::1] bytes_
    cdef bint learns
    cdef int width
    cdef float unit
    cdef uint64_t drop_seed, drop_below

    cdef const uint64_t[:, ::1] sentence
    cdef vector[uint64_t] edge_sums  # by token, edge and template
    cdef vector[uint64_t] summaries  # by span atom
    # These are for the spans that have one end.
    cdef vector[uint64_t] hashes  # by start and template
    cdef vector[int64_t] rows  # likewise, but each scope has its known features first
    cdef vector[int32_t] known  # the number of those, by start and scope

    def __init__(self, templates, const uint64_t[::1] hashes, weights, float unit):
        cdef Py_ssize_t i
        cdef Slot* slot
        cdef Atom atom
        by_scope = [], [], []
        for template in templates:
            anchors = {anchor for anchor, _, _ in template}
            scope = AT_START if anchors == {FIRST} else AT_END if anchors == {LAST} else WHOLE
            by_scope[scope].append(template)
        for i in range(4):
            self.first_template[i] = sum(map(len, by_scope[:i]))
        self.over_spans = self.first_template[1] < self.first_template[3]
        for atom.feature, template in enumerate(sum(by_scope, [])):
            for atom.anchor, atom.offset, atom.attribute in template:
                atom.factor = mix(1 + self.edge_atoms.size() + self.span_atoms.size()) | 1
                if atom.anchor <= LAST:
                    self.edge_atoms.push_back(atom)
                else:
                    self.span_atoms.push_back(atom)
        self.templates = len(templates)
        self.width, self.unit, self.learns = weights.shape[1], unit, weights.dtype == np.float32
        padded = np.vstack([weights, np.zeros((BLOCK, self.width), weights.dtype)])
        self.weights = padded[: len(weights)]
        if self.learns:
            self.floats = padded
        else:
            self.bytes_ = padded
        clear(self.rows_by_hash, hashes.shape[0])
        self.sieve.resize(max(self.rows_by_hash.size() // 16, <size_t>1))
        for i in range(hashes.shape[0]):
            self.sieve_word(hashes[i])[0] |= <uint64_t>1 << (hashes[i] >> 58)
            slot = find(self.rows_by_hash, hashes[i])
            slot.hash, slot.value = hashes[i], i + 1

    def drop(self, double share, uint64_t seed):
        """Ignore a random share of the features, which the seed picks, until the next call."""
        self.drop_below, self.drop_seed = <uint64_t>(share * 2.0 ** 64), seed

    def features(self, const uint64_t[:, ::1] sentence, const Py_ssize_t[::1] cells):
        """The features of every token, and of some cells."""
        cdef vector[uint64_t] found
        cdef vector[uint8_t] wanted = vector[uint8_t](cell_count(sentence.shape[0]))
        cdef Py_ssize_t start, end, index
        cdef int scope
        for index in range(cells.shape[0]):
            wanted[cells[index]] = True
        self.sentence = sentence
        self.read_edges()
        for end in range(1, sentence.shape[0] + 1):
            for start in reversed(range(0 if self.over_spans else end - 1, end)):
                self.widen(start, end)
                for scope in range(3):
                    if wanted[cell(start, end)] if scope == WHOLE else start == end - 1:
                        self.extract(scope, start, end)
                        for index in range(self.place(scope, start), self.place(scope + 1, start)):
                            found.push_back(self.hashes[index])
        return np.array(<uint64_t[:found.size()]>found.data())

    def score(self, const uint64_t[:, ::1] sentence):
        cdef Py_ssize_t start, end, i, length = sentence.shape[0]
        ends = np.zeros((2, length, self.width), np.float32)
        spans = np.empty((cell_count(length) if self.over_spans else 0, self.width), np.float32)
        cdef float[:, :, ::1] at = ends
        cdef float[:, ::1] span = spans
        cdef float* total
        self.sentence = sentence
        with nogil:
            self.read_edges()
            for end in range(1, length + 1):
                self.look_up_all(end)
                self.add_scores(AT_START, end - 1, &at[0, end - 1, 0])
                self.add_scores(AT_END, end - 1, &at[1, end - 1, 0])
                for start in reversed(range(end if self.over_spans else 0)):
                    total = &span[cell(start, end), 0]
                    for i in range(self.width):
                        total[i] = at[0, start, i] + at[1, end - 1, i]
                    self.add_scores(WHOLE, start, total)
        return spans if self.over_spans else ends[0]

    def learn(
        self,
        const uint64_t[:, ::1] sentence,
        const float[:, ::1] gradient,
        float[:, ::1] squares,
        float rate,
    ):
        """Step against the loss's `gradient` by score. `squares` is AdaGrad's memory."""
        assert self.learns
        cdef Py_ssize_t start, end, i, length = sentence.shape[0]
        cdef float[:, :, ::1] at = np.zeros((2, length, self.width), np.float32)
        cdef const float* slope
        self.sentence = sentence
        with nogil:
            self.read_edges()
            for end in range(1, length + 1):
                if not self.over_spans:
                    self.step(AT_START, end - 1, end, &gradient[end - 1, 0], squares, rate)
                    continue
                for start in reversed(range(end)):
                    slope = &gradient[cell(start, end), 0]
                    for i in range(self.width):
                        at[0, start, i] += slope[i]
                        at[1, end - 1, i] += slope[i]
                    self.widen(start, end)
                    self.step(WHOLE, start, end, slope, squares, rate)
            for start in range(length if self.over_spans else 0):
                self.step(AT_START, start, start + 1, &at[0, start, 0], squares, rate)
                self.step(AT_END, start, start + 1, &at[1, start, 0], squares, rate)

    cdef inline void add_scores(self, int scope, int start, float* total) noexcept nogil:
        cdef int count = self.known[start * SCOPES + scope]
        cdef const int64_t* rows = self.rows.data() + self.place(scope, start)
        if count and self.learns:
            add_rows(total, &self.floats[0, 0], rows, count, self.width, self.unit)
        elif count:
            add_rows(total, &self.bytes_[0, 0], rows, count, self.width, self.unit)

    cdef inline void step(
        self, int scope, int start, int end, const float* gradient, float[:, ::1] squares,
        float rate,
    ) noexcept nogil:
        cdef int i, notable = 0
        cdef int64_t row
        for i in range(self.width):
            notable += fabsf(gradient[i]) > NEGLIGIBLE_GRADIENT
        if notable:
            self.sift(scope, start, end)
            for i in range(self.look_up(scope, start)):
                row = self.rows[self.place(scope, start) + i]
                descend(&self.floats[row, 0], &squares[row, 0], gradient, rate, self.width)

    cdef inline Py_ssize_t place(self, int scope, Py_ssize_t start) noexcept nogil:
        """Where a span's features of one scope begin in `hashes` and in `rows`."""
        return start * self.templates + self.first_template[scope]

    cdef inline void look_up_all(self, int end) noexcept nogil:
        """Find the rows for the token before `end`, and for all the spans that end with it.

        Each stage asks for the memory that the next will read. By taking all the spans through
        one stage at a time, we wait for many reads at once.
        """
        cdef int start, spans = end if self.over_spans else 0
        self.sift(AT_START, end - 1, end)
        self.sift(AT_END, end - 1, end)
        for start in reversed(range(spans)):
            self.widen(start, end)
            self.sift(WHOLE, start, end)
        self.look_up(AT_START, end - 1)
        self.look_up(AT_END, end - 1)
        for start in reversed(range(spans)):
            self.look_up(WHOLE, start)

    cdef inline int look_up(self, int scope, int start) noexcept nogil:
        """Put the rows of a span's known features first in its part of `rows`, and count them."""
        cdef Py_ssize_t i, first = self.place(scope, start)
        cdef int64_t* rows = self.rows.data() + first
        cdef int count = 0
        cdef uint64_t seed = self.drop_seed + start
        for i in range(first, self.place(scope + 1, start)):
            rows[count] = find(self.rows_by_hash, self.hashes[i]).value - 1
            if self.drop_below and mix(self.hashes[i] + seed) < self.drop_below:
                continue
            count += rows[count] >= 0
        for i in range(0 if self.learns else count):
            prefetch(&self.bytes_[rows[i], 0])
            prefetch(&self.bytes_[rows[i], self.width - 1])
        self.known[start * SCOPES + scope] = count
        return count

    cdef int read_edges(self) except -1 nogil:
        cdef Py_ssize_t token, read, length = self.sentence.shape[0], templates = self.templates
        cdef Atom atom
        self.hashes.resize(length * templates)
        self.rows.resize(length * templates)
        self.known.resize(length * SCOPES)
        self.edge_sums.assign(2 * length * templates, 0)
        self.summaries.resize(self.span_atoms.size())
        for atom in self.edge_atoms:
            for token in range(length):
                read = token + atom.offset
                self.edge_sums[(2 * token + atom.anchor) * templates + atom.feature] += (
                    atom.factor * (
                        self.sentence[read, atom.attribute] + 2 if 0 <= read < length else 1
                    )
                )
        return 0

    cdef inline void widen(self, int start, int end) noexcept nogil:
        """Bring the summaries from the span that starts one token later to this one."""
        cdef size_t i
        cdef uint64_t value, summary
        cdef Atom* atom
        for i in range(self.span_atoms.size()):
            atom = &self.span_atoms[i]
            value = self.sentence[start, atom.attribute]
            summary = self.summaries[i] if start < end - 1 else 0
            if atom.anchor == WIDTH:
                summary = rough_width(end - start)
            elif atom.anchor == SEQUENCE:
                summary = mix(summary + value) if end - start <= LONGEST_SEQUENCE else 0
            else:
                summary = summary | value if atom.anchor == UNION else summary ^ value
            self.summaries[i] = summary

    cdef inline void extract(self, int scope, int start, int end) noexcept nogil:
        """Put the hashes of a span's features of one scope in `hashes`."""
        cdef size_t i, templates = self.templates
        cdef int template, first = self.first_template[scope], last = self.first_template[scope + 1]
        cdef uint64_t* hashes = self.hashes.data() + start * templates
        cdef const uint64_t* at_start = self.edge_sums.data() + 2 * start * templates
        cdef const uint64_t* at_end = self.edge_sums.data() + (2 * end - 1) * templates
        for template in range(first, last):
            hashes[template] = at_start[template] + at_end[template]
        for i in range(self.span_atoms.size() if scope == WHOLE else 0):
            template = self.span_atoms[i].feature
            hashes[template] += self.span_atoms[i].factor * (self.summaries[i] + 1)
        for template in range(first, last):
            hashes[template] = mix(hashes[template])

    cdef inline void sift(self, int scope, int start, int end) noexcept nogil:
        """As `extract`, but most unknown features get the hash 0, which no row has."""
        cdef Py_ssize_t i
        cdef uint64_t hash
        self.extract(scope, start, end)
        for i in range(self.place(scope, start), self.place(scope + 1, start)):
            hash = self.hashes[i]
            self.hashes[i] = hash * (self.sieve_word(hash)[0] >> (hash >> 58) & 1)
            prefetch(home(self.rows_by_hash, self.hashes[i]))

    cdef inline uint64_t* sieve_word(self, uint64_t hash) noexcept nogil:
        """Where a hash has its bit. The hash's six highest bits say which of the 64 that is."""
        return &self.sieve[hash & (self.sieve.size() - 1)]


cdef inline int rough_width(int width) noexcept nogil:
    return width if width <= 5 else 6 + (width > 7) + (width > 10) + (width > 15) + (width > 25)
