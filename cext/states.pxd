# A fragment grammar as the forest reads it.
#
# A *state* is a part of the grammar, an open symbol, or, last, the absent child. A part that is not
# lexical has a *link* from one of its two children, which is how the forest finds it. That child is
# the one with fewer parents, which keeps the lists of links short.

from libc.stdint cimport int32_t, uint32_t
from libcpp.vector cimport vector


# A way to make a part from a given child: by a coarse rule, with a sibling in a given state.
cdef struct Link:
    int32_t rule, sibling, part


# All that the forest needs of a state. Arrays are by the side on which the state is a child: 0 for
# left and 1 for right.
cdef struct State:
    int32_t first_link[2]  # Its links are sorted by rule, and end where the next ones start.
    uint32_t rules[2]  # The `rule_bit` of each of those links.
    float weight  # If this is positive, the state is a whole fragment,
    int32_t root  # and can fill this open symbol.


# A rule of the PCFG: its number as a coarse rule, and the open state of each of its symbols.
cdef struct Rule:
    int32_t coarse, parent
    int32_t children[2]


cdef struct Parts:
    Py_ssize_t size, lexical  # The lexical ones come first.
    const int32_t* rule
    const int32_t* children[2]  # An open child is negative.
    const float* weight


cdef inline uint32_t rule_bit(int32_t rule) noexcept nogil:
    return <uint32_t>1 << (rule & 31)


cdef inline int32_t child_of(
    Parts* parts, const Rule* rules, int32_t part, int side
) noexcept nogil:
    cdef int32_t child = parts.children[side][part]
    return child if child >= 0 else rules[parts.rule[part]].children[side]


cdef inline int link_states(
    Parts* parts, const Rule* rules, int32_t coarse_rules, State* states, int32_t absent,
    vector[Link]& links,
) except -1 nogil:
    """Fill `links` and the `states`, which come as zeros. One more follows the `absent` one."""
    cdef Py_ssize_t i, lists = 2 * (absent + 1), size = parts.size - parts.lexical
    cdef vector[int32_t] parents = vector[int32_t](absent + 1), by_rule = vector[int32_t](size)
    cdef vector[int32_t] rule_ends = vector[int32_t](coarse_rules + 1)
    # The list of a state's links on one side has the number 2 · state + side.
    cdef vector[int32_t] list_of = vector[int32_t](parts.size), starts = vector[int32_t](lists + 1)
    cdef int32_t part, rule, side, own
    cdef int32_t[2] children
    cdef Link* link
    for part in range(parts.lexical, parts.size):
        rule_ends[rules[parts.rule[part]].coarse + 1] += 1
        for side in range(2):
            parents[child_of(parts, rules, part, side)] += 1
    parents[absent] = 2 * parts.size

    # Two counting sorts put the links in order: first by rule, and then by list.
    for rule in range(coarse_rules):
        rule_ends[rule + 1] += rule_ends[rule]
    for part in range(parts.lexical, parts.size):
        rule = rules[parts.rule[part]].coarse
        by_rule[rule_ends[rule]] = part
        rule_ends[rule] += 1
        for side in range(2):
            children[side] = child_of(parts, rules, part, side)
        side = parents[children[1]] < parents[children[0]]
        list_of[part] = 2 * children[side] + side
        starts[list_of[part]] += 1
    for i in range(lists):
        starts[i + 1] += starts[i]
    links.resize(size + 1)
    for i in reversed(range(size)):
        part = by_rule[i]
        starts[list_of[part]] -= 1
        link = &links[starts[list_of[part]]]
        link.rule, link.part = rules[parts.rule[part]].coarse, part
        link.sibling = child_of(parts, rules, part, 1 - list_of[part] % 2)

    for i in range(lists + 1):
        states[i // 2].first_link[i % 2] = starts[i]
    for i in range(size):
        own = list_of[links[i].part]
        states[own // 2].rules[own % 2] |= rule_bit(links[i].rule)
    for part in range(parts.size):
        states[part].weight, states[part].root = parts.weight[part], rules[parts.rule[part]].parent
    return 0
