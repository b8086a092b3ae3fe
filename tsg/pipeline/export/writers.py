"""A grammar in the formats of other decoders. docs/export.md shows each."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator

import numpy as np

from tsg.grammar.fragments import OPEN, Grammar
from tsg.pipeline.export.names import Names

CDEC_WEIGHTS = "LogP 1\n"

_REST = "<rest>"
"""A terminal that no word maps to."""


def cdec_rules(grammar: Grammar, names: Names) -> Iterator[str]:
    """Rules of at most two source items, whose target sides spell out the tree.

    cdec tries every unary rule on every node of its chart, so words and unary nodes are folded
    into the rule above them, and only a branching part gets a symbol of its own.
    """
    sides: list[tuple[list[str], str]] = []
    inner: set[int] = set()

    def rule(head: str, part: int, weight: float) -> str:
        source, target = sides[part]
        numbered = target.format(1, 2)
        return f"[{head}] ||| {' '.join(source)} ||| {numbered} ||| LogP={math.log(weight):.9g}\n"

    weights = grammar.weight.tolist()
    for part, (name, terminal, children) in enumerate(_parts(grammar, names)):
        source, targets = ([terminal], [terminal]) if terminal else ([], [])
        for symbol, child in children:
            if child != OPEN and (len(children) == 1 or len(sides[child][0]) == 1):
                source += sides[child][0]
                targets.append(sides[child][1])
                continue
            source.append(f"[{_state(symbol, child)}]")
            targets.append("[{}]")
            if child != OPEN and child not in inner:
                inner.add(child)
                yield rule(_state(symbol, child), child, 1)
        sides.append((source, f"({name} {' '.join(targets)} )"))
        if weights[part]:
            yield rule(name, part, weights[part])


def nltk_rules(grammar: Grammar, names: Names) -> Iterator[str]:
    """A binary PCFG for `nltk.PCFG.fromstring`, which reads no exponents."""
    yield f"%start {names.symbols[-1]}\n"
    inner = {*grammar.left.tolist(), *grammar.right.tolist()}
    for part, (name, terminal, children) in enumerate(_parts(grammar, names)):
        body = f'"{terminal}"' if terminal else " ".join([_state(*child) for child in children])
        if weight := grammar.weight[part]:
            yield f"{name} -> {body} [{np.format_float_positional(weight, trim='0')}]\n"
        if part in inner:
            yield f"{_state(name, part)} -> {body} [1.0]\n"
    for name, weight in _unused_weights(grammar, names):
        yield f'{name} -> "{_REST}" [{weight:.9f}]\n'


def discodop_fragments(grammar: Grammar, names: Names) -> Iterator[str]:
    """Whole fragments with numbered leaves, for `discodop grammar ptsg`."""
    trees: list[str] = []
    for part, (name, terminal, children) in enumerate(_parts(grammar, names)):
        below = [
            f"({symbol} {{}}=)" if child == OPEN else trees[child] for symbol, child in children
        ]
        tree = f"({name} {{}}={terminal})" if terminal else f"({name} {' '.join(below)})"
        trees.append(tree)
        if weight := grammar.weight[part]:
            yield f"{tree.format(*range(tree.count('{}')))}\t{weight:.9g}\n"
    for name, weight in _unused_weights(grammar, names):
        yield f"({name} 0={_REST})\t{weight:.9f}\n"


WRITERS: dict[str, Callable[[Grammar, Names], Iterator[str]]] = {
    "cdec": cdec_rules,
    "discodop": discodop_fragments,
    "nltk": nltk_rules,
}


def _parts(grammar: Grammar, names: Names) -> Iterator[tuple[str, str, list[tuple[str, int]]]]:
    """Each part's symbol, its terminal if it has one, and the symbol and part of each child."""
    symbols, rules = names.symbols, grammar.pcfg.rules.tolist()
    columns = grammar.rule.tolist(), grammar.left.tolist(), grammar.right.tolist()
    for rule, *parts in zip(*columns, strict=True):
        parent, *below, terminal = rules[rule]
        children = [(symbols[s], part) for s, part in zip(below, parts, strict=True) if s >= 0]
        yield symbols[parent], names.rule_terminal(rule) if terminal >= 0 else "", children


def _state(symbol: str, part: int) -> str:
    return symbol if part == OPEN else f"{symbol}<{part}>"


def _unused_weights(grammar: Grammar, names: Names) -> Iterator[tuple[str, float]]:
    """What each symbol keeps for fragments that no sample used.

    NLTK refuses weights that do not sum to 1, and disco-dop would rescale them.
    """
    unused = 1 - np.bincount(grammar.root, grammar.weight)
    return (pair for pair in zip(names.symbols, unused.tolist(), strict=True) if pair[1] > 1e-6)
