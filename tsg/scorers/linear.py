"""Linear models over templates of token attributes.

A *template* names some attributes of some tokens, such as "this word's suffix and the next word".
On a token or a span, it gives one *feature*: the hash of those attributes' values. The model has a
row of weights for each feature, and the scores are the sum of the rows.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tsg._linear import Anchor, Scorer
from tsg.arrays import Floats, Hashes, Ints, Record
from tsg.errors import DataError, require
from tsg.scorers.effort import lessened
from tsg.words.attributes import ATTRIBUTES

_ATOM = re.compile(r"(?P<name>\w+)\[(?P<anchor>[a-z]*)(?P<offset>[+-]?\d?)\]")
_STEP = 1 / 32
"""Weights are stored as multiples of this, in one byte each."""
_MOST_WEIGHTS = 80_000_000
"""Beyond this, the rarest features are left out. While it learns, a weight takes eight bytes."""
_SENTENCES_AT_ONCE = 5_000
"""The features of so many are counted together, since those of a treebank would fill the memory."""
_CROWD = 64
"""So many hashes never lie as close together as two neighbours do on average."""


class Targets(NamedTuple):
    """A sentence to learn from, and the places of those of its scores that should be high."""

    attributes: Hashes
    rows: NDArray[np.intp]
    """Tokens, or cells of the chart."""
    columns: NDArray[np.intp]


Slope = Callable[[Floats, int], Floats]
"""From a sentence's scores and its number, to the loss's slopes at those scores."""


class Descent(NamedTuple):
    """The settings of AdaGrad."""

    least_count: int
    """A feature is kept if it is seen this often on a token or on a true span."""
    epochs: int
    rate: float
    damping: float = 0.1
    """The squared gradient that every weight starts with, which keeps rare features weak."""
    dropout: float = 0.0
    """The share of its features that a token or a span lacks in training, each time others."""


@dataclass(frozen=True)
class LinearModel(Record):
    """Templates, and a row of `weights` for each of the `features`.

    A template is atoms joined by spaces. `tag[-1]` is the attribute `tag` of the token before the
    first; the other anchors are written `tag[last+1]`, `tag[sequence]`, `tag[width]`, and so on.
    """

    templates: tuple[str, ...]
    features: Hashes
    weights: NDArray[np.int8]

    def __post_init__(self) -> None:
        shape = self.weights.shape
        require(len(shape) == 2 and self.features.shape == shape[:1], "weight shapes")
        require(len(" ".join(self.templates)) < 20_000, "too many templates")
        # The scorer sums a byte for each template in 16 bits.
        require(len(self.templates) < 256, "too many templates")
        features = self.features
        require((features[:-1] < features[1:]).all(), "the features are out of order")
        # Features that crowd one of the scorer's buckets would make each search of it slow.
        stretches = features[_CROWD::_CROWD] - features[:-_CROWD:_CROWD]
        require((stretches > 2**64 // (len(features) + 2)).all(), "the features are no hashes")

    @cached_property
    def scorer(self) -> Scorer:
        # NumPy's own memory is in large pages, in which scattered reads are quicker than in a file.
        weights = np.require(self.weights, requirements=["WRITEABLE"])
        return Scorer(_parse_templates(self.templates), self.features, weights, _STEP)

    def check(self, columns: int, *, over_spans: bool) -> None:
        """Raise a `DataError` unless the scores have these columns, by cell or else by token."""
        require(self.weights.shape[1] == columns, "weights do not fit the grammar")
        require(self.scorer.over_spans == over_spans, "templates do not fit")

    @classmethod
    def fit(
        cls,
        templates: Sequence[str],
        sentences: Sequence[Targets],
        columns: int,
        slope: Slope,
        descent: Descent,
        seed: int,
    ) -> LinearModel:
        """Minimise a loss by AdaGrad. A large treebank gets fewer epochs, down to a third."""
        random = np.random.default_rng([seed])
        learner = Learner(templates, sentences, columns, descent, random)
        for _ in range(lessened(descent.epochs, len(sentences), least=-(-descent.epochs // 3))):
            for number in random.permutation(len(sentences)).tolist():
                attributes = sentences[number].attributes
                learner.learn(attributes, slope(learner.score(attributes), number))
        return learner.model()


class Learner:
    """A linear model while it learns: `score` some tokens, `learn` from them, and repeat."""

    def __init__(
        self,
        templates: Sequence[str],
        sentences: Sequence[Targets],
        columns: int,
        descent: Descent,
        random: np.random.Generator,
    ) -> None:
        """The sentences decide which features the model has."""
        self._templates, self._descent, self._random = tuple(templates), descent, random
        parsed = _parse_templates(templates)
        most = _MOST_WEIGHTS // columns
        self._features = _frequent_features(parsed, sentences, descent.least_count, most)
        weights = np.zeros((len(self._features), columns), np.float32)
        self._squares = np.full_like(weights, descent.damping)
        self._scorer = Scorer(parsed, self._features, weights, 1)

    def scatter(self, deviation: float) -> None:
        """Start from random weights, as the first layer of a network must."""
        self._scorer.weights[:] = self._random.normal(0, deviation, self._squares.shape)

    def score(self, attributes: Hashes) -> Floats:
        if self._descent.dropout:
            self._scorer.drop(self._descent.dropout, int(self._random.integers(2**63)))
        return self._scorer.score(attributes)

    def learn(self, attributes: Hashes, slopes: Floats, pace: float = 1.0) -> None:
        """Step against the loss's slopes at the last scores. `pace` multiplies the rate."""
        self._scorer.learn(attributes, slopes, self._squares, pace * self._descent.rate)

    def model(self) -> LinearModel:
        """This ends the learning. From now on no feature is dropped, so each must weigh less."""
        del self._squares  # to make room for the copy
        weights = self._scorer.weights * (1 - self._descent.dropout)
        weights /= _STEP
        steps = np.rint(weights, out=weights).clip(-127, 127, out=weights).astype(np.int8)
        kept = steps.any(axis=1)
        return LinearModel(self._templates, self._features[kept], steps[kept])


