"""The settings of a training run, and the presets."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from tsg.errors import SettingError
from tsg.formats.files import PathLike, read_lines
from tsg.lang.french.splits import SPLITS
from tsg.lang.language import Language, LanguageName
from tsg.mwe.sources import SourceName
from tsg.pipeline.model.overrides import override
from tsg.scorers.choices import WORD_MODELS, AnyWordModel
from tsg.trees.transforms import Transform

Count = Annotated[int, Meta(ge=0, le=10**9)]
Positive = Annotated[int, Meta(ge=1, le=10**6)]
Probability = Annotated[float, Meta(gt=0, lt=1)]
Resampled = Literal["resample"]

MAX_SEED = 2**64 - 1
"""The largest whole number that a model file holds. It is too large to be a bound in `Meta`."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Every choice that a preset makes. docs/training.md describes each. Defaults are `best`'s."""

    preset: str = "best"
    seed: Annotated[int, Meta(ge=0)] = 0
    language: Literal["auto", LanguageName] = "auto"

    splits: tuple[str, ...] = ()
    parent_count: Count = 0
    binarise: Literal["right", "left"] = "left"
    memory: Count = 0
    memory_count: Positive = 1
    collapse: Literal["chains", "cycles"] = "cycles"
    lexicon: Literal["signatures", "smoothed", "tagger"] = "tagger"

    sweeps: Count = 20
    chains: Positive = 32
    samples: Positive = 2
    concentration: Annotated[float, Meta(ge=1e-6, le=1e9)] | Resampled = 100.0
    stop: Probability | Resampled = 0.5
    word_penalty: bool = False
    temperature: Annotated[float, Meta(ge=1, le=100)] = 1.0
    redraw: bool = False

    span_weight: Annotated[float, Meta(ge=0, le=1)] = 0.75
    span_network: bool = True
    encoder: str = ""
    decode: Literal["derivation", "posterior"] = "posterior"
    pruning: Annotated[float, Meta(ge=1e-9, le=0.1)] = 1e-4

    evidence: tuple[SourceName, ...] = (
        "grammar",
        "training",
        "lists",
        "pairs",
        "context",
        "rivals",
        "usage",
        "neighbours",
        "meaning",
    )

    def __post_init__(self) -> None:
        if self.seed > MAX_SEED:
            raise SettingError(f"seed can't be {self.seed}; give a whole number up to {MAX_SEED}")
        if unknown := [name for name in self.splits if name not in SPLITS]:
            raise SettingError(f"no split is called {unknown[0]!r}; there are {', '.join(SPLITS)}")
        if self.span_weight and self.lexicon != "tagger":
            raise SettingError('the span model needs lexicon = "tagger"; or set span_weight = 0')
        if self.evidence and (self.lexicon, self.decode) != ("tagger", "posterior"):
            cure = "or set evidence = []"
            raise SettingError(
                f'evidence needs lexicon = "tagger" and decode = "posterior"; {cure}'
            )
        if "encoder" in self.evidence and not self.encoder:
            raise SettingError("the evidence called encoder needs one; name it, or use neural")
        if self.encoder and not (self.encodes_spans or "encoder" in self.evidence):
            raise SettingError("nothing would read the encoder; drop it, or use the preset neural")

    @property
    def encodes_spans(self) -> bool:
        return bool(self.encoder and self.span_weight and self.span_network)

    @property
    def word_model(self) -> type[AnyWordModel]:
        return WORD_MODELS[self.lexicon]

    def transform(self, language: Language) -> Transform:
        """Splits that the language lacks are left out."""
        return Transform(
            [language.splits[name] for name in self.splits if name in language.splits],
            parent_count=self.parent_count,
            leftward=self.binarise == "left",
            memory=self.memory,
            memory_count=self.memory_count,
            collapse_chains=self.collapse == "chains",
        )


_PAPER = Settings(
    preset="paper",
    splits=tuple(name for name in SPLITS if name not in ("markVN", "markCoord")),
    binarise="right",
    collapse="chains",
    lexicon="signatures",
    sweeps=400,
    chains=1,
    samples=1,
    concentration="resample",
    stop="resample",
    word_penalty=True,
    span_weight=0.0,
    span_network=False,
    decode="derivation",
    pruning=1e-5,
    evidence=(),
)
_PCFG = replace(_PAPER, sweeps=0, collapse="cycles", lexicon="smoothed", memory=2)
PRESETS = {
    settings.preset: settings
    for settings in (
        Settings(),
        Settings(
            preset="neural",
            encoder="FacebookAI/xlm-roberta-base",
            evidence=(*Settings().evidence, "encoder"),
        ),
        _PAPER,
        replace(_PCFG, preset="splits", splits=tuple(SPLITS), parent_count=200, memory_count=30),
        replace(_PCFG, preset="pa-pcfg", splits=(), parent_count=1),
        Settings(preset="ngram", sweeps=0, evidence=("ngrams", "association")),
    )
}


def choose_settings(overrides: Mapping[str, object]) -> Settings:
    """The preset named under `preset`, or `best`, with the other entries applied to it."""
    return override(PRESETS, overrides.get("preset", "best"), overrides)


def read_settings(path: PathLike) -> dict[str, object]:
    """The entries of a TOML file."""
    try:
        return msgspec.toml.decode("\n".join(read_lines(path)), type=dict[str, object])
    except msgspec.DecodeError as error:
        raise SettingError(f"{path}: {error}") from None
