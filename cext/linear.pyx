"""Linear scores of tokens and spans, from templates over the tokens' hashed attributes."""

cimport cython
from cells cimport cell, cell_count
from libc.math cimport INFINITY, fabsf, sqrtf
from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint64_t
from libcpp.vector cimport vector
from ranks cimport Bucket, Ranks, bucket_of, least_rank, make_ranks, may_hold, settle
from table cimport mix, prefetch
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
# A span is hopeless if all the scores from its edges are below this. The limit rises by 2 over the
# first ten tokens, since wide spans are many and few of them are phrases.
cdef float HOPELESS = -7
cdef float USUAL_REST = -3  # what the other features add to the scores of a hopeless span

ctypedef fused weight_t:
    float
    int8_t

cdef enum:
    BLOCK = 32  # the columns that are summed at once, in registers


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


# A hash that may be a feature's, while its row is being fetched.
cdef struct Guess:
    int32_t place, rank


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


cdef vectorised sum_rows(
    float* total, const float* base, const weight_t** rows, int count, int width, float unit
) noexcept nogil:
    """`total = base + unit · Σ rows`.

    The last block ends with the row, so it may sum some columns a second time. Rows that are
    narrower than a block must have room after them.
    """
    cdef int i, j, column = 0
    cdef const weight_t* row
    cdef float[BLOCK] floats
    cdef int16_t[BLOCK] wholes
    while column < width:
        column = max(min(column, width - BLOCK), 0)
        for j in range(<int>BLOCK):
            floats[j] = wholes[j] = 0
        for i in range(count):
            row = rows[i] + column
            for j in range(<int>BLOCK):
                if weight_t is float:
                    floats[j] += row[j]
                else:
                    wholes[j] += row[j]
        for j in range(<int>BLOCK):
            floats[j] = (floats[j] if weight_t is float else wholes[j]) * unit
        if width < BLOCK:
            for j in range(width):
                total[j] = base[j] + floats[j]
        else:
            for j in range(<int>BLOCK):
                (total + column)[j] = (base + column)[j] + floats[j]
        column += BLOCK


cdef vectorised add_edges(
    float* sums, int* hopes, const float* at_starts, const float* at_end, int end, int stride
) noexcept nogil:
    """For each span that has this end: its edges' scores, and how many of them give it hope."""
    cdef int start, j, count
    cdef float least
    for start in range(end):
        least, count = min(<float>HOPELESS + (end - start) * <float>0.2, <float>HOPELESS + 2), 0
        for j in range(stride):
            sums[j] = at_starts[j] + at_end[j]
            count += sums[j] > least
        hopes[start] = count
        sums, at_starts = sums + stride, at_starts + stride


cdef vectorised find_rows(
    const char** rows, const uint64_t* hashes, int count, Guess* guesses,
    Ranks ranks, const char* weights, Py_ssize_t row_size, const char* zeros,
) noexcept nogil:
    """Point each of `rows` at the weights of a hash, or else at `zeros`.

    The time goes in waiting for memory. So each loop asks for what the next will read, and has no
    branch that depends on a hash: the processor then waits for many reads at once.
    """
    cdef int i, guessed = 0
    cdef Py_ssize_t rank
    for i in range(count):
        rows[i] = zeros
        guesses[guessed].place, guesses[guessed].rank = i, least_rank(&ranks, hashes[i])
        guessed += may_hold(&ranks, hashes[i])
    for i in range(guessed):
        prefetch(ranks.hashes + guesses[i].rank)
        prefetch(weights + guesses[i].rank * row_size)
        prefetch(weights + (guesses[i].rank + 1) * row_size - 1)
    for i in range(guessed):
        rank = settle(&ranks, hashes[guesses[i].place], guesses[i].rank)
        rows[guesses[i].place] = weights + rank * row_size if rank >= 0 else zeros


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
    """Templates, and a row of `weights` for each of the sorted `features`.

    A template is a list of atoms (anchor, offset, attribute). A sentence is a matrix of attributes
    by token. Scores are by token if no template looks beyond `FIRST`, and else by cell. Weights
    are floats, which can learn, or bytes, which fit the cache; either counts in `unit`s.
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

    def score(self, const uint64_t[:, ::1] sentence, bint skips_hopeless=False):
        """With `skips_hopeless`, about half of the spans are scored by their edges alone."""
        if not self.over_spans:
            return self.score_tokens(sentence, (0, sentence.shape[0]))
        cdef Py_ssize_t start, end, j, length = sentence.shape[0], width = self.width
        scores = np.empty((cell_count(length), width), np.float32)
        cdef float[:, ::1] span = scores
        # These have a row for each token, which is padded to whole vectors.
        cdef Py_ssize_t stride = (width + 15) // 16 * 16
        cdef vector[float] at_starts = vector[float](length * stride, -INFINITY)
        cdef vector[float] at_ends = at_starts, edges = at_starts
        cdef vector[int] hopes = vector[int](length)
        cdef const float* zeros = self.zeros.data()
        cdef const float* base
        cdef float* total
        cdef const char** rows
        cdef Work work
        with nogil:
            self.read_edges(work, sentence, 0, length)
            for start in range(length):
                self.extract(work, AT_START, start, start + 1)
                self.extract(work, AT_END, start, start + 1)
            rows = self.look_up(work)
            for start in range(length):
                rows = self.sum(work, AT_START, start, rows, zeros, &at_starts[start * stride])
                rows = self.sum(work, AT_END, start, rows, zeros, &at_ends[start * stride])
            for end in range(1, length + 1):
                base = &at_ends[(end - 1) * stride]
                add_edges(edges.data(), hopes.data(), at_starts.data(), base, end, stride)
                work.extracted = 0
                for start in reversed(range(end)):
                    hopes[start] |= not skips_hopeless or end - start == length
                    self.widen(work, start, end)
                    if hopes[start]:
                        self.extract(work, WHOLE, start, end)
                rows = self.look_up(work)
                for start in reversed(range(end)):
                    total, base = &span[cell(start, end), 0], &edges[start * stride]
                    if hopes[start]:
                        rows = self.sum(work, WHOLE, start, rows, base, total)
                    else:
                        for j in range(width):
                            total[j] = base[j] + USUAL_REST
        return scores

    def score_tokens(self, const uint64_t[:, ::1] tokens, vector[Py_ssize_t] bounds):
        """The scores of a batch, in which sentence `k` has the rows `bounds[k]:bounds[k + 1]`."""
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
