"""Where a fragment fits in a treebank, and what fills its open slots there."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tsg.explore.browse.catalogue import Catalogue, as_leaf
from tsg.explore.browse.usage import Occurrence, Slot, Span, Usage
from tsg.formats.unused import Unused
from tsg.lang.keys import sentence_keys
from tsg.trees.drawing import REST
from tsg.trees.tree import Tree, unescape

_UNSPACED = re.compile(r"(?<=['(]) | (?=[,.)](?: |$))")


class _Node(NamedTuple):
    label: str
    word: str | None
    children: list[_Node]
    start: int
    end: int


def terminals_of(catalogue: Catalogue, trees: Sequence[Tree]) -> list[list[str]]:
    """The words of each tree as the fragments have them. Trees in other labels are reported."""
    _report_foreign(catalogue, trees)
    model, sentences = catalogue.model, []
    vocabulary, kept = model.vocabulary(), set(model.grammar.pcfg.terminals)
    for tree in trees:
        words = vocabulary.words(sentence_keys(tree.words()))
        lemmas = vocabulary.lemmas(words, tree.tags())
        terminals = model.word_model.terminals(words, lemmas, kept, model.tables)
        sentences.append([unescape(as_leaf(terminal)) for terminal in terminals])
    return sentences


def _report_foreign(catalogue: Catalogue, trees: Sequence[Tree]) -> None:
    """Hardly a fragment can fit a tree if the grammar lacks most of its labels."""
    known = {label for symbol in catalogue.model.grammar.pcfg.symbols for label in symbol.labels}
    unused = Unused("the treebank", "trees", "give trees in the labels that the model learned")
    for number, tree in enumerate(trees, 1):
        labels = [node.label for node in tree.nodes()]
        unknown = [label for label in labels if label not in known]
        if 2 * len(unknown) > len(labels):
            unused.add("with labels that the model lacks", f"{unknown[0]} in tree {number}")
    unused.report(len(trees))


class Concordance:
    """Trees, indexed for fragments to be matched against them. assets/fillers.js is its twin."""

    def __init__(
        self, trees: Sequence[Tree], terminals: Sequence[Sequence[str]], *, leftward: bool = False
    ) -> None:
        self.leftward = leftward
        self.tokens = [tuple(tree.words()) for tree in trees]
        self.terminals = terminals
        self._index: defaultdict[tuple[str, ...], list[tuple[int, _Node]]] = defaultdict(list)
        for sentence, tree in enumerate(trees):
            self._add(sentence, tree, 0)

    def _add(self, sentence: int, tree: Tree, start: int) -> _Node:
        children, end = [], start + (not tree.children)
        for child in tree.children:
            children.append(self._add(sentence, child, end))
            end = children[-1].end
        word = None if children else self.terminals[sentence][start]
        node = _Node(tree.label, word, children, start, end)
        # The same clues as `_clues` gives, for any fragment that fits here.
        clues = {(tree.label, "word", word) for word in self.terminals[sentence][start:end]}
        clues |= {(tree.label, "child", child.label) for child in children}
        for clue in [*clues, (tree.label, *[child.label for child in children])]:
            self._index[clue].append((sentence, node))
        return node

    def matches(self, fragment: Tree) -> Iterator[Occurrence]:
        places = min((self._index.get(clue, []) for clue in _clues(fragment)), key=len, default=[])
        for sentence, node in places:
            for place in self._rests(node) if _is_rest(fragment) else [node]:
                slots: list[Span] = []
                if self._fits(fragment, place, slots):
                    span = place.start, place.end
                    yield Occurrence(sentence + 1, self.tokens[sentence], span, tuple(slots))

    def _rests(self, node: _Node) -> Iterator[_Node]:
        for size in range(2, len(node.children)):
            yield _rest(node, node.children[:size] if self.leftward else node.children[-size:])

    def _fits(self, fragment: Tree, node: _Node, slots: list[Span]) -> bool:
        if fragment.label != node.label:
            return False
        if fragment.word is not None:
            return fragment.word == node.word
        if not fragment.children:
            slots.append((node.start, node.end))
            return True
        children, wanted = node.children, fragment.children
        if (extra := len(children) - len(wanted)) > 0:
            if _is_rest(wanted[0]):
                children = [_rest(node, children[: extra + 1]), *children[extra + 1 :]]
            elif _is_rest(wanted[-1]):
                children = [*children[: -extra - 1], _rest(node, children[-extra - 1 :])]
        return len(children) == len(wanted) and all(
            self._fits(part, child, slots) for part, child in zip(wanted, children, strict=True)
        )

    def usage(self, fragment: Tree, examples: int) -> Usage:
        labels = [leaf.label for leaf in fragment.leaves() if leaf.word is None]
        matches = sorted(self.matches(fragment), key=lambda match: len(match.tokens))
        filled = [
            tuple([joined(match.tokens[start:end]).lower() for start, end in match.slots])
            for match in matches
        ]
        slots = [
            Slot(label, Counter([fillers[index] for fillers in filled]).most_common())
            for index, label in enumerate(labels)
        ]
        seen: Counter[tuple[str, ...]] = Counter()
        repeats = []
        for fillers in filled:
            repeats.append(seen[fillers])
            seen[fillers] += 1
        order = sorted(range(len(matches)), key=lambda i: (repeats[i], -seen[filled[i]]))
        return Usage(len(matches), tuple(slots), tuple(matches[i] for i in order[:examples]))


def joined(tokens: Iterable[str]) -> str:
    """Tokens as a line of text, with no space after an elision or before a comma or a stop."""
    return _UNSPACED.sub("", " ".join(tokens))


def _is_rest(fragment: Tree) -> bool:
    return fragment.label.startswith(REST) and fragment.word is None


def _rest(node: _Node, children: list[_Node]) -> _Node:
    label = REST + node.label.removeprefix(REST)
    return _Node(label, None, children, children[0].start, children[-1].end)


def _clues(fragment: Tree) -> Iterator[tuple[str, ...]]:
    """What any node that a fragment fits must have: its words, and its children's labels."""
    label = fragment.label.removeprefix(REST) if fragment.children else fragment.label
    yield from ((label, "word", word) for word in fragment.words())
    children = [child.label for child in fragment.children if not _is_rest(child)]
    if _is_rest(fragment) or len(children) < len(fragment.children):
        yield from ((label, "child", child) for child in children)
    else:
        yield label, *children
