"""A grammar's fragments as a linguist sees them: in the treebank's labels, with their figures."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, get_args

import numpy as np
import regex
from numpy.typing import NDArray

from tsg.arrays import Flags
from tsg.errors import SettingError
from tsg.explore.browse.patterns import compile_pattern, label_expression
from tsg.explore.browse.usage import Usage
from tsg.formats.brackets import parse_tree
from tsg.grammar.fragments import OPEN, Grammar
from tsg.grammar.pcfg import ANY_WORD
from tsg.lang.keys import normalise
from tsg.pipeline.model import Model
from tsg.trees.drawing import REST, as_rule, shown_word
from tsg.trees.symbols import Symbol
from tsg.trees.tree import Tree, escape, is_mwe
from tsg.words.vocabulary import Vocabulary

if TYPE_CHECKING:
    import nltk

Kind = Literal["family", "expression", "construction", "frame", "piece", "word"]
KINDS: tuple[Kind, ...] = get_args(Kind)
Order = Literal["interest", "count", "probability", "gain", "share"]
ORDERS: tuple[Order, ...] = get_args(Order)
STABLE_SHARE = 0.5

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Fragment:
    """A fragment and its figures. docs/fragments.md defines each."""

    brackets: str
    kind: Kind
    count: float
    share: float
    probability: float
    gain: float
    members: tuple[str, ...] = ()
    """For a family, what fills its slots in the grammar's whole expressions, commonest first."""
    usage: Usage | None = None
    """Where it fits in a treebank, if one was given."""
    other: Fragment | None = None
    """In a comparison, the same fragment in the other model."""
    written: str = ""
    """For a family or an expression, its words as they are written, where `rule` has lemmas."""
    forms: tuple[Fragment, ...] = field(default=(), repr=False)
    """In the explorer, the fragments that this stands for, which differ in their verb's tag."""

    @property
    def tree(self) -> Tree:
        return parse_tree(self.brackets, any_depth=True)

    @property
    def rule(self) -> str:
        return as_rule(self.tree)

    def __repr__(self) -> str:
        return f"<Fragment {self.rule}>"

    def _repr_html_(self) -> str:
        return self.tree._repr_html_()

    def to_nltk(self) -> nltk.Tree:
        return self.tree.to_nltk()


def as_leaf(terminal: str) -> str:
    """A terminal as it stands in a fragment's brackets."""
    return escape(shown_word(terminal) if terminal.startswith(" ") else terminal)


@dataclass(frozen=True)
class Query:
    """Conditions that a fragment must all meet. Of several roots or kinds, any will do."""

    roots: Sequence[str] = ()
    kinds: Sequence[Kind] = ()
    words: Sequence[str] = ()
    lemmas: Sequence[str] = ()
    pattern: str | None = None
    min_size: int = 0
    max_size: int | None = None
    min_count: float = 0
    min_share: float = 0


