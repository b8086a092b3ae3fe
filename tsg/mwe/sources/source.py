"""The contract of a source of evidence about MWEs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, Self

from tsg._mwe import Evidence
from tsg.arrays import Variant
from tsg.lang.language import Language
from tsg.lang.tables import Tables
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Batch, Candidate, Candidates
from tsg.mwe.counts import LemmaCounts
from tsg.mwe.examples import Example


class Lesson(NamedTuple):
    """What a source learns from."""

    examples: Sequence[Example]
    tables: Tables
    text_counts: Sequence[LemmaCounts] = ()
    """Those of any raw text that the user gave."""
    seed: int = 0


class Source(Variant):
    """A source proposes candidates, and states facts about those of all the sources.

    Its fields are what it has learned, and the model file stores them. Its tag is its name in the
    setting `evidence`. Each method does nothing until a subclass says otherwise.
    """

    @classmethod
    def prepare(cls, language: Language, word_counts: Counter[str]) -> Self | None:
        """The source before it has seen any annotation, or None if the language has no use for it.

        This is called once in training, and is the place to compile a dictionary.
        """
        return cls()

    def learn(self, lesson: Lesson) -> Self:
        """The prepared source with what some examples teach. It is called once for each fold."""
        return self

    def propose(self, analysis: Analysis, candidates: Candidates) -> None:
        """Add candidates, with the facts that come to light in finding them."""

    def describe(self, analysis: Analysis, candidate: Candidate) -> None:
        """Add facts about a candidate, whichever source proposed it."""

    def propose_all(self, batch: Batch) -> None:
        if type(self).propose is not Source.propose:
            for analysis, candidates in zip(batch.analyses, batch.candidates, strict=True):
                self.propose(analysis, candidates)

    def describe_all(self, batch: Batch) -> None:
        if type(self).describe is not Source.describe:
            for analysis, candidates in zip(batch.analyses, batch.candidates, strict=True):
                for candidate in candidates:
                    self.describe(analysis, candidate)


class CompiledSource(Source):
    """A source that learns in Python, but proposes and describes in the kernel."""

    def compile(self) -> Evidence:
        """What it has learned, in the class of cext/mwe_*.pxi that works with it."""
        raise NotImplementedError

    @cached_property
    def _kernel(self) -> Evidence:
        return self.compile()

    def propose_all(self, batch: Batch) -> None:
        self._kernel.propose_all(batch)

    def describe_all(self, batch: Batch) -> None:
        self._kernel.describe_all(batch)
