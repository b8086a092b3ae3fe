"""Stage 1: get the dictionaries ready, and turn the trees into binary ones."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from tsg.arrays import Record
from tsg.formats.packed import read_packed
from tsg.mwe.sources import SOURCES, AnySource, SourceName
from tsg.pipeline.model import shipped_model
from tsg.pipeline.model.migrations import FORMAT_VERSION, migrate
from tsg.pipeline.train.reading import TrainingData
from tsg.pipeline.train.stages import Runner
from tsg.trees.transforms import BinaryTrees
from tsg.words.dictionary import Dictionary


class Prepared(NamedTuple):
    dictionary: Dictionary | None
    sources: list[AnySource]
    """Those that the settings name, before they have seen any annotation."""
    trees: BinaryTrees


def prepare(runner: Runner, data: TrainingData) -> Prepared:
    names = [name for name in SOURCES if name in data.settings.evidence]
    with runner.stage("preparing", data) as stage:
        dictionary = stage.add(_dictionary)
        sources = [stage.add(_prepare_source, name) for name in names]
        trees = stage.add(_transform)
    usable = [source.result for source in sources if source.result is not None]
    return Prepared(dictionary.result, usable, trees.result)


@dataclass(frozen=True)
class _DictionaryAlone(Record):
    dictionary: Dictionary | None = None


def _dictionary(data: TrainingData) -> Dictionary | None:
    """Compiling takes seconds and always gives the same, so the shipped model lends its copy.

    After a change to the dictionary or to `Dictionary.compile`, delete that model and retrain it.
    """
    entries = data.language.dictionary
    if entries is None or not data.settings.word_model.reads_lemmas:
        return None
    if (path := shipped_model(data.language.name)).is_file():
        return read_packed(path, _DictionaryAlone, "model", FORMAT_VERSION, migrate).dictionary
    return Dictionary.compile(entries(compounds=False))


def _prepare_source(data: TrainingData, name: SourceName) -> AnySource | None:
    return SOURCES[name].prepare(data.language, data.word_counts)


def _transform(data: TrainingData) -> BinaryTrees:
    trees = [sentence.tree for sentence in data.sentences]
    return data.settings.transform(data.language).apply(trees)
