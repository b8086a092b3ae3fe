"""Linear scores of tokens and spans, from templates over the tokens' hashed attributes."""

cimport cython
from cells cimport cell, cell_count
from libc.math cimport fabsf, sqrtf
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libcpp.vector cimport vector
from table cimport Slot, clear, find, home, mix, prefetch

import numpy as np


cdef extern from *:
    """
    #if defined(__x86_64__) && defined(__GLIBC__)
    #pragma GCC diagnostic ignored "-Wattributes"  // Cython gives the type to a variable too
    #define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default"))) int
    #else
    #define VECTORISED int
    #endif
    """
    # A return type that has a function compiled for each instruction set, and chosen at run time.
    ctypedef int vectorised "VECTORISED"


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
    AT_START, AT_END, WHOLE

cdef int LONGEST_SEQUENCE = 6
cdef float NEGLIGIBLE_GRADIENT = 0.003


cdef struct Atom:
    int32_t anchor, offset, attribute
    bint ends_template


cdef vectorised add_rows(
    float* total, const float* weights, const int64_t* rows, size_t count, int width
) noexcept nogil:
    cdef size_t i
    cdef int j
    cdef const float* row
    for i in range(count):
        row = weights + rows[i] * width
        for j in range(width):
            total[j] += row[j]


cdef vectorised descend(
    float* weights, float* squares, const float* gradient, float rate, int width
) noexcept nogil:
    """One AdaGrad step on a row."""
    cdef int j
    for j in range(width):
        squares[j] += gradient[j] * gradient[j]
        weights[j] -= rate * gradient[j] / sqrtf(squares[j])


