"""Where a fragment fits in a treebank, and what fills its open slots there."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tsg.explore.browse.catalogue import Catalogue, as_leaf
from tsg.explore.browse.usage import Occurrence, Slot, Span, Usage
from tsg.formats.unused import Unused
from tsg.lang.keys import sentence_keys
from tsg.lang.spacing import spaces_of
from tsg.trees.drawing import REST
from tsg.trees.tree import Tree, unescape


class _Node(NamedTuple):
    label: str
    word: str | None
    children: list[_Node]
    start: int
    end: int


class Wording(NamedTuple):
    """For each word of a tree: how the fragments have it, its lemma, and the space before it."""

    terminals: Sequence[str]
    lemmas: Sequence[str]
    spaces: Sequence[str]

    @classmethod
    def of(cls, tree: Tree) -> Wording:
        """That of a tree whose words are already those of fragments."""
        words = tree.words()
        return cls(words, [word.lower() for word in words], spaces_of(words))


def wordings_of(catalogue: Catalogue, trees: Sequence[Tree]) -> list[Wording]:
    """Those of a treebank. Trees in other labels than the model's are reported."""
    _report_foreign(catalogue, trees)
    model, wordings = catalogue.model, []
    vocabulary, kept = model.vocabulary(), set(model.grammar.pcfg.terminals)
    for tree in trees:
        tokens = tree.words()
        words = vocabulary.words(sentence_keys(tokens))
        lemmas = vocabulary.lemmas(words, tree.tags())
        terminals = model.word_model.terminals(words, lemmas, kept, model.tables)
        leaves = [unescape(as_leaf(terminal)) for terminal in terminals]
        wordings.append(Wording(leaves, lemmas, spaces_of(tokens, model.language.spaced_marks)))
    return wordings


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
        self, trees: Sequence[Tree], wordings: Sequence[Wording], *, leftward: bool = False
    ) -> None:
        self.leftward = leftward
        self.tokens = [tuple(tree.words()) for tree in trees]
        self.wordings = wordings
        self._index: defaultdict[tuple[str, ...], list[tuple[int, _Node]]] = defaultdict(list)
        for sentence, tree in enumerate(trees):
            self._add(sentence, tree, 0)

    def _add(self, sentence: int, tree: Tree, start: int) -> _Node:
        children, end = [], start + (not tree.children)
        for child in tree.children:
            children.append(self._add(sentence, child, end))
            end = children[-1].end
        terminals = self.wordings[sentence].terminals
        word = None if children else terminals[start]
        node = _Node(tree.label, word, children, start, end)
        # The same clues as `_clues` gives, for any fragment that fits here.
        clues = {(tree.label, "word", word) for word in terminals[start:end]}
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
                    tokens, span = self.tokens[sentence], (place.start, place.end)
                    spaces = self.wordings[sentence].spaces
                    yield Occurrence(sentence + 1, tokens, span, tuple(slots), spaces)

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
            self._fits(own, child, slots) for own, child in zip(wanted, children, strict=True)
        )

    def usage(self, fragment: Tree, examples: int) -> Usage:
        labels = [leaf.label for leaf in fragment.leaves() if leaf.word is None]
        matches = sorted(self.matches(fragment), key=lambda match: len(match.tokens))
        filled = [
            tuple([" ".join(self.wordings[match.sentence - 1].lemmas[s:e]) for s, e in match.slots])
            for match in matches
        ]
        slots = [
            Slot(label, _fillers(matches, [lemmas[index] for lemmas in filled], index))
            for index, label in enumerate(labels)
        ]
        seen: Counter[tuple[str, ...]] = Counter()
        repeats = []
        for fillers in filled:
            repeats.append(seen[fillers])
            seen[fillers] += 1
        order = sorted(range(len(matches)), key=lambda i: (repeats[i], -seen[filled[i]]))
        return Usage(len(matches), tuple(slots), tuple(matches[i] for i in order[:examples]))


def _fillers(
    matches: Sequence[Occurrence], lemmas: Sequence[str], slot: int
) -> list[tuple[str, int]]:
    """A slot's fillers, counted by their lemmas. A phrase is shown in its commonest spelling."""
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for match, lemma in zip(matches, lemmas, strict=True):
        start, end = match.slots[slot]
        spellings[lemma][lemma if end - start == 1 else match.text(start, end).lower()] += 1
    counted = [(texts.most_common(1)[0][0], texts.total()) for texts in spellings.values()]
    return sorted(counted, key=lambda filler: -filler[1])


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
