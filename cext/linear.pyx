"""Linear scores of tokens and spans, from templates over the tokens' hashed attributes."""

cimport cython
from cells cimport cell, cell_count
from libc.math cimport INFINITY, fabsf
from libc.stdint cimport int8_t, int32_t, uint8_t, uint64_t
from libcpp.vector cimport vector
from ranks cimport Bucket, Ranks, bucket_of, make_ranks
from table cimport mix, prefetch

import numpy as np

include "linear_rows.pxi"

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


# A feature's hash is mix(the sum over its template's atoms of value * factor). The sum lets the
# atoms at each edge be read once a token, and not once a span.
cdef struct Atom:
    uint64_t factor
    int32_t anchor, offset, attribute
    int32_t feature  # the index of its template
    int32_t summary  # for an atom that is at no edge, the index of what it reads


# What some atoms read of a whole span.
cdef struct Summary:
    uint64_t value
    int32_t anchor, attribute


# The memory for one call of a `Scorer`. Each call has its own, so that threads can share a model.
cdef struct Work:
    const uint64_t* sentence
    Py_ssize_t length, attributes
    vector[uint64_t] edge_sums  # by token, edge and template
    vector[Summary] summaries
    # The features that are looked up together, one token or span after another, and their rows.
    vector[uint64_t] hashes
    int extracted
    vector[Guess] guesses
    vector[const char*] rows
    # Rows of scores by token, padded to whole vectors: from the spans' edges, and their sums.
    vector[float] at_starts, at_ends, edges
    vector[int] hopes


# Where the scores of a batch's spans go. Each array has room for all of them.
cdef struct Scored:
    int32_t* firsts
    int32_t* lasts
    float* scores
    Py_ssize_t size


def cell_of(const int32_t[::1] starts, const int32_t[::1] ends):
    """For each of some spans, its row among the scores of a sentence's spans."""
    return np.array([cell(starts[i], ends[i]) for i in range(starts.shape[0])], np.intp)


