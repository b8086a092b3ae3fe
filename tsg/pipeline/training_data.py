"""Reading what a model is trained on: trees, and the MWEs that brackets cannot hold."""

from __future__ import annotations

import hashlib
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tsg.errors import DataError
from tsg.formats.files import PathLike
from tsg.lang.keys import sentence_keys
from tsg.lang.language import Language
from tsg.lang.universal import bracket_label
from tsg.mwe.candidates import Labels
from tsg.mwe.view import Tokens
from tsg.pipeline.annotations import annotated_mentions
from tsg.pipeline.model import Provenance
from tsg.trees.tree import Tree

MAX_TREE_TOKENS = 2000
"""Training scores every span of a tree, in memory that is quadratic in its length."""

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class GoldSentence:
    tree: Tree
    keys: list[str]
    tags: list[str]
    mentions: dict[Tokens, Labels]


def layers_beside(treebanks: Sequence[PathLike]) -> list[PathLike]:
    """The `.cupt` file of the same name as each treebank, if they all have one."""
    names = [Path(str(path).removesuffix(".gz")) for path in treebanks]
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
    for number, keys in enumerate(tree_keys, 1):
        if len(keys) > MAX_TREE_TOKENS:
            raise DataError(
                f"tree {number} ({' '.join(keys[:8])} ...) has over {MAX_TREE_TOKENS:,} words; "
                "cut it into sentences, or leave it out"
            )
    annotated = annotated_mentions(tree_keys, layers, language.contracted_words, encoding)
    sentences = []
    for tree, keys, marked in zip(trees, tree_keys, annotated, strict=True):
        mentions = {tokens: Labels(label, label) for label, tokens in language.mentions(tree)}
        for category, tokens in marked:
            label = mentions[tokens].label if tokens in mentions else bracket_label(category)
            mentions[tokens] = Labels(label, category)
        sentences.append(GoldSentence(tree, keys, tree.tags(), mentions))
    return sentences


def provenance(sentences: Sequence[GoldSentence], sources: Sequence[PathLike]) -> Provenance:
    digest = hashlib.sha256()
    for sentence in sentences:
        mentions = [(tokens, *labels) for tokens, labels in sorted(sentence.mentions.items())]
        digest.update(f"{sentence.tree} {mentions}\n".encode())
    return Provenance(
        sources=tuple(Path(source).name for source in sources),
        trees=len(sentences),
        tokens=sum(len(sentence.keys) for sentence in sentences),
        mwes=sum(len(sentence.mentions) for sentence in sentences),
        sha256=digest.hexdigest(),
    )