@cython.final
cdef class Scorer:
    """Templates, and a row of `weights` for each feature in `keys`.

    A template is a list of atoms (anchor, offset, attribute). A sentence is a matrix of attributes
    by token. Scores are by token if no template looks beyond `FIRST`, and else by cell.
    """

    cdef vector[vector[Atom]] atoms  # by scope
    cdef bint over_spans
    cdef vector[Slot] rows_by_key  # row + 1
    cdef float[:, ::1] weights

    cdef const uint64_t[:, ::1] sentence
    cdef vector[uint64_t] keys, sequence, union_, parity  # the last three by attribute
    cdef vector[int32_t] summarised
    cdef vector[int64_t] rows

    def __init__(self, templates, const uint64_t[::1] keys, float[:, ::1] weights):
        cdef Py_ssize_t i
        cdef Slot* slot
        cdef Atom atom
        cdef int scope
        summarised = set()
        self.atoms.resize(3)
        for template in templates:
            anchors = {anchor for anchor, _, _ in template}
            scope = AT_START if anchors == {FIRST} else AT_END if anchors == {LAST} else WHOLE
            self.over_spans |= scope != AT_START
            for i, (atom.anchor, atom.offset, atom.attribute) in enumerate(template, 1):
                atom.ends_template = i == len(template)
                self.atoms[scope].push_back(atom)
                if atom.anchor > WIDTH:
                    summarised.add(atom.attribute)
        self.summarised = sorted(summarised)
        self.weights = weights
        clear(self.rows_by_key, keys.shape[0])
        for i in range(keys.shape[0]):
            slot = find(self.rows_by_key, keys[i])
            slot.key, slot.value = keys[i], i + 1

    def features(self, const uint64_t[:, ::1] sentence, const uint8_t[::1] wanted):
        """The keys of the features of every token, and of the cells that are `wanted`."""
        cdef vector[uint64_t] found
        cdef Py_ssize_t start, end
        self.sentence = sentence
        for end in range(1, sentence.shape[0] + 1):
            self.extract(AT_START, end - 1, end)
            found.insert(found.end(), self.keys.begin(), self.keys.end())
            self.extract(AT_END, end - 1, end)
            found.insert(found.end(), self.keys.begin(), self.keys.end())
            for start in reversed(range(end if self.over_spans else 0)):
                self.widen(start, end)
                if wanted[cell(start, end)]:
                    self.extract(WHOLE, start, end)
                    found.insert(found.end(), self.keys.begin(), self.keys.end())
        return np.array(<uint64_t[:found.size()]>found.data())

    def score(self, const uint64_t[:, ::1] sentence):
        cdef Py_ssize_t start, end, i, length = sentence.shape[0], width = self.weights.shape[1]
        ends = np.zeros((2, length, width), np.float32)
        spans = np.empty((cell_count(length) if self.over_spans else 0, width), np.float32)
        cdef float[:, :, ::1] at = ends
        cdef float[:, ::1] span = spans
        cdef float* total
        self.sentence = sentence
        with nogil:
            for end in range(1, length + 1):
                self.add_scores(AT_START, end - 1, end, &at[0, end - 1, 0])
                self.add_scores(AT_END, end - 1, end, &at[1, end - 1, 0])
                for start in reversed(range(end if self.over_spans else 0)):
                    total = &span[cell(start, end), 0]
                    for i in range(width):
                        total[i] = at[0, start, i] + at[1, end - 1, i]
                    self.widen(start, end)
                    self.add_scores(WHOLE, start, end, total)
        return spans if self.over_spans else ends[0]

    def learn(
        self,
        const uint64_t[:, ::1] sentence,
        const float[:, ::1] gradient,
        float[:, ::1] squares,
        float rate,
    ):
        """Step against the loss's `gradient` by score. `squares` is AdaGrad's memory."""
        cdef Py_ssize_t start, end, i, length = sentence.shape[0], width = self.weights.shape[1]
        cdef float[:, :, ::1] at = np.zeros((2, length, width), np.float32)
        cdef const float* slope
        self.sentence = sentence
        with nogil:
            for end in range(1, length + 1):
                if not self.over_spans:
                    self.step(AT_START, end - 1, end, &gradient[end - 1, 0], squares, rate)
                    continue
                for start in reversed(range(end)):
                    slope = &gradient[cell(start, end), 0]
                    for i in range(width):
                        at[0, start, i] += slope[i]
                        at[1, end - 1, i] += slope[i]
                    self.widen(start, end)
                    self.step(WHOLE, start, end, slope, squares, rate)
            for start in range(length if self.over_spans else 0):
                self.step(AT_START, start, start + 1, &at[0, start, 0], squares, rate)
                self.step(AT_END, start, start + 1, &at[1, start, 0], squares, rate)

    cdef inline int add_scores(self, int scope, int start, int end, float* total) except -1 nogil:
        self.look_up(scope, start, end)
        if self.rows.size():
            add_rows(
                total, &self.weights[0, 0], self.rows.data(), self.rows.size(),
                self.weights.shape[1],
            )
        return 0

    cdef inline int step(
        self, int scope, int start, int end, const float* gradient, float[:, ::1] squares,
        float rate,
    ) except -1 nogil:
        cdef int i, notable = 0, width = self.weights.shape[1]
        cdef int64_t row
        for i in range(width):
            notable += fabsf(gradient[i]) > NEGLIGIBLE_GRADIENT
        if notable:
            self.look_up(scope, start, end)
            for row in self.rows:
                descend(&self.weights[row, 0], &squares[row, 0], gradient, rate, width)
        return 0

    cdef inline int look_up(self, int scope, int start, int end) except -1 nogil:
        """Fill `rows` with those of the known features of a span."""
        cdef uint64_t key
        cdef int64_t row
        self.extract(scope, start, end)
        self.rows.clear()
        for key in self.keys:
            row = find(self.rows_by_key, key).value - 1
            if row >= 0:
                prefetch(&self.weights[row, 0])
                self.rows.push_back(row)
        return 0

    cdef inline int widen(self, int start, int end) except -1 nogil:
        """Bring the summaries from the span that starts one token later to this one."""
        cdef int32_t attribute
        cdef uint64_t value
        if start == end - 1:
            self.sequence.assign(self.sentence.shape[1], 0)
            self.union_.assign(self.sentence.shape[1], 0)
            self.parity.assign(self.sentence.shape[1], 0)
        for attribute in self.summarised:
            value = self.sentence[start, attribute]
            self.sequence[attribute] = (
                mix(self.sequence[attribute] + value) if end - start <= LONGEST_SEQUENCE else 0
            )
            self.union_[attribute] |= value
            self.parity[attribute] ^= value
        return 0

    cdef inline int extract(self, int scope, int start, int end) except -1 nogil:
        """Fill `keys` with the features of a span."""
        cdef Atom* atom
        cdef size_t i
        cdef int token
        cdef uint64_t value, key = scope + 1
        self.keys.clear()
        for i in range(self.atoms[scope].size()):
            atom = &self.atoms[scope][i]
            if atom.anchor <= LAST:
                token = atom.offset + (start if atom.anchor == FIRST else end - 1)
                value = (
                    self.sentence[token, atom.attribute]
                    if 0 <= token < self.sentence.shape[0] else 1
                )
            elif atom.anchor == WIDTH:
                value = rough_width(end - start)
            elif atom.anchor == SEQUENCE:
                value = self.sequence[atom.attribute]
            elif atom.anchor == UNION:
                value = self.union_[atom.attribute]
            else:
                value = self.parity[atom.attribute]
            key = (key + value) * <uint64_t>0x9E3779B97F4A7C15ULL
            if atom.ends_template:
                key = mix(key + i)
                prefetch(home(self.rows_by_key, key))
                self.keys.push_back(key)
                key = scope + 1
        return 0


cdef inline int rough_width(int width) noexcept nogil:
    return width if width <= 5 else 6 + (width > 7) + (width > 10) + (width > 15) + (width > 25)
