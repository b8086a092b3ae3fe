"""Random fragment grammars, and all their derivations by enumeration. Nothing here imports tsg.

A fragment is (symbol, word), (symbol, child, ...) or, on the frontier, (symbol,). A symbol is a
category and, after any ^, its split.
"""

import math
from functools import cache
from itertools import combinations, pairwise, product
from typing import NamedTuple

WORDS = ("", "a", "b")
TAGS = ("A^1", "A^2", "B")
SYMBOLS = (*TAGS, "@X", "MWN", "X^1", "X^2", "Y", "ROOT")
CATEGORIES = ("A", "B", "@X", "MWN", "X", "Y", "ROOT")
"""A unary rule's child comes before its parent."""


def category(symbol):
    return symbol.partition("^")[0]


def random_rules(random):
    rules = set()
    for symbol in SYMBOLS:
        if symbol in TAGS:
            rules |= {(symbol, word) for word in ("", random.choice(WORDS[1:]))}
            continue
        lower = [s for s in SYMBOLS if CATEGORIES.index(category(s)) < _rank(symbol)]
        rules.add((symbol, (random.choice(lower),)))
        for pool in (TAGS, SYMBOLS[:-1], SYMBOLS[3:-1]):
            rules.add((symbol, (random.choice(SYMBOLS[:-1]),), (random.choice(pool),)))
    return sorted(rules, key=repr)


def _rank(symbol):
    return CATEGORIES.index(category(symbol))


def random_fragments(random, rules):
    """Weights by fragment, exact in single precision. Some rules only occur inside fragments."""

    def grow(rule, depth):
        def child(item):
            if isinstance(item, str) or not depth or random.random() < 0.4:
                return item
            return grow(random.choice([r for r in rules if r[0] == item[0]]), depth - 1)

        return tuple(map(child, rule))

    fragments = [rule for rule in rules if random.random() < 0.9]
    fragments += [grow(random.choice(rules), 3) for _ in range(30)]
    return {fragment: random.randint(1, 1024) / 1024 for fragment in fragments}


class Derivation(NamedTuple):
    weight: float
    nodes: tuple
    """(start, end, category), children first."""
    fragments: tuple
    """(start, end, fragment), in the order of a leftmost derivation."""


def derivations(weights, length, word_factor, node_factor):
    """Every derivation of a sentence. The factors multiply in at each word and at each phrase."""

    @cache
    def of_symbol(symbol, start, end):
        return [
            Derivation(weight * rest.weight, rest.nodes, ((start, end, e), *rest.fragments))
            for e, weight in weights.items()
            if e[0] == symbol
            for rest in of_node(e, start, end)
        ]

    def of_node(node, start, end):
        symbol, *below = node
        if not below:
            return of_symbol(symbol, start, end)
        here = (start, end, category(symbol))
        if isinstance(below[0], str):
            factor = end - start == 1 and word_factor(start, category(symbol), below[0])
            return [Derivation(factor, (here,), ())] if factor else []
        factor = node_factor(*here)
        return [
            Derivation(
                factor * math.prod(child.weight for child in chosen),
                (*sum((child.nodes for child in chosen), ()), here),
                sum((child.fragments for child in chosen), ()),
            )
            for middle in combinations(range(start + 1, end), len(below) - 1)
            if factor
            for chosen in product(
                *[
                    of_node(n, *span)
                    for n, span in zip(below, pairwise([start, *middle, end]), strict=True)
                ]
            )
        ]

    return of_symbol("ROOT", 0, length)


def bracketings(candidates, unary):
    """Every subset that makes a tree, of (start, end, category) brackets listed children first."""

    def fits(chosen, start, end, name):
        inside = [b for b in chosen if start <= b[0] and b[1] <= end]
        if any(b[0] < start < b[1] < end or start < b[0] < end < b[1] for b in chosen):
            return False
        if name.startswith("MW"):
            return not inside
        return not inside or inside[-1][:2] != (start, end) or (name, inside[-1][2]) in unary

    found = [()]
    for bracket in candidates:
        found += [(*chosen, bracket) for chosen in found if fits(chosen, *bracket)]
    return found
