"""The one record of what is known about a sentence, which each step of parsing adds to."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import repeat

from tsg._mwe import Parse, Posteriors
from tsg.decode.decoder import Chart
from tsg.lang.tables import Tables
from tsg.mwe.candidates import Candidate, Candidates, Tokens
from tsg.mwe.clitics import Tagged, with_agreement
from tsg.trees.heads import Bracket, dependencies
from tsg.trees.sentence import given_heads
from tsg.trees.symbols import Symbol, TreeNode, restore
from tsg.trees.tree import ROOT, Tree
from tsg.words.vocabulary import Vocabulary, Word, unaccented

_ROOT = Symbol("root", (ROOT,))
_NO_TABLES, _NO_POSTERIORS = Tables(), Posteriors()

Posterior = tuple[int, int, str, float]
"""(start, end, label, probability): the share of the parses, by weight, that have this phrase."""


@dataclass(slots=True)
class Analysis:
    """A sentence, or a *piece* of one that could not be parsed whole. Lists are by token."""

    # Step 1: the words.
    words: Sequence[Word]
    start: int = 0
    """Where a piece starts in its sentence. All other token indices count from here."""

    # Step 2: the chart, and what is read from it.
    chart: Chart | None = None
    """None if the words were not parsed, or if they make no sentence and can't be cut."""
    phrases: list[TreeNode] = field(default_factory=list)
    """Those of the tree, children first and without the root."""
    posteriors: Posteriors = _NO_POSTERIORS
    """Of every MWE in the chart, and of its other likely phrases."""
    tables: Tables = _NO_TABLES
    """Those of the model that made the parse."""
    tags: Sequence[str] = ()
    roles: Sequence[str] = ()
    lemmas: Sequence[str] = ()
    plain_lemmas: Sequence[str] = ()
    """The lemmas without their initial accents, which is how expressions are matched."""
    heads: Sequence[int] = ()
    """The token that each depends on, or -1. Content words are the heads."""
    relations: Sequence[str] = ()
    """The label of the largest phrase that each token heads, or else its tag."""

    # Step 3: the expressions.
    candidates: Candidates | Sequence[Candidate] = ()
    """All that were weighed, likeliest first."""
    mwes: list[Candidate] = field(default_factory=list)
    """Those that were chosen, from left to right."""

    @property
    def end(self) -> int:
        return self.start + len(self.words)

    @property
    def has_given_heads(self) -> bool:
        """Whether the heads and relations are those of a file, and not the parser's."""
        given = self.words[0].given if self.words else None
        return given is not None and bool(given.relation)

    @property
    def parse(self) -> Parse:
        """The sentence as the kernel reads it. It is kept only as long as the candidates are."""
        return self.candidates.parse if isinstance(self.candidates, Candidates) else Parse(self)

    def set_parse(
        self,
        vocabulary: Vocabulary,
        tags: Sequence[str],
        brackets: Sequence[Bracket] = (),
        lemmas: Sequence[str] | None = None,
    ) -> Analysis:
        """Record the tags and all that follows from them and from the brackets. Returns itself.

        `lemmas` are the vocabulary's for these tags, if they have been looked up already.
        """
        self.tables = tables = vocabulary.tables
        self.tags = tags
        self.roles = list(map(tables.roles.get, tags, tags))
        tagged = Tagged(self.words, self.roles, lemmas or vocabulary.lemmas(self.words, tags))
        self.lemmas = with_agreement(tagged, tables.persons)
        self.plain_lemmas = list(map(unaccented, self.lemmas))
        if self.has_given_heads:
            given = [word.given for word in self.words if word.given]
            self.heads, self.relations = given_heads(given), [word.relation for word in given]
        else:
            self.heads, self.relations = dependencies(tables.heads, tags, brackets)
        return self

    def tagged(self) -> Tagged:
        return Tagged(self.words, self.roles, self.lemmas)

    def brackets(self) -> list[Bracket]:
        """The phrases, each under the lowest of its labels."""
        return [(start, end, symbol.labels[-1]) for start, end, symbol in self.phrases]

    def tree(self, tokens: Sequence[str]) -> Tree:
        """The tree in the treebank's labels, with `tokens` for its words."""
        leaves = list(map(Tree, self.tags, repeat(()), tokens))
        return restore(leaves, [*self.phrases, (0, len(leaves), _ROOT)])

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
