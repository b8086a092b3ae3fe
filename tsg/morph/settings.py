"""The settings of a tagger."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from tsg.errors import SettingError
from tsg.morph.features import GROUPS, NEED_DEPENDENCIES

Size = Annotated[int, Meta(ge=1, le=10_000)]
Share = Annotated[float, Meta(ge=0, lt=1)]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """docs/morphology.md describes each."""

    classifier: Literal["network", "maxent"] = "network"
    raw_text: bool = False
    features: Annotated[tuple[str, ...], Meta(min_length=1)] = tuple(GROUPS)
    encoder: str | None = None
    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 0

    networks: Annotated[int, Meta(ge=1, le=10)] = 3
    whole_tag: bool = True
    hidden: Size = 192
    embedding: Size = 16
    optimiser: Literal["adam", "sgd"] = "adam"
    rate: Annotated[float, Meta(gt=0, le=1)] = 0.003
    batch: Size = 256
    feature_dropout: Share = 0.8
    dropout: Share = 0.5
    averaging: Share = 0.97
    epochs: Size = 100
    patience: Size = 2

    def __post_init__(self) -> None:
        if unknown := [name for name in self.features if name not in GROUPS]:
            raise SettingError(
                f"no features are called {unknown[0]!r}; there are {', '.join(GROUPS)}"
            )
        if self.encoder is not None and self.classifier != "network":
            raise SettingError("only the network takes an encoder's vectors; drop one of the two")
        if self.encoder and any("\ud800" <= character <= "\udfff" for character in self.encoder):
            raise SettingError(
                f"a tagger stores its encoder's path as UTF-8; rename {self.encoder}"
            )
        if not self.groups:
            raise SettingError("these features need dependencies, which raw text lacks; add others")

    @property
    def groups(self) -> list[str]:
        """The features that the input can give."""
        unused = NEED_DEPENDENCIES if self.raw_text else ()
        return [name for name in GROUPS if name in self.features and name not in unused]


PRESETS = {
    "best": Settings(),
    "paper": Settings(
        features=("tag", "word", "tag-context", "word-context", "constituency", "dependency"),
        networks=1,
        whole_tag=False,
        hidden=1000,
        embedding=200,
        optimiser="sgd",
        rate=0.01,
        batch=50,
        feature_dropout=0.0,
        dropout=0.0,
        averaging=0.0,
    ),
}
