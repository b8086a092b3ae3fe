# The draw for one block: how many of its N sites to cut, given all the other sites.
#
# Let w(m) be the total probability of the ways to cut m of the sites. Then
#
#     w(m+1) / w(m) = (N−m)/(m+1) · (a_U+m)(a_L+m) / ((a_M+N−m−1)(Z+m))
#
# where a_e = α P0(e) + n_e, Z = α + n for the root of L, and the counts leave out what the block
# itself adds to them. docs/model.md derives this. At a temperature T, the second fraction is raised
# to the power 1/T. The first only counts the ways, so it stays as it is.

from blocks cimport Block
from counts cimport Counts, uses
from libc.math cimport exp, frexp, ldexp, pow
from libc.stdint cimport int32_t, int64_t, uint64_t
from libcpp.vector cimport vector
from parts cimport Symbol
from table cimport mix


cdef struct Terms:
    int32_t size  # N
    double merged, upper, lower  # a_M, a_U and a_L
    double total  # Z
    # How many copies of U a cut adds: 1, or 2 if U and L are the same fragment. In that case each
    # L also follows its own U, so `lower` is a_U + 1, and the product is (a_U+2m)(a_U+2m+1).
    int32_t copies
    double power  # 1/T


# w(m) is values[m] * 2 ** exponents[m], because in a large block it leaves a double's range.
cdef struct Weights:
    vector[double] values
    vector[int] exponents


cdef inline double uniform(uint64_t* random) noexcept nogil:
    """A number in [0, 1), from a generator whose state is a counter."""
    random[0] += <uint64_t>0x9E3779B97F4A7C15ULL
    return <int64_t>(mix(random[0]) >> 11) * (1.0 / 9007199254740992.0)  # 53 bits, over 2 ** 53


cdef inline double floored_base(double log_base) noexcept nogil:
    """P0 of U or L, raised to exp(−200) if it is less, so that no product underflows.

    P0(M) is derived from these two, so the floor cancels unless the odds are already beyond 1e80.
    """
    return exp(max(log_base, -200.0))


cdef inline Terms block_terms(Block* block, Symbol* symbols, Counts* counts) noexcept nogil:
    """The terms of the formula, for a block whose own fragments are still in the counts."""
    cdef Symbol* above = &symbols[block.upper_symbol]
    cdef Symbol* below = &symbols[block.lower_symbol]
    cdef double lower_base = floored_base(block.log_lower)
    # A fragment's prior is α P0(e), and P0(M) = P0(U) P0(L) (1 − s) / s.
    cdef double upper_prior = above.concentration * floored_base(block.log_upper)
    cdef double merged_prior = upper_prior * lower_base * below.go_odds
    cdef double lower_prior = below.concentration * lower_base
    cdef int32_t twins = block.upper == block.lower
    cdef Terms terms
    terms.size, terms.copies = block.sites.size, 1 + twins
    cdef int32_t own_merged = terms.size - block.cuts, own_halves = block.cuts * terms.copies
    terms.merged = merged_prior + (uses(counts, block.merged) - own_merged)
    terms.upper = upper_prior + (uses(counts, block.upper) - own_halves)
    terms.lower = lower_prior + (uses(counts, block.lower) - own_halves + twins)
    # Each site has an M or a U whatever is drawn, so only the block's own Ls are left out of Z.
    terms.total = below.concentration + (counts.by_root[block.lower_symbol] - block.cuts)
    return terms


cdef inline double tempered(Terms* terms, double factor) noexcept nogil:
    return factor if terms.power == 1 else pow(factor, terms.power)


cdef inline double weight_ratio(Terms* terms, int32_t m) noexcept nogil:
    """w(m+1) / w(m) = (N−m)(a_U+m)(a_L+m) / ((m+1)(a_M+N−m−1)(Z+m))."""
    cdef int32_t added = m * terms.copies
    cdef double cut = tempered(terms, (terms.upper + added) * (terms.lower + added))
    cdef double uncut = tempered(terms, (terms.merged + (terms.size - m - 1)) * (terms.total + m))
    return (terms.size - m) * cut / ((m + 1) * uncut)


cdef inline bint draw_lone_cut(Terms* terms, uint64_t* random) noexcept nogil:
    """The commonest case, N = 1: the site is cut with probability a_U a_L / (a_U a_L + a_M Z)."""
    cdef double cut = tempered(terms, terms.upper * terms.lower)
    cdef double uncut = tempered(terms, terms.merged * terms.total)
    return uniform(random) * (cut + uncut) < cut


cdef inline void accumulate_weights(Terms* terms, Weights* weights) noexcept nogil:
    """Set `values[m]` to w(0) + … + w(m), times a constant, for each m up to N."""
    cdef double weight = 1, total = 0
    cdef int shift, exponent = 0, largest = 0
    cdef int32_t m
    weights.values[0], weights.exponents[0] = 1, 0
    for m in range(terms.size):
        weight *= weight_ratio(terms, m)
        if not 1e-50 < weight < 1e50:
            weight = frexp(weight, &shift)
            exponent += shift
            largest = max(largest, exponent)
        weights.values[m + 1], weights.exponents[m + 1] = weight, exponent
    for m in range(terms.size + 1):
        shift = weights.exponents[m] - largest
        total += ldexp(weights.values[m], shift) if shift else weights.values[m]
        weights.values[m] = total


cdef inline int32_t draw_cuts(Terms* terms, Weights* weights, uint64_t* random) noexcept nogil:
    """Draw m in proportion to w(m). `weights` is scratch space for N + 1 values."""
    if terms.size == 1:
        return draw_lone_cut(terms, random)
    accumulate_weights(terms, weights)
    cdef double target = weights.values[terms.size] * uniform(random)
    cdef int32_t m = 0
    while m < terms.size and weights.values[m] <= target:
        m += 1
    return m


cdef inline bint draw_member(int32_t wanted, int32_t left, uint64_t* random) noexcept nogil:
    """Whether the next of `left` sites is in a uniform subset of `wanted` of them."""
    return wanted == left or (wanted > 0 and uniform(random) * left < wanted)


cdef inline bint draw_new_table(double prior, int64_t seated, uint64_t* random) noexcept nogil:
    """Whether a fragment opens a table, which has the probability α P0(e) / (α P0(e) + n_e)."""
    return uniform(random) * (prior + seated) < prior
