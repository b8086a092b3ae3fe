"""The model: a grammar and all else that parsing needs, in one file."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from tsg.arrays import Doubles, Record
from tsg.errors import require
from tsg.formats.files import PathLike
from tsg.formats.packed import pack, read_packed, shipped_file
from tsg.formats.writing import replacing
from tsg.grammar.fragments import Grammar
from tsg.lang.language import Language
from tsg.lang.languages import LANGUAGES
from tsg.lang.tables import Tables
from tsg.lang.tokenise import Tokeniser
from tsg.lang.ud import Profile
from tsg.mwe.finder import Finder
from tsg.mwe.sources.encoded import EncodedWords
from tsg.pipeline.model.migrations import FORMAT_VERSION, migrate
from tsg.pipeline.model.settings import Settings
from tsg.scorers.choices import AnySpanScorer, AnyWordModel
from tsg.scorers.encoded import EncodedSpans
from tsg.words.context import Context
from tsg.words.dictionary import Dictionary
from tsg.words.lemmatiser import Lemmatiser
from tsg.words.vocabulary import Vocabulary


@dataclass(frozen=True)
class Provenance:
    """What a model was trained on."""

    sources: tuple[str, ...]
    """File names, without their folders."""
    trees: int
    tokens: int
    mwes: int
    sha256: str
    """Of the training data as read, whatever form the files had."""


@dataclass(frozen=True, kw_only=True)
class Model(Record):
    """These fields, and those of the records in them, are the format: see docs/model-file.md."""

    settings: Settings
    provenance: Provenance
    tables: Tables
    """Those of the language, as they were when the model was trained."""
    words: tuple[str, ...]
    """The treebank's distinct words in lower case, which guide the tokeniser."""
    common_words: tuple[str, ...] = ()
    dictionary: Dictionary | None = None
    lemmatiser: Lemmatiser | None = None
    profile: Profile | None = None
    """Only a model that was trained on CoNLL-U or cupt alone has these two."""
    context: Context | None = None
    """Only a model whose settings name an encoder has this."""
    word_model: AnyWordModel
    span_scorer: AnySpanScorer | None = None
    grammar: Grammar
    finder: Finder | None = None
    traces: tuple[Doubles, ...] = ()
    """For each chain, a row of `tsg.induce.chain.TRACED` for each sweep."""

    def __post_init__(self) -> None:
        require(self.settings.language in LANGUAGES, "no language")
        require(all(trace.shape[1:] == (4,) for trace in self.traces), "trace shapes")
        self.word_model.check(self.grammar.pcfg)
        if self.span_scorer is not None:
            self.span_scorer.check(self.grammar.pcfg)
        for user in (self.span_scorer, *(self.finder.sources if self.finder else ())):
            if isinstance(user, EncodedSpans | EncodedWords) and user.network:
                width = self.context.probe.size if self.context else None
                require(user.network.vector_width == width, "a network does not fit the encoder")

    def __repr__(self) -> str:
        settings, trees = self.settings, self.provenance.trees
        return f"<Model: preset {settings.preset}, {settings.language}, {trees:,} trees>"

    @cached_property
    def language(self) -> Language:
        language = replace(LANGUAGES[self.settings.language], tables=self.tables)
        return self.profile.adapt(language) if self.profile else language

    def tokeniser(self) -> Tokeniser:
        return Tokeniser(self.language.token_rules, frozenset(self.words))

    def vocabulary(self) -> Vocabulary:
        common = frozenset(self.common_words)
        return Vocabulary(self.tables, self.dictionary, common, self.lemmatiser)

    @classmethod
    def read(cls, path: PathLike | None = None) -> Model:
        """The model in a file of any release so far, or the shipped French one."""
        file = path or shipped_model("french")
        return read_packed(file, cls, "model", FORMAT_VERSION, migrate, is_shipped=not path)

    def to_bytes(self) -> bytes:
        return pack(self, "model", FORMAT_VERSION, level=3, arrays_apart=True)

    def save(self, path: PathLike) -> None:
        packed = self.to_bytes()  # first, so that a kill hardly ever leaves a draft behind
        with replacing(path) as stream:
            stream.write(packed)


ModelLike = PathLike | Model | None


def as_model(model: ModelLike) -> Model:
    """A model, the one in a file, or by default the shipped French one."""
    return model if isinstance(model, Model) else Model.read(model)


def shipped_model(name: str) -> Path:
    return shipped_file(f"{name}.tsg")
