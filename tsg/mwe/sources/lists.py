"""Evidence from lists of expressions: which of them hold a candidate, and how well it fits."""

from __future__ import annotations

from collections import Counter
from typing import Self

from msgspec import field

from tsg import _mwe
from tsg.errors import require
from tsg.lang.language import Language
from tsg.mwe.lexicon.word_lists import WordList, shipped_list, shipped_list_path
from tsg.mwe.sources.source import CompiledSource, Lesson


class Lists(CompiledSource, tag="lists"):
    """No list is trusted. Training learns what each is worth, alone and with the others."""

    shipped: tuple[str, ...] = ()
    """The names of lists that come with the package, each in a file under its own licence."""
    own: tuple[WordList, ...] = ()
    """Those that the model was given in training."""
    includes_finals: bool = False
    """Whether the treebank counts the last word of *in spite of* as a part of the expression."""
    checksums: dict[str, int] = field(default_factory=dict)
    """Those of the shipped lists in training, so that no later edition changes the model."""

    def __post_init__(self) -> None:
        for name in self.shipped:
            is_there = name.replace("-", "").isalpha() and shipped_list_path(name).is_file()
            require(is_there, f"it needs a list called {name!r}, which tsg does not have")
        self._shipped_lists()

    def _shipped_lists(self) -> list[WordList]:
        return [shipped_list(name, self.checksums.get(name)) for name in self.shipped]

    @classmethod
    def prepare(cls, language: Language, word_counts: Counter[str]) -> Self | None:
        return cls(language.word_lists) if language.word_lists else None

    def learn(self, lesson: Lesson) -> Self:
        included = left_out = 0
        for example in lesson.examples:
            analysis = example.analysis
            for tokens in example.mentions if example.is_from_treebank else ():
                if analysis.roles[tokens[0]] == "preposition":
                    included += analysis.ends_in_final(tokens)
                    left_out += analysis.ends_in_final((*tokens, tokens[-1] + 1))
        checksums = {each.name: each.checksum for each in self._shipped_lists()}
        return type(self)(self.shipped, self.own, included > left_out, checksums)

    def compile(self) -> _mwe.Evidence:
        return _mwe.ListEvidence([*self._shipped_lists(), *self.own], self.includes_finals)
