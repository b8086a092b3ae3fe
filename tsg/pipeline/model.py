"""The model: a grammar and all else that parsing needs, in one file."""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from tsg.arrays import Doubles
from tsg.errors import require
from tsg.formats.files import PathLike
from tsg.formats.writing import replacing
from tsg.grammar.dictionary import Dictionary
from tsg.grammar.fragments import Grammar
from tsg.grammar.linear import LinearModel
from tsg.grammar.words import ATTRIBUTES
from tsg.lang.language import Language
from tsg.lang.languages import LANGUAGES
from tsg.lang.tokenise import Tokeniser
from tsg.mwe.finder import Finder
from tsg.pipeline.settings import Settings
from tsg.pipeline.storage import pack, read_packed

FORMAT_VERSION = 1
"""The fields of `Model`, and of the records in it, are the format: see docs/model-file.md."""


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
class Model:
    settings: Settings
    provenance: Provenance
    grammar: Grammar
    words: tuple[str, ...]
    """The treebank's distinct words in lower case, which guide the tokeniser."""
    common_words: tuple[str, ...] = ()
    dictionary: Dictionary | None = None
    tagger: LinearModel | None = None
    span_model: LinearModel | None = None
    finder: Finder | None = None
    traces: tuple[Doubles, ...] = ()
    """For each chain, a row of `tsg.induce.chain.TRACED` for each sweep."""

    def __post_init__(self) -> None:
        require(self.settings.language in LANGUAGES, "no language")
        require((self.tagger is not None) == (self.settings.lexicon == "tagger"), "no tagger")
        require(self.span_model is None or self.tagger is not None, "a span model needs a tagger")
        require(all(trace.shape[1:] == (4,) for trace in self.traces), "trace shapes")
        pcfg = self.grammar.pcfg
        phrases = len(pcfg.coarse[0].symbols) - len(pcfg.tags)
        for model, columns in ((self.tagger, len(pcfg.tags)), (self.span_model, phrases)):
            if model is not None:
                require(model.attributes == ATTRIBUTES, "unknown attributes")
                require(model.weights.shape[1] == columns, "weights do not fit the grammar")
                require(model.over_spans == (model is self.span_model), "templates do not fit")

    @property
    def language(self) -> Language:
        return LANGUAGES[self.settings.language]

    def tokeniser(self) -> Tokeniser:
        return Tokeniser(self.language.token_rules, frozenset(self.words))

    @classmethod
    def read(cls, path: PathLike | None = None) -> Model:
        """The model in a file, or the shipped French one."""
        return read_packed(path or shipped_model("french"), cls, "model", FORMAT_VERSION)

    def to_bytes(self) -> bytes:
        return pack(self, "model", FORMAT_VERSION, level=3)

    def save(self, path: PathLike) -> None:
        packed = self.to_bytes()  # first, so that a kill hardly ever leaves a draft behind
        with replacing(path) as stream:
            stream.write(packed)


ModelLike = PathLike | Model | None


def as_model(model: ModelLike) -> Model:
    """A model, the one in a file, or by default the shipped French one."""
    return model if isinstance(model, Model) else Model.read(model)


def shipped_model(name: str) -> Path:
    return Path(import_module("tsg.grammars").__path__[0], f"{name}.tsg")