class Catalogue:
    """Columns by *row*: a fragment that some sample used, merged with those that look like it."""

    def __init__(self, model: Model, *, raw: bool = False, lemmas_of: Model | None = None) -> None:
        """A grammar of word forms is read as lemmas if `lemmas_of` is a model that has them."""
        self.model, self.raw = model, raw
        self.vocabulary = vocabulary_of(model)
        """What makes lemmas of words, if the fragments hold lemmas."""
        grammar, symbols = model.grammar, model.grammar.pcfg.symbols
        terminals = [*grammar.pcfg.terminals, ""]
        self._tags = [symbols[parent].labels[0] for parent in grammar.pcfg.parent.tolist()]
        self._leaves = [terminals[terminal] for terminal in grammar.pcfg.terminal.tolist()]
        """By rule, its word or the empty string."""
        if self.vocabulary is None and lemmas_of is not None:
            self.vocabulary = vocabulary_of(lemmas_of)
            self._leaves = list(map(self._lemma, self._leaves, self._tags))
        used = (grammar.count > 0) & (grammar.pcfg.terminal[grammar.rule] != ANY_WORD)
        parts = np.flatnonzero(used)
        texts = _brackets(grammar, self._leaves, parts, raw=raw)
        rows: dict[str, int] = {}
        row = np.array([rows.setdefault(text, len(rows)) for text in texts])
        self.brackets = list(rows)
        self._part = np.empty(len(rows), np.intp)
        self._part[row] = parts

        names = [_name(symbol, raw=raw) for symbol in symbols]
        self.labels = sorted(set(names))
        label = np.array([self.labels.index(name) for name in names])
        symbol = grammar.root[parts]
        self.root = label[grammar.root[self._part]]
        """An index into `labels`."""

        count, weight = grammar.count[parts].astype(float), grammar.weight[parts].astype(float)
        uses = np.bincount(symbol, count, len(symbols))
        symbol_given_label = uses[symbol] / np.bincount(label, uses)[label[symbol]]
        pcfg_bits = grammar.total(np.log2(grammar.pcfg.probabilities)[grammar.rule])[parts]
        self.count = np.bincount(row, count)
        self.probability = np.bincount(row, weight * symbol_given_label)
        self.gain = np.bincount(row, count * (np.log2(weight) - pcfg_bits))
        # Which samples used a part is not kept, so a merged share is known only from below.
        self.share = np.zeros(len(rows))
        np.maximum.at(self.share, row, grammar.share[parts].astype(float))

        words = self._words(grammar.pcfg.terminal >= 0)
        slots = np.array([text.count(" )") for text in self.brackets])
        self.size = words + slots
        """Leaves: words and open slots."""
        self.kind = self._kinds(words > 0, slots > 0)
        """An index into `KINDS`."""

    def _words(self, rules: Flags) -> NDArray[np.int64]:
        """How many of each row's words come from these rules."""
        grammar = self.model.grammar
        return grammar.total(rules[grammar.rule].astype(float))[self._part].astype(np.int64)

    def _kinds(self, has_words: Flags, has_slots: Flags) -> Rows:
        grammar = self.model.grammar
        symbols, root = grammar.pcfg.symbols, grammar.root[self._part]
        is_tag = np.array([symbol.kind == "tag" for symbol in symbols])[root]
        is_rest = np.array([symbol.kind == "partial" for symbol in symbols])[root]
        rests = [text for text in self.brackets if f"({REST}" in text]
        stops = set(filter(regex.compile(rf"\({REST}[^ ]* \)").search, rests))
        is_piece = is_rest | np.array([text in stops for text in self.brackets])
        mwe = np.array([any(map(is_mwe, symbol.labels)) for symbol in symbols])[root]
        tests: dict[Kind, Flags] = {
            "word": is_tag,
            "piece": is_piece,
            "frame": ~has_words,
            "construction": ~mwe,
            "family": has_slots,
        }
        kinds = list(map(KINDS.index, tests))
        return np.select(list(tests.values()), kinds, KINDS.index("expression"))

    def fragment(self, row: int) -> Fragment:
        figures = (self.count, self.share, self.probability, self.gain)
        count, share, probability, gain = (column.item(row) for column in figures)
        return Fragment(self.brackets[row], KINDS[self.kind[row]], count, share, probability, gain)

    def in_mwe(self) -> Flags:
        """The rows whose root is an MWE, or part of one."""
        labels = [i for i, label in enumerate(self.labels) if is_mwe(label.removeprefix(REST))]
        return np.isin(self.root, labels)

    def _lemma(self, word: str, tag: str) -> str:
        if self.vocabulary is None or not word or word.startswith(" "):
            return word
        return self.vocabulary.lemmas(self.vocabulary.words([word]), [tag])[0]

    def find(self, query: Query) -> Rows:
        keep = (self.count >= query.min_count - 1e-6) & (self.share >= query.min_share - 1e-6)
        keep &= self.size >= query.min_size
        if query.max_size is not None:
            keep &= self.size <= query.max_size
        if query.roots:
            keep &= np.isin(self.root, [i for root in query.roots for i in self.roots_like(root)])
        if unknown := set(query.kinds) - set(KINDS):
            raise SettingError(f"the kind is one of {', '.join(KINDS)}, not {unknown.pop()!r}")
        if query.kinds:
            keep &= np.isin(self.kind, list(map(KINDS.index, query.kinds)))
        if query.lemmas and self.vocabulary is None:
            raise SettingError("this model's fragments hold word forms, not lemmas; use --word")
        for texts, inflected in ((query.words, True), (query.lemmas, False)):
            for text in texts:
                keep &= self._having(text, inflected=inflected)
        rows = np.flatnonzero(keep)
        if query.pattern is not None:
            test = compile_pattern(query.pattern)
            rows = rows[[bool(test(self.brackets[row])) for row in rows.tolist()]]
        return rows

    def roots_like(self, root: str) -> list[int]:
        """The labels that fit one with wildcards, in whatever case it is typed."""
        expression = regex.compile(label_expression(root), regex.IGNORECASE)
        fitting = [i for i, label in enumerate(self.labels) if expression.fullmatch(label)]
        return [self.labels.index(root)] if root in self.labels else fitting

    def _having(self, text: str, *, inflected: bool) -> Flags:
        """The rows with all the words of a text. An `inflected` word stands for its lemma too."""
        key, leaves = normalise(text).lower(), [leaf.lower() for leaf in self._leaves]
        words = [key] if key and key in leaves else self.model.tokeniser().tokens(key)
        if not words:
            raise SettingError(f"{text!r} has no word to look for")
        keep = np.ones(len(self.brackets), bool)
        for word in words:
            lemmas = {tag: self._lemma(word, tag) for tag in set(self._tags) if inflected}
            pairs = zip(leaves, self._tags, strict=True)
            keep &= self._words(np.array([leaf in (word, lemmas.get(t)) for leaf, t in pairs])) > 0
        return keep


