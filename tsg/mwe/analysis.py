"""The one record of what is known about a sentence, which each step of parsing adds to."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat

from tsg._mwe import Parse, Posteriors
from tsg._words import WordBatch, WordTables
from tsg.decode.decoder import Chart
from tsg.lang.tables import Tables
from tsg.mwe.candidates import Candidate, Candidates, Tokens
from tsg.trees.heads import Bracket, dependencies
from tsg.trees.sentence import given_heads
from tsg.trees.symbols import Symbol, TreeNode, restore
from tsg.trees.tree import ROOT, Tree
from tsg.words.vocabulary import Vocabulary, Word

_ROOT = Symbol("root", (ROOT,))

Posterior = tuple[int, int, str, float]
"""(start, end, label, probability): the share of the parses, by weight, that have this phrase."""


@dataclass
class Analysis:
    """A sentence, or a *piece* of one that could not be parsed whole.

    The kernels work on its `parse`. A list by token is made from that only if Python reads it.
    """

    # Step 1: the words.
    words: Sequence[Word]

    # Step 2: the chart, and what is read from it.
    parse: Parse
    start: int = 0
    """Where a piece starts in its sentence. All other token indices count from here."""
    chart: Chart | None = None
    """None if the words were not parsed, or if they make no sentence and can't be cut."""

    # Step 3: the expressions.
    candidates: Candidates | Sequence[Candidate] = ()
    """All that were weighed, likeliest first."""
    mwes: list[Candidate] = field(default_factory=list)
    """Those that were chosen, from left to right."""

    @classmethod
    def of(
        cls,
        vocabulary: Vocabulary,
        words: Sequence[Word],
        tags: Sequence[str],
        brackets: Iterable[Bracket] = (),
        posteriors: Iterable[Posterior] = (),
        start: int = 0,
    ) -> Analysis:
        """The analysis that follows from known tags and brackets, with no chart."""
        arcs = given_arcs(words) or dependencies(vocabulary.tables.heads, tags, brackets)
        return _from_columns(vocabulary.word_tables, words, tags, *arcs, posteriors, start)

    def __reduce__(self) -> tuple[Callable[..., Analysis], tuple[object, ...]]:
        """A worker gets the words and their parse, without any chart or candidates."""
        parse = self.parse
        columns = self.words, parse.tags(), parse.heads(), parse.relations()
        return _from_columns, (parse.tables, *columns, parse.posteriors, self.start)

    @property
    def end(self) -> int:
        return self.start + len(self.words)

    @property
    def tables(self) -> Tables:
        """Those of the model that made the parse."""
        return self.parse.tables.tables

    @cached_property
    def tags(self) -> Sequence[str]:
        return self.parse.tags()

    @cached_property
    def roles(self) -> Sequence[str]:
        return self.parse.roles()

    @cached_property
    def lemmas(self) -> Sequence[str]:
        return self.parse.lemmas()

    @cached_property
    def plain_lemmas(self) -> Sequence[str]:
        """The lemmas without their initial accents, which is how expressions are matched."""
        return self.parse.plain_lemmas()

    @cached_property
    def heads(self) -> Sequence[int]:
        """The token that each depends on, or -1. Content words are the heads."""
        return self.parse.heads()

    @cached_property
    def relations(self) -> Sequence[str]:
        """The label of the largest phrase that each token heads, or else its tag."""
        return self.parse.relations()

    @property
    def has_given_heads(self) -> bool:
        """Whether the heads and relations are those of a file, and not the parser's."""
        return has_given_heads(self.words)

    @property
    def posteriors(self) -> Posteriors:
        """Of every MWE in the chart, and of its other likely phrases."""
        return self.parse.posteriors

    def phrases(self) -> list[TreeNode]:
        """Those of the chart's tree, children first and without the root."""
        return self.parse.phrases()

    def brackets(self) -> list[Bracket]:
        """The phrases, each under the lowest of its labels."""
        return [(start, end, symbol.labels[-1]) for start, end, symbol in self.phrases()]

    def core(self, tokens: Tokens) -> Tokens:
        """An expression without the words that not everybody counts as a part of it."""
        return self.parse.core(tokens)

    def ends_in_final(self, tokens: Tokens) -> bool:
        """Whether the last of some tokens is like the *of* of *in spite of*."""
        return self.parse.ends_in_final(tokens)

    def complement_after(self, token: int) -> str:
        """The next word's role, if it suggests that a complement follows; else the empty string."""
        return self.parse.complement_after(token)

    def neighbour(self, token: int) -> str:
        """A content word's tag, a function word itself, or the empty string beyond the sentence."""
        return self.parse.neighbour(token)


def has_given_heads(words: Sequence[Word]) -> bool:
    given = words[0].given if words else None
    return given is not None and bool(given.relation)


def given_arcs(words: Sequence[Word]) -> tuple[list[int], list[str]] | None:
    """The heads and the relations that a file gave some words, if it gave any."""
    if not has_given_heads(words):
        return None
    given = [word.given for word in words if word.given]
    return given_heads(given), [word.relation for word in given]


def tree_of(parse: Parse, tokens: Sequence[str]) -> Tree:
    """A parse's tree in the treebank's labels, with `tokens` for its words."""
    leaves = list(map(Tree, parse.tags(), repeat(()), tokens))
    return restore(leaves, [*parse.phrases(), (0, len(leaves), _ROOT)])


def _from_columns(
    tables: WordTables,
    words: Sequence[Word],
    tags: Sequence[str],
    heads: Iterable[int],
    relations: Iterable[str],
    posteriors: Iterable[Posterior],
    start: int,
) -> Analysis:
    parse = Parse(WordBatch(tables, [words], [tags]), heads, relations, Posteriors(posteriors))
    return Analysis(words, parse, start)
