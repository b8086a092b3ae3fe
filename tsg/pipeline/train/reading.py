"""Before the stages: read the trees, and the MWEs that their brackets cannot hold."""

from __future__ import annotations

import hashlib
import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tsg.errors import DataError
from tsg.formats.files import PathLike, is_compressed, source_name
from tsg.lang.keys import sentence_keys
from tsg.lang.language import Language
from tsg.lang.languages import LANGUAGES, language_of
from tsg.lang.tables import Tables
from tsg.lang.ud import Profile
from tsg.lang.universal import bracket_label
from tsg.mwe.candidates import Labels, Tokens
from tsg.pipeline.model.record import Provenance
from tsg.pipeline.model.settings import Settings
from tsg.pipeline.train.annotations import annotated_mentions
from tsg.pipeline.train.supplements import Supplement
from tsg.scorers.effort import lessened
from tsg.trees.sentence import Given
from tsg.trees.tree import Tree

FOLDS = 5
"""Evidence is weighed on each of so many parts of the data in turn."""
_MWES_TO_WEIGH_BY = 5000
MAX_TREE_TOKENS = 2000
"""Training scores every span of a tree, in memory that is quadratic in its length."""

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class GoldSentence:
    tree: Tree
    keys: list[str]
    tags: list[str]
    mentions: dict[Tokens, Labels]
    given: list[Given] | None = None


@dataclass(frozen=True)
class TrainingData:
    settings: Settings
    """With the language chosen, and only the splits that it has."""
    provenance: Provenance
    sentences: Sequence[GoldSentence]
    word_counts: Counter[str]
    """Of the keys in lower case."""
    profile: Profile | None = None
    tables: Tables | None = None
    """A corpus of CoNLL-U or cupt has these two. Its tables replace those of the language."""
    supplements: Sequence[Supplement] = ()

    @property
    def language(self) -> Language:
        language = LANGUAGES[self.settings.language]
        return replace(language, tables=self.tables) if self.tables else language

    @property
    def weighs_evidence(self) -> bool:
        """Whether the settings ask for evidence, and there is something to weigh it by."""
        data = self.provenance
        return bool(self.settings.evidence and data.mwes and data.trees >= FOLDS)

    @property
    def weighed_folds(self) -> range:
        """The folds that evidence is weighed on: all, unless a few hold trees and MWEs enough."""
        data = self.provenance
        for_mwes = -(-FOLDS * _MWES_TO_WEIGH_BY // max(data.mwes, 1))
        return range(lessened(FOLDS, data.trees, least=for_mwes))


def training_data(
    trees: Sequence[Tree],
    paths: Sequence[PathLike],
    layers: Sequence[PathLike],
    settings: Settings,
    encoding: str,
) -> TrainingData:
    """`trees` came from `paths`, and `layers` are the cupt files with their MWEs."""
    if not trees:
        raise DataError("there are no trees to train on")
    language = LANGUAGES.get(settings.language) or language_of(trees)
    sentences = gold_sentences(trees, language, layers, encoding)
    return announced_data(sentences, language, paths, layers, settings)


def announced_data(
    sentences: Sequence[GoldSentence],
    language: Language,
    paths: Sequence[PathLike],
    layers: Sequence[PathLike],
    settings: Settings,
) -> TrainingData:
    """The training data of some sentences. The user is told what they hold."""
    splits = tuple(name for name in settings.splits if name in language.splits)
    settings = replace(settings, language=language.name, splits=splits)
    data = provenance(sentences, [source_name(path) for path in (*paths, *layers)])
    _log.info("Read %d trees, %d tokens and %d MWEs.", data.trees, data.tokens, data.mwes)
    if layers:
        _log.info("The MWEs come from %s.", ", ".join(map(str, layers)))
    _log.info("Training the preset %s with the %s defaults.", settings.preset, language.title)
    if not data.mwes:
        _log.warning("The treebank has no MW brackets, so the model will find no MWEs.")
    word_counts = Counter(key.lower() for sentence in sentences for key in sentence.keys)
    return TrainingData(settings, data, sentences, word_counts)


def layers_beside(treebanks: Sequence[PathLike]) -> list[PathLike]:
    """The `.cupt` file of the same name as each treebank, if they all have one."""
    names = [
        Path(path).with_suffix("") if is_compressed(path) else Path(path) for path in treebanks
    ]
    layers = [name.parent / f"{name.stem}.cupt" for name in names]
    missing = [layer for layer in layers if not layer.is_file()]
    if 0 < len(missing) < len(layers):
        _log.warning("There is no %s, so no .cupt file is used; --mwes names them.", missing[0])
    return [] if missing else list(layers)


def gold_sentences(
    trees: Sequence[Tree], language: Language, layers: Sequence[PathLike], encoding: str
) -> list[GoldSentence]:
    """Trees with the MWEs of their brackets, and of the same sentences in any `layers`."""
    tree_keys = [sentence_keys(tree.words()) for tree in trees]
    check_lengths(tree_keys)
    annotated = annotated_mentions(tree_keys, layers, language.contracted_words, encoding)
    sentences = []
    for tree, keys, marked in zip(trees, tree_keys, annotated, strict=True):
        mentions = {tokens: Labels(label, label) for label, tokens in language.mentions(tree)}
        for category, tokens in marked:
            label = mentions[tokens].label if tokens in mentions else bracket_label(category)
            mentions[tokens] = Labels(label, category)
        sentences.append(GoldSentence(tree, keys, tree.tags(), mentions))
    return sentences


def with_supplements(data: TrainingData, supplements: Sequence[Supplement]) -> TrainingData:
    """The provenance names them, and its digest covers them. Its counts stay the treebank's."""
    digest = hashlib.sha256(data.provenance.sha256.encode())
    for _, coverage, sentences in supplements:
        digest.update(f"{coverage.name} {sentences}\n".encode())
    names = (*data.provenance.sources, *[Path(each.name).name for each in supplements])
    described = replace(data.provenance, sources=names, sha256=digest.hexdigest())
    return replace(data, provenance=described, supplements=supplements)


def check_lengths(tree_keys: Sequence[Sequence[str]]) -> None:
    for number, keys in enumerate(tree_keys, 1):
        if len(keys) > MAX_TREE_TOKENS:
            raise DataError(
                f"tree {number} ({' '.join(keys[:8])} ...) has over {MAX_TREE_TOKENS:,} words; "
                "cut it into sentences, or leave it out"
            )


def provenance(sentences: Sequence[GoldSentence], sources: Sequence[PathLike]) -> Provenance:
    digest = hashlib.sha256()
    for sentence in sentences:
        mentions = [(tokens, *labels) for tokens, labels in sorted(sentence.mentions.items())]
        digest.update(f"{sentence.tree} {mentions}{sentence.given or ''}\n".encode())
    return Provenance(
        sources=tuple(Path(source).name for source in sources),
        trees=len(sentences),
        tokens=sum(len(sentence.keys) for sentence in sentences),
        mwes=sum(len(sentence.mentions) for sentence in sentences),
        sha256=digest.hexdigest(),
    )