_Atom = tuple[int, int, int]
"""(anchor, offset, attribute)."""


def _frequent_features(
    templates: list[list[_Atom]], sentences: Sequence[Targets], least_count: int, most: int
) -> Hashes:
    """In rising order. `least_count` is raised until there are no more than `most`."""
    features, counts = _count_features(templates, sentences)
    if len(counts) > most:
        least_count = max(least_count, np.sort(counts)[-most - 1] + 1)
    return features[counts >= least_count]


def _count_features(
    templates: list[list[_Atom]], sentences: Sequence[Targets]
) -> tuple[Hashes, Ints]:
    extractor = Scorer(templates, np.empty(0, np.uint64), np.empty((0, 1), np.float32), 1)
    features, counts = np.empty(0, np.uint64), np.empty(0, np.int32)
    for first in range(0, len(sentences), _SENTENCES_AT_ONCE):
        batch = sentences[first : first + _SENTENCES_AT_ONCE]
        seen = np.concatenate([extractor.features(each.attributes, each.rows) for each in batch])
        found, times = np.unique(seen, return_counts=True)
        places = features.searchsorted(found)
        is_new = places == features.searchsorted(found, side="right")
        counts[places[~is_new]] += times[~is_new]
        features = np.insert(features, places[is_new], found[is_new])
        counts = np.insert(counts, places[is_new], times[is_new])
    return features, counts


def _parse_templates(templates: Sequence[str]) -> list[list[_Atom]]:
    return [[_parse_atom(atom) for atom in template.split(" ")] for template in templates]


def _parse_atom(atom: str) -> _Atom:
    match = _ATOM.fullmatch(atom)
    anchor = Anchor.__members__.get((match["anchor"] or "first").upper()) if match else None
    if not match or anchor is None or match["name"] not in ATTRIBUTES:
        raise DataError(f"unknown feature {atom!r}")
    return anchor, int(match["offset"] or 0), ATTRIBUTES.index(match["name"])