@cython.final
cdef class Scorer:
    """Templates, and a row of `weights` for each of the sorted `features`.

    A template is a list of atoms (anchor, offset, attribute). A sentence is a matrix of attributes
    by token, and in a batch, sentence `k` has the rows `bounds[k]:bounds[k + 1]`. Scores are by
    token if no template looks beyond `FIRST`, and else by span. Weights are floats, which can
    learn, or bytes, which fit the cache; either counts in `unit`s.
    """

    cdef vector[Atom] edge_atoms, span_atoms
    cdef int templates
    cdef int[4] first_template  # by scope
    cdef readonly bint over_spans
    cdef const uint64_t[::1] feature_hashes
    cdef vector[Bucket] buckets
    cdef Ranks ranks
    cdef readonly object weights
    cdef const char* first_row
    cdef Py_ssize_t row_size  # in bytes
    cdef vector[float] zeros  # the row of an unknown feature
    cdef bint learns
    cdef int width
    cdef float unit
    cdef uint64_t drop_seed, drop_below
    cdef vector[Summary] summaries  # with no values

    def __init__(self, templates, const uint64_t[::1] features, weights, float unit):
        cdef Atom atom
        by_scope, read = ([], [], []), {}
        for template in templates:
            anchors = {each[0] for each in template}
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
                    atom.summary = read.setdefault((atom.anchor, atom.attribute), len(read))
                    self.span_atoms.push_back(atom)
        self.templates = len(templates)
        for anchor, attribute in read:
            self.summaries.push_back(Summary(0, anchor, attribute))
        self.width, self.unit, self.learns = weights.shape[1], unit, weights.dtype == np.float32
        if self.width < BLOCK:
            room = np.zeros((BLOCK, self.width), weights.dtype)
            weights = np.vstack([weights, room])[: len(weights)]
        self.weights = weights = np.ascontiguousarray(weights)
        self.first_row = <const char*><size_t>weights.__array_interface__["data"][0]
        self.row_size = self.width * weights.itemsize
        self.zeros.resize(self.width + BLOCK)
        self.feature_hashes = features
        cdef const uint64_t* first = &features[0] if len(features) else NULL
        self.ranks = make_ranks(first, len(features), self.buckets)

    def drop(self, double share, uint64_t seed):
        """Ignore a random share of the features, which the seed picks, until the next call."""
        self.drop_below, self.drop_seed = <uint64_t>(share * 2.0 ** 64), seed

    def features(self, const uint64_t[:, ::1] sentence, const Py_ssize_t[::1] cells):
        """The features of every token, and of some cells."""
        cdef vector[uint64_t] found
        cdef vector[uint8_t] wanted = vector[uint8_t](cell_count(sentence.shape[0]))
        cdef Py_ssize_t start, end, index
        cdef int scope
        cdef Work work
        for index in range(cells.shape[0]):
            wanted[cells[index]] = True
        self.read_edges(work, sentence, 0, sentence.shape[0])
        for end in range(1, sentence.shape[0] + 1):
            work.extracted = 0
            for start in reversed(range(0 if self.over_spans else end - 1, end)):
                self.widen(work, start, end)
                for scope in range(3):
                    if wanted[cell(start, end)] if scope == WHOLE else start == end - 1:
                        self.extract(work, scope, start, end)
            for index in range(work.extracted):
                found.push_back(work.hashes[index])
        return np.array(<uint64_t[:found.size()]>found.data())

    def score(self, const uint64_t[:, ::1] sentence):
        """The scores of each token or else of each cell, for one sentence."""
        bounds = 0, sentence.shape[0]
        if self.over_spans:
            return self.score_spans(sentence, bounds, -INFINITY)[2]
        return self.score_tokens(sentence, bounds)

    def score_spans(
        self, const uint64_t[:, ::1] tokens, vector[Py_ssize_t] bounds, float floor,
        bint skips_hopeless=False,
    ):
        """The first and last tokens and the scores of the spans that have one of `floor` or more.

        With `skips_hopeless`, about half of the spans are scored by their edges alone.
        """
        assert self.over_spans
        cdef Py_ssize_t k, sentences = bounds.size() - 1, room = 1
        for k in range(sentences):
            room += cell_count(bounds[k + 1] - bounds[k])
        places, scores = np.empty((2, room), np.int32), np.empty((room, self.width), np.float32)
        cdef int32_t[:, ::1] place = places
        cdef float[:, ::1] score = scores
        cdef Scored out = Scored(&place[0, 0], &place[1, 0], &score[0, 0], 0)
        cdef Work work
        with nogil:
            for k in range(sentences):
                self.read_edges(work, tokens, bounds[k], bounds[k + 1])
                self.score_edges(work)
                self.add_spans(work, out, bounds[k], floor, skips_hopeless)
        return places[0, : out.size], places[1, : out.size], scores[: out.size]

    cdef inline Py_ssize_t stride(self) noexcept nogil:
        return (self.width + 15) // 16 * 16

    cdef int score_edges(self, Work& work) except -1 nogil:
        """Score the features that the spans which start or end at a token have in common."""
        cdef Py_ssize_t token, stride = self.stride()
        cdef const float* zeros = self.zeros.data()
        if work.hopes.size() < <size_t>work.length:
            work.at_starts.resize(work.length * stride, -INFINITY)
            work.at_ends.resize(work.length * stride, -INFINITY)
            work.edges.resize(work.length * stride)
            work.hopes.resize(work.length)
        for token in range(work.length):
            self.extract(work, AT_START, token, token + 1)
            self.extract(work, AT_END, token, token + 1)
        cdef const char** rows = self.look_up(work)
        for token in range(work.length):
            rows = self.sum(work, AT_START, token, rows, zeros, &work.at_starts[token * stride])
            rows = self.sum(work, AT_END, token, rows, zeros, &work.at_ends[token * stride])
        return 0

    cdef void add_spans(
        self, Work& work, Scored& out, Py_ssize_t first, float floor, bint skips_hopeless
    ) noexcept nogil:
        """Score the spans of the sentence that starts at this `first` token of its batch."""
        cdef Py_ssize_t start, end, j, stride = self.stride()
        cdef int* hopes = work.hopes.data()
        cdef int reaching = 1
        cdef const float* base
        cdef float* total
        cdef const char** rows
        for end in range(1, work.length + 1):
            base = &work.at_ends[(end - 1) * stride]
            add_edges(work.edges.data(), hopes, work.at_starts.data(), base, end, stride)
            work.extracted = 0
            for start in reversed(range(end)):
                hopes[start] |= not skips_hopeless or end - start == work.length
                self.widen(work, start, end)
                if hopes[start]:
                    self.extract(work, WHOLE, start, end)
            rows = self.look_up(work)
            for start in reversed(range(end)):
                total, base = out.scores + out.size * self.width, &work.edges[start * stride]
                if hopes[start]:
                    rows = self.sum(work, WHOLE, start, rows, base, total)
                elif floor > HOPELESS + HOPELESS_RISE + USUAL_REST:
                    continue
                else:
                    for j in range(self.width):
                        total[j] = base[j] + USUAL_REST
                if floor > -INFINITY:
                    count_reaching(&reaching, total, self.width, floor)
                out.firsts[out.size], out.lasts[out.size] = first + start, first + end - 1
                out.size += reaching > 0

    def score_tokens(self, const uint64_t[:, ::1] tokens, vector[Py_ssize_t] bounds):
        assert not self.over_spans
        scores = np.empty((tokens.shape[0], self.width), np.float32)
        cdef float[:, ::1] total = scores
        cdef Py_ssize_t k, token
        cdef float* row
        cdef const float* zeros = self.zeros.data()
        cdef const char** rows
        cdef Work work
        with nogil:
            for k in range(<Py_ssize_t>bounds.size() - 1):
                self.read_edges(work, tokens, bounds[k], bounds[k + 1])
                for token in range(work.length):
                    self.extract(work, AT_START, token, token + 1)
                rows = self.look_up(work)
                for token in range(work.length):
                    row = &total[bounds[k] + token, 0]
                    rows = self.sum(work, AT_START, token, rows, zeros, row)
        return scores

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
        cdef Work work
        with nogil:
            self.read_edges(work, sentence, 0, length)
            for end in range(1, length + 1):
                if not self.over_spans:
                    self.step(work, AT_START, end - 1, end, &gradient[end - 1, 0], squares, rate)
                    continue
                for start in reversed(range(end)):
                    slope = &gradient[cell(start, end), 0]
                    for i in range(self.width):
                        at[0, start, i] += slope[i]
                        at[1, end - 1, i] += slope[i]
                    self.widen(work, start, end)
                    self.step(work, WHOLE, start, end, slope, squares, rate)
            for start in range(length if self.over_spans else 0):
                self.step(work, AT_START, start, start + 1, &at[0, start, 0], squares, rate)
                self.step(work, AT_END, start, start + 1, &at[1, start, 0], squares, rate)

    cdef inline void step(
        self, Work& work, int scope, int start, int end, const float* gradient,
        float[:, ::1] squares, float rate,
    ) noexcept nogil:
        cdef int i, notable = 0
        cdef float* first_row = <float*>self.first_row
        cdef float* row
        for i in range(self.width):
            notable += fabsf(gradient[i]) > NEGLIGIBLE_GRADIENT
        if notable:
            work.extracted = 0
            self.extract(work, scope, start, end)
            self.drop_some(work, self.look_up(work), work.extracted, start)
            for i in range(work.extracted):
                row = <float*>work.rows[i]
                if row != self.zeros.data():
                    descend(row, &squares[0, 0] + (row - first_row), gradient, rate, self.width)

    cdef inline const char** look_up(self, Work& work) noexcept nogil:
        """The rows of the features that have been extracted."""
        find_rows(
            work.rows.data(), work.hashes.data(), work.extracted, work.guesses.data(),
            self.ranks, self.first_row, self.row_size, <const char*>self.zeros.data(),
        )
        return work.rows.data()

    cdef inline const char** sum(
        self, Work& work, int scope, int start, const char** rows, const float* base, float* total
    ) noexcept nogil:
        """Put `base` and a token's or a span's rows in `total`. Return the rows that follow."""
        cdef int count = self.first_template[scope + 1] - self.first_template[scope]
        if self.learns:
            self.drop_some(work, rows, count, start)
            sum_rows(total, base, <const float**>rows, count, self.width, self.unit)
        else:
            sum_rows(total, base, <const int8_t**>rows, count, self.width, self.unit)
        return rows + count

    cdef inline void drop_some(
        self, Work& work, const char** rows, int count, int start
    ) noexcept nogil:
        cdef const uint64_t* hashes = work.hashes.data() + (rows - work.rows.data())
        cdef const char* zeros = <const char*>self.zeros.data()
        cdef bint is_dropped
        cdef int i
        for i in range(count if self.drop_below else 0):
            is_dropped = mix(hashes[i] + self.drop_seed + start) < self.drop_below
            rows[i] = zeros if is_dropped else rows[i]

    cdef int read_edges(
        self, Work& work, const uint64_t[:, ::1] tokens, Py_ssize_t first, Py_ssize_t last
    ) except -1 nogil:
        """Start on the sentence that has these rows of `tokens`."""
        cdef Py_ssize_t token, read, length = last - first, templates = self.templates
        cdef Py_ssize_t attributes = tokens.shape[1]
        cdef const uint64_t* sentence = &tokens[first, 0] if length else NULL
        cdef uint64_t* sums
        cdef Atom atom
        work.sentence, work.length, work.attributes = sentence, length, attributes
        work.extracted, work.summaries = 0, self.summaries
        if work.hashes.size() < <size_t>(length * templates):
            work.hashes.resize(length * templates)
            work.guesses.resize(length * templates)
            work.rows.resize(length * templates)
        work.edge_sums.assign(2 * length * templates, 0)
        for atom in self.edge_atoms:
            sums = work.edge_sums.data() + atom.anchor * templates + atom.feature
            for token in range(length):
                read = token + atom.offset
                sums[2 * token * templates] += atom.factor * (
                    sentence[read * attributes + atom.attribute] + 2 if 0 <= read < length else 1
                )
        return 0

    cdef inline void widen(self, Work& work, int start, int end) noexcept nogil:
        """Bring the summaries from the span that starts one token later to this one."""
        cdef const uint64_t* token = work.sentence + start * work.attributes
        cdef Summary* summary
        cdef uint64_t value, rest
        cdef size_t i
        for i in range(work.summaries.size()):
            summary = &work.summaries[i]
            value, rest = token[summary.attribute], summary.value if start < end - 1 else 0
            if summary.anchor == WIDTH:
                summary.value = rough_width(end - start)
            elif summary.anchor == SEQUENCE:
                summary.value = mix(rest + value) if end - start <= LONGEST_SEQUENCE else 0
            else:
                summary.value = rest | value if summary.anchor == UNION else rest ^ value

    cdef inline void extract(self, Work& work, int scope, int start, int end) noexcept nogil:
        """Add the hashes of a span's features of one scope to `hashes`."""
        cdef size_t i, templates = self.templates
        cdef int template, first = self.first_template[scope], last = self.first_template[scope + 1]
        cdef uint64_t* hashes = work.hashes.data() + work.extracted - first  # by template
        cdef const uint64_t* at_start = work.edge_sums.data() + 2 * start * templates
        cdef const uint64_t* at_end = work.edge_sums.data() + (2 * end - 1) * templates
        cdef const Atom* atoms = self.span_atoms.data()
        cdef const Summary* summaries = work.summaries.data()
        cdef Ranks ranks = self.ranks
        for template in range(first, last):
            hashes[template] = at_start[template] + at_end[template]
        for i in range(self.span_atoms.size() if scope == WHOLE else 0):
            hashes[atoms[i].feature] += atoms[i].factor * (summaries[atoms[i].summary].value + 1)
        for template in range(first, last):
            hashes[template] = mix(hashes[template])
            prefetch(bucket_of(&ranks, hashes[template]))
        work.extracted += last - first


cdef inline int rough_width(int width) noexcept nogil:
    return width if width <= 5 else 6 + (width > 7) + (width > 10) + (width > 15) + (width > 25)
