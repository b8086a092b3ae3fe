"""Examples: annotated sentences, and what each of them does and does not tell about MWEs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from tsg.lang.tables import VERBS
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Labels, Tokens


class Coverage(Enum):
    """Which MWEs a corpus annotates. It teaches nothing about the others."""

    TREEBANK = auto()
    """All of them. The treebank also decides exactly which words belong to one."""
    ALL = auto()
    VERBAL = auto()
    SOME = auto()
    """Certain expressions wherever they occur, as UD's relation `fixed` does."""
    NONE = auto()


@dataclass(frozen=True)
class Example:
    analysis: Analysis
    mentions: dict[Tokens, Labels]
    coverage: Coverage = Coverage.TREEBANK
    annotated_types: Set[tuple[str, ...]] = frozenset()
    """With the coverage `SOME`, the `type_of` each expression that the corpus annotates."""

    @classmethod
    def of_piece(
        cls,
        piece: Analysis,
        mentions: Mapping[Tokens, Labels],
        coverage: Coverage = Coverage.TREEBANK,
    ) -> Example:
        """`mentions` are those of the whole sentence."""
        inside = {
            tuple([token - piece.start for token in tokens]): labels
            for tokens, labels in mentions.items()
            if piece.start <= tokens[0] and tokens[-1] < piece.end
        }
        return cls(piece, inside, coverage)

    @property
    def is_from_treebank(self) -> bool:
        return self.coverage is Coverage.TREEBANK

    def is_mwe(self, tokens: Tokens) -> bool | None:
        """Whether some tokens are an MWE, or None if the corpus would not have said so."""
        if tokens in self.mentions:
            return True
        if self.is_from_treebank:
            return False
        if self.analysis.core(tokens) in self._cores:
            return True
        return False if self._covers(tokens) else None

    def nearly_marks(self, core: Tokens) -> bool:
        """Whether an MWE has two of some words, or the only one."""
        return any(len(set(core) & set(mwe)) >= min(len(core), 2) for mwe in self.mentions)

    def type_of(self, tokens: Tokens) -> tuple[str, ...]:
        return tuple([self.analysis.plain_lemmas[token] for token in self.analysis.core(tokens)])

    @cached_property
    def _cores(self) -> set[Tokens]:
        return set(map(self.analysis.core, self.mentions))

    def _covers(self, tokens: Tokens) -> bool:
        if self.coverage is Coverage.VERBAL:
            return is_verbal(self.analysis, tokens)
        if self.coverage is Coverage.SOME:
            return self.type_of(tokens) in self.annotated_types
        return self.coverage is Coverage.ALL


def with_annotated_types(examples: Sequence[Example]) -> list[Example]:
    """A corpus's examples, in which those that cover only some expressions know which."""
    partial = [example for example in examples if example.coverage is Coverage.SOME]
    types = {example.type_of(tokens) for example in partial for tokens in example.mentions}
    return [replace(each, annotated_types=types) if types else each for each in examples]


def is_verbal(analysis: Analysis, tokens: Tokens) -> bool:
    """Whether a verb heads some words, as it does not in *in order to say* or *washing machine*."""
    roles = [analysis.roles[token] for token in tokens]
    if len(roles) == 2 and roles[0] not in VERBS and roles[1] in VERBS:
        return roles[0] == "clitic" or tokens[1] > tokens[0] + 1
    first = next((role for role in roles if role != "clitic"), "")
    return first in VERBS and len(roles) > 1 and roles[-1] != "subordinator"
