"""From analysed sentences to tags: vocabularies, fitted scorers, and the choice of a tag."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from tsg.arrays import Floats
from tsg.errors import DataError, require
from tsg.formats.conllu_blocks import Block
from tsg.morph.analysis import ParsedBlock
from tsg.morph.features import features
from tsg.morph.inputs import RESERVED_WORDS, Indices, Inputs
from tsg.morph.maxent import MaxEnt
from tsg.morph.network import Network, shapes
from tsg.morph.settings import Settings
from tsg.morph.tags import Tag, format_tag, parse_tag, read_tags, ungendered, values_of

_FOLDS = 10
"""A scorer holds one fold of the sentences out, to stop early or to choose its constants."""
_LEAST_COUNT = 4
_MOST_FEATURES = {"network": 50_000, "maxent": None}
"""Each step updates the whole network, so this keeps its training linear in the corpus."""


@dataclass(frozen=True, kw_only=True)
class Classifier:
    settings: Settings
    tags: tuple[str, ...]
    """Those seen in training."""
    features: tuple[str, ...]
    words: tuple[str, ...]
    numbers: int
    """The width of `Inputs.numbers`."""
    networks: tuple[Network, ...] = ()
    maxent: MaxEnt | None = None

    def __post_init__(self) -> None:
        require(self.tags and self.words[:2] == RESERVED_WORDS, "no tags or no words")
        require(len(self._feature_ids) == len(self.features), "repeated features")
        require(bool(self.networks) == (self.maxent is None), "not one kind of scorer")
        require((self.numbers == 1) == (self.settings.encoder is None), "no encoder")
        classes = len(self._membership)
        wanted = shapes(
            features=len(self.features),
            words=len(self.words),
            numbers=self.numbers,
            classes=classes,
            settings=self.settings,
        )
        for network in self.networks:
            found = {name: array.shape for name, array in network.arrays.items()}
            require(found == wanted, "a network has the wrong shapes")
        if self.maxent is not None:
            rows = len(self.features) + self.numbers + 1
            require(self.maxent.weights.shape == (rows, classes), "weights of the wrong shape")

    @cached_property
    def _feature_ids(self) -> dict[str, int]:
        return _ids(self.features)

    @cached_property
    def _word_ids(self) -> dict[str, int]:
        return _ids(self.words)

    @cached_property
    def _membership(self) -> Floats:
        """Whether each class of each dimension, a row, is in each tag, a column."""
        classes, sizes = _classes([parse_tag(tag) for tag in self.tags], self.settings)
        return np.vstack(
            [np.eye(size, dtype=np.float32)[:, c] for c, size in zip(classes.T, sizes, strict=True)]
        )

    def predict(self, sentences: Sequence[ParsedBlock]) -> list[list[Tag]]:
        """For each word, the tag seen in training whose values are likeliest together."""
        inputs = Inputs.of(sentences, self.settings.groups, self._feature_ids, self._word_ids)
        scorers = [self.maxent] if self.maxent else self.networks
        scores = np.sum([scorer.scores(inputs) for scorer in scorers], axis=0)
        tags = (parse_tag(self.tags[best]) for best in (scores @ self._membership).argmax(axis=1))
        return [list(islice(tags, len(sentence.words))) for sentence in sentences]

    @classmethod
    def fit(
        cls,
        sentences: Sequence[ParsedBlock],
        settings: Settings,
        vectors: Mapping[str, Floats] | None = None,
    ) -> Classifier:
        """Learn the tags in the sentences' MISC. The embeddings start from any `vectors`."""
        check_tagged([sentence.block for sentence in sentences])
        tagged = [(s, tags) for s in sentences if set(tags := read_tags(s.block)) != {None}]
        sentences = [sentence for sentence, _ in tagged]
        given = [tag for _, tags in tagged for tag in tags]
        rows = np.flatnonzero([tag is not None for tag in given])
        gold = [tag for tag in given if tag is not None]
        classes, sizes = _classes(gold, settings)

        random = np.random.default_rng(settings.seed)
        folds = random.permutation(len(sentences)) % _FOLDS
        folds = np.repeat(folds, [len(sentence.words) for sentence in sentences])[rows]
        counts = Counter(
            name
            for sentence, tags in tagged
            for names, tag in zip(features(sentence, settings.groups), tags, strict=True)
            if tag is not None
            for name in names
        )
        commonest = counts.most_common(_MOST_FEATURES[settings.classifier])
        names = tuple(name for name, count in commonest if count >= _LEAST_COUNT)
        vectors = vectors or {}
        seen = Counter(word for sentence in sentences for word in sentence.words)
        own = [word for word, count in seen.items() if count > 1 or word in vectors]
        words = tuple(dict.fromkeys([*RESERVED_WORDS, *own]))
        inputs = Inputs.of(sentences, settings.groups, _ids(names), _ids(words))[rows]

        networks, maxent = [], None
        if settings.classifier == "maxent":
            maxent = MaxEnt.fit(inputs, classes, sizes, np.flatnonzero(folds == 0), settings.seed)
        else:
            if vectors:
                settings = replace(settings, embedding=len(next(iter(vectors.values()))))
            # Words that training lacks keep their vectors, and stay out of its updates.
            others = [word for word in vectors if word not in seen and word not in RESERVED_WORDS]
            for fold in range(min(settings.networks, len(sentences))):
                start = _embeddings(words, vectors, settings.embedding, random)
                held_out = np.flatnonzero(folds == fold)
                arrays = Network.fit(
                    inputs, classes, sizes, held_out, start, settings, random
                ).arrays
                table = np.vstack([arrays["embeddings"], *[vectors[word] for word in others]])
                networks.append(Network(arrays | {"embeddings": table}))
            words += tuple(others)
        return cls(
            settings=settings,
            tags=tuple(sorted(map(format_tag, set(gold)))),
            features=names,
            words=words,
            numbers=inputs.numbers.shape[1],
            networks=tuple(networks),
            maxent=maxent,
        )


def check_tagged(blocks: Sequence[Block]) -> None:
    """One sentence is needed to learn from, and another to hold out."""
    if sum(set(read_tags(block)) != {None} for block in blocks) < 2:
        raise DataError(
            f"{blocks[0].source + ': ' if blocks else ''}training needs two sentences or more "
            "with UniMorph= in MISC; make the file with tsg morph project"
        )


def _ids(names: Sequence[str]) -> dict[str, int]:
    return {name: index for index, name in enumerate(names)}


def _classes(tags: Sequence[Tag], settings: Settings) -> tuple[Indices, list[int]]:
    """Each tag's class in each softmax, and how many classes each softmax has."""
    values = np.array([values_of(tag) for tag in tags])
    if settings.whole_tag and settings.classifier == "network":
        values = np.column_stack([values, [format_tag(ungendered(tag)) for tag in tags]])
    found = [np.unique(column, return_inverse=True) for column in values.T]
    return np.column_stack([classes for _, classes in found]), [len(names) for names, _ in found]


def _embeddings(
    words: Sequence[str], vectors: Mapping[str, Floats], width: int, random: np.random.Generator
) -> Floats:
    table = random.standard_normal((len(words), width), np.float32) / np.float32(10)
    for row, word in enumerate(words):
        table[row] = vectors.get(word, table[row])
    return table
