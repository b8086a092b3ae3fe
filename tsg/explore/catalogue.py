"""A grammar's fragments as a linguist sees them: in the treebank's labels, with their figures."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, get_args

import numpy as np
import regex
from numpy.typing import NDArray

from tsg.arrays import Flags
from tsg.errors import SettingError
from tsg.explore.patterns import compile_pattern, label_expression
from tsg.grammar.fragments import OPEN, Grammar
from tsg.grammar.words import Vocabulary
from tsg.lang.keys import normalise
from tsg.pipeline.model import Model
from tsg.trees.drawing import REST, as_rule, shown_word
from tsg.trees.symbols import Symbol
from tsg.trees.tree import Tree, escape, is_mwe, unescape

if TYPE_CHECKING:
    import nltk

    from tsg.explore.fillers import Usage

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
    """For a family, the grammar's whole expressions that fit it, commonest first."""
    usage: Usage | None = None
    """Where it fits in a treebank, if one was given."""
    other: Fragment | None = None
    """In a comparison, the same fragment in the other model."""

    @property
    def tree(self) -> Tree:
        return read_brackets(self.brackets)

    @property
    def rule(self) -> str:
        return as_rule(self.tree)

    def __repr__(self) -> str:
        return f"<Fragment {self.rule}>"

    def _repr_html_(self) -> str:
        return self.tree._repr_html_()

    def to_nltk(self) -> nltk.Tree:
        return self.tree.to_nltk()


def read_brackets(text: str) -> Tree:
    """A fragment of any depth, from a text that the catalogue wrote."""
    stack: list[list[Tree]] = [[]]
    labels = []
    for item in text[1:].split(" ("):
        label, space, rest = item.partition(" ")
        if not space:
            labels.append(label)
            stack.append([])
            continue
        word = rest.rstrip(")")
        stack[-1].append(Tree(label, (), unescape(word) or None))
        for _ in range(len(rest) - len(word) - 1):
            children = tuple(stack.pop())
            stack[-1].append(Tree(labels.pop(), children))
    return stack[0][0]


def as_leaf(terminal: str) -> str:
    """A terminal as it stands in a fragment's brackets."""
    return escape(shown_word(terminal) if terminal.startswith(" ") else terminal) or "<any>"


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

    def __init__(self, model: Model, *, raw: bool = False) -> None:
        self.model = model
        grammar, symbols = model.grammar, model.grammar.pcfg.symbols
        parts = np.flatnonzero(grammar.count > 0)
        rows: dict[str, int] = {}
        row = np.array(
            [rows.setdefault(text, len(rows)) for text in _brackets(grammar, parts, raw=raw)]
        )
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

    @cached_property
    def lemmas(self) -> list[str]:
        """By rule, the lemma of its word, or the empty string."""
        model, pcfg = self.model, self.model.grammar.pcfg
        vocabulary = Vocabulary(model.language, model.dictionary, set())
        return [
            vocabulary.lemmas(
                vocabulary.words([pcfg.terminals[terminal]]), pcfg.symbols[tag].labels
            )[0]
            if terminal > 0
            else ""
            for tag, terminal in pcfg.rules[:, [0, 3]].tolist()
        ]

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
        if query.words:
            pcfg = self.model.grammar.pcfg
            names = [*pcfg.terminals, ""]
            keep &= self._having(query.words, [names[t] for t in pcfg.terminal.tolist()])
        if query.lemmas:
            if self.model.dictionary is None:
                raise SettingError("this model has no dictionary, and so no lemmas; use --word")
            keep &= self._having(query.lemmas, self.lemmas)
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

    def _having(self, wanted: Iterable[str], by_rule: Sequence[str]) -> Flags:
        """The rows with all the wanted words. One that is unknown may be several."""
        names = np.array([name.lower() for name in by_rule], object)
        keep = np.ones(len(self.brackets), bool)
        for text in wanted:
            key = normalise(text).lower()
            for word in [key] if key in names else self.model.tokeniser().tokens(key):
                keep &= self._words(names == word) > 0
        return keep

    def sort(self, rows: Rows, order: Order) -> Rows:
        """Best first. `interest` is stable fragments first, then by kind, then by count."""
        if order not in ORDERS:
            raise SettingError(f"the order is one of {', '.join(ORDERS)}, not {order!r}")
        keys = [-self.count[rows]]
        if order == "interest":
            keys += [self.kind[rows], self.share[rows] < STABLE_SHARE]
        else:
            keys.append(-getattr(self, order)[rows])
        return rows[np.lexsort(keys)]


def _name(symbol: Symbol, *, raw: bool) -> str:
    """The label at the top of a symbol."""
    return str(symbol) if raw else REST * (symbol.kind == "partial") + symbol.labels[0]


def _brackets(grammar: Grammar, parts: Rows, *, raw: bool) -> list[str]:
    """What `Grammar.tree` would print, written once for all the fragments that share a part."""
    pcfg = grammar.pcfg
    names = [_name(symbol, raw=raw) for symbol in pcfg.symbols]
    hidden = [symbol.kind == "partial" and not raw for symbol in pcfg.symbols]
    chains = [
        () if is_hidden else (name,) if raw else symbol.labels
        for symbol, name, is_hidden in zip(pcfg.symbols, names, hidden, strict=True)
    ]
    openings = ["".join(f"({label} " for label in chain) for chain in chains]
    leaves = [*map(as_leaf, pcfg.terminals), ""]
    frames = [
        (openings[parent] + leaves[terminal], " " * (right >= 0), ")" * len(chains[parent]))
        for parent, _, right, terminal in pcfg.rules.tolist()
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
