"""Linear models over templates of token attributes."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tsg._linear import Anchor, Scorer
from tsg.arrays import Floats, Hashes, Record
from tsg.errors import DataError, require

_ATOM = re.compile(r"(?P<name>\w+)\[(?P<anchor>[a-z]*)(?P<offset>[+-]?\d?)\]")
_STEP = 1 / 32
"""Weights are stored as multiples of this, in one byte each."""


class Example(NamedTuple):
    sentence: Hashes
    """Attributes by token."""
    targets: tuple[NDArray[np.intp], NDArray[np.intp]]
    """The rows (tokens or cells) and columns of the scores that are true."""


@dataclass(frozen=True)
class LinearModel(Record):
    """A row of weights for each feature.

    A template is atoms joined by spaces. `tag[-1]` is the attribute `tag` of the token before the
    first; the other anchors are written `tag[last+1]`, `tag[sequence]`, `tag[width]`, and so on.
    """

    attributes: tuple[str, ...]
    templates: tuple[str, ...]
    keys: Hashes
    weights: NDArray[np.int8]

    def __post_init__(self) -> None:
        require(
            self.weights.ndim == 2 and self.keys.shape == self.weights.shape[:1], "weight shapes"
        )
        require(len(" ".join(self.templates)) < 20_000, "too many templates")
        _parse_templates(self.templates, self.attributes)
        # Keys that crowd one stretch of the scorer's table would make it quadratic to fill.
        stretches = max(1 << (2 * len(self.keys) - 1).bit_length() >> 8, 1)
        crowds = np.bincount((self.keys >> 8 & stretches - 1).astype(np.intp))
        require(crowds.max(initial=0) < 240, "the features' keys are no hashes")

    @property
    def over_spans(self) -> bool:
        """Whether scores are by cell of the chart rather than by token."""
        parsed = _parse_templates(self.templates, self.attributes)
        return any(anchor != Anchor.FIRST for atoms in parsed for anchor, _, _ in atoms)

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(
            _parse_templates(self.templates, self.attributes), self.keys, self.weights, _STEP
        )

    @classmethod
    def fit(
        cls,
        attributes: Sequence[str],
        templates: Sequence[str],
        examples: Sequence[Example],
        columns: int,
        *,
        link: Callable[[Floats], Floats],
        least_count: int,
        epochs: int,
        rate: float,
        damping: float,
        seed: Sequence[int],
    ) -> LinearModel:
        """Minimise the log loss by AdaGrad. `link` turns scores into probabilities.

        Features are those seen `least_count` times on a token or on a true span. `damping` is the
        squared gradient that every weight starts with, which keeps rare features' weights small.
        """
        parsed = _parse_templates(templates, attributes)
        extractor = Scorer(parsed, np.empty(0, np.uint64), np.empty((0, columns), np.float32), 1)
        seen = []
        for sentence, (rows, _) in examples:
            wanted = np.zeros(len(sentence) * (len(sentence) + 1) // 2, np.uint8)
            wanted[rows] = True
            seen.append(extractor.features(sentence, wanted))
        keys, counts = np.unique(np.concatenate(seen), return_counts=True)
        keys = keys[counts >= least_count]
        weights = np.zeros((len(keys), columns), np.float32)
        squares = np.full_like(weights, damping)
        scorer = Scorer(parsed, keys, weights, 1)
        random = np.random.default_rng(seed)
        for _ in range(epochs):
            for index in random.permutation(len(examples)):
                sentence, targets = examples[index]
                gradient = link(scorer.score(sentence))
                gradient[targets] -= 1
                scorer.learn(sentence, gradient, squares, rate)
        steps = np.rint(scorer.weights / _STEP).clip(-127, 127).astype(np.int8)
        kept = steps.any(axis=1)
        return cls(tuple(attributes), tuple(templates), keys[kept], steps[kept])


def softmax(scores: Floats) -> Floats:
    scores -= scores.max(axis=1, keepdims=True)
    np.exp(scores, out=scores)
    scores /= scores.sum(axis=1, keepdims=True)
    return scores


def _parse_templates(
    templates: Sequence[str], attributes: Sequence[str]
) -> list[list[tuple[int, int, int]]]:
    def parse(atom: str) -> tuple[int, int, int]:
        match = _ATOM.fullmatch(atom)
        anchor = Anchor.__members__.get((match["anchor"] or "first").upper()) if match else None
        if not match or anchor is None or match["name"] not in attributes:
            raise DataError(f"unknown feature {atom!r}")
        return anchor, int(match["offset"] or 0), attributes.index(match["name"])

    return [[parse(atom) for atom in template.split(" ")] for template in templates]
