"""Sentences before and after parsing, and the expressions in them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, Self

from tsg.trees.display import in_notebook
from tsg.trees.marking import in_boxes, in_brackets
from tsg.trees.tree import MWE_PREFIX, Tree

Offsets = tuple[tuple[int, int], ...]
Status = Literal["ok", "partial", "empty"]


class Mention(NamedTuple):
    """An MWE as a corpus annotates it: a label, and token indices in ascending order."""

    label: str
    tokens: tuple[int, ...]


class Given(NamedTuple):
    """What a file's columns say of a word. Whatever they leave unsaid is empty."""

    lemma: str = ""
    tag: str = ""
    features: str = ""
    relation: str = ""
    """Either all the words of a sentence have one, and a head, or none does."""
    reach: int = 0
    """How many words later its head comes: negative for an earlier one, and 0 for a root."""


def given_heads(words: Sequence[Given]) -> list[int]:
    """The index of each word's head, or -1 if it has none among these words."""
    heads = [index + word.reach if word.reach else -1 for index, word in enumerate(words)]
    return [head if 0 <= head < len(words) else -1 for head in heads]


def bracketed_mentions(tree: Tree) -> list[Mention]:
    """The MWEs that a tree holds as brackets."""
    return [
        Mention(node.label, tuple(range(start, end))) for node, start, end in tree.spans(MWE_PREFIX)
    ]


def has_gap(tokens: Sequence[int]) -> bool:
    """Whether ascending token indices skip any."""
    return tokens[-1] - tokens[0] >= len(tokens)


def unbroken_spans(tokens: Sequence[int]) -> list[tuple[int, int]]:
    """The half-open runs of consecutive numbers in ascending token indices."""
    spans: list[tuple[int, int]] = []
    for token in tokens:
        start = spans.pop()[0] if spans and spans[-1][1] == token else token
        spans.append((start, token + 1))
    return spans


@dataclass(slots=True, frozen=True)
class Expression:
    """An MWE found in a sentence."""

    label: str
    text: str
    """The user's characters; the stretches around a gap are joined by a space."""
    lemma: str
    tokens: tuple[int, ...]
    offsets: Offsets
    """One half-open range of the sentence's text for each unbroken stretch."""
    probability: float
    category: str | None = None
    """The category that training or a list gave it, such as `LVC.full`, if that isn't its label."""

    def __repr__(self) -> str:
        cited = "" if self.lemma == self.text else f" ({self.lemma})"
        return f"<{self.label} {in_brackets(self.text + cited, ())} {self.probability:.2f}>"


class ScoredTree(NamedTuple):
    """One of a sentence's best trees, with the weight of its best derivation."""

    tree: Tree
    score: float
    """The natural logarithm of that weight."""
    probability: float
    """That weight's share of all the derivations in the chart."""


@dataclass(slots=True, kw_only=True)
class Sentence:
    """A tokenised sentence, in the user's own characters."""

    source: str
    id: str
    start: int
    """The offset of `text` in its source."""
    text: str
    tokens: tuple[str, ...]
    offsets: Offsets
    """Each token's half-open range of `text`."""
    before: str = field(default="\n", repr=False, compare=False)
    """What separates it from the last sentence: in running text, the source's own characters."""
    given_tags: tuple[str, ...] | None = None
    """Tags that the parser must keep."""
    given: tuple[Given, ...] | None = field(default=None, repr=False)
    """For each token, the columns that a model of CoNLL-U was trained with."""
    conllu: str | None = field(default=None, repr=False)
    """The CoNLL-U block that the sentence was read from, to be written back unchanged."""


class Syntax(Protocol):
    """What can make the fields of a `ParsedSentence` that have these names, and its notation."""

    def tags(self) -> tuple[str, ...]: ...
    def lemmas(self) -> tuple[str, ...]: ...
    def heads(self) -> tuple[int, ...]: ...
    def tree(self) -> Tree: ...
    def notation(self) -> str: ...


class _Deferring(Sentence):
    """A sentence that makes some of its fields only when they are first read."""

    __slots__ = ("_syntax",)
    _syntax: Syntax

    if not TYPE_CHECKING:  # or any name would pass for a field

        def __getattr__(self, name):
            """Python calls this only for a field that has no value yet."""
            if name in ("tags", "lemmas", "heads", "tree"):
                setattr(self, name, getattr(self._syntax, name)())
            return object.__getattribute__(self, name)

    def __getstate__(self) -> tuple[None, dict[str, object]]:
        return None, {each.name: getattr(self, each.name) for each in fields(self)}


@dataclass(slots=True, kw_only=True)
class ParsedSentence(_Deferring):
    """A sentence with its analysis. The tree of an empty sentence is a childless root."""

    tags: tuple[str, ...]
    lemmas: tuple[str, ...]
    tree: Tree
    status: Status
    mwes: tuple[Expression, ...]
    heads: tuple[int, ...] = field(default=(), repr=False)
    """The token that each depends on by the language's head rules, or -1 if there is none."""
    has_own_categories: bool = field(default=False, repr=False)
    """Whether cupt is to have the MWEs' categories as they are, and not in the latest edition's."""
    kbest: tuple[ScoredTree, ...] | None = field(default=None, repr=False)
    """The best trees, best first, if the parser was asked for them."""

    @classmethod
    def deferred(
        cls, sentence: Sentence, syntax: Syntax, status: Status, mwes: tuple[Expression, ...]
    ) -> Self:
        """A parsed sentence that costs nothing for the parts of its syntax that nobody reads."""
        parsed = cls.__new__(cls)
        parsed.source, parsed.id, parsed.start = sentence.source, sentence.id, sentence.start
        parsed.text, parsed.before, parsed.conllu = sentence.text, sentence.before, sentence.conllu
        parsed.tokens, parsed.offsets = sentence.tokens, sentence.offsets
        parsed.given_tags, parsed.given = sentence.given_tags, None
        parsed._syntax, parsed.status, parsed.mwes = syntax, status, mwes
        parsed.has_own_categories, parsed.kbest = False, None
        return parsed

    def notation(self) -> str:
        """The same as `str(self.tree)`, but it builds no tree that has not been built yet."""
        try:
            tree: Tree = object.__getattribute__(self, "tree")
        except AttributeError:
            return self._syntax.notation()
        return str(tree)

    def __str__(self) -> str:
        """The line that `tsg parse` prints."""
        return in_brackets(self.text, self.mwes) + "  (partial)" * (self.status == "partial")

    def __repr__(self) -> str:
        return f"<ParsedSentence {self}>"

    def _repr_html_(self) -> str:
        """The marked text, which unfolds into its tree."""
        summary = f'<summary style="line-height: 2">{in_boxes(self.text, self.mwes)}</summary>'
        return in_notebook([f"<details>{summary}{self.tree._repr_html_()}</details>"], 1)