def vocabulary_of(model: Model) -> Vocabulary | None:
    """The source of a model's terminals, if they are lemmas."""
    return model.vocabulary() if model.word_model.reads_lemmas else None


def _name(symbol: Symbol, *, raw: bool) -> str:
    """The label at the top of a symbol."""
    return str(symbol) if raw else REST * (symbol.kind == "partial") + symbol.labels[0]


def _brackets(grammar: Grammar, leaves: Sequence[str], parts: Rows, *, raw: bool) -> list[str]:
    """What `Grammar.tree` would print, written once for all the fragments that share a part."""
    pcfg = grammar.pcfg
    names = [_name(symbol, raw=raw) for symbol in pcfg.symbols]
    hidden = [symbol.kind == "partial" and not raw for symbol in pcfg.symbols]
    chains = [
        () if is_hidden else (name,) if raw else symbol.labels
        for symbol, name, is_hidden in zip(pcfg.symbols, names, hidden, strict=True)
    ]
    openings = ["".join(f"({label} " for label in chain) for chain in chains]
    frames = [
        (openings[parent] + as_leaf(leaf), " " * (right >= 0), ")" * len(chains[parent]))
        for (parent, _, right, _), leaf in zip(pcfg.rules.tolist(), leaves, strict=True)
    ]
    # The texts are those of no child, of each open symbol, and then of each part.
    texts = ["", *(f"({name} )" for name in names)]
    first = len(texts)
    lefts, rights = (
        np.where(child == OPEN, pcfg.rules[grammar.rule, column] + 1, child + first).tolist()
        for column, child in ((1, grammar.left), (2, grammar.right))
    )
    for rule, left, right in zip(grammar.rule.tolist(), lefts, rights, strict=True):
        opening, space, closing = frames[rule]
        texts.append(f"{opening}{texts[left]}{space}{texts[right]}{closing}")
    return [
        f"({names[symbol]} {texts[part]})" if hidden[symbol] else texts[part]
        for part, symbol in zip((parts + first).tolist(), grammar.root[parts].tolist(), strict=True)
    ]
