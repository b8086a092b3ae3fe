"""A small neural network that scores every span of a sentence (Stern, Andreas and Klein 2017).

token  = the sum of a row for each of its features, plus a projection of any given vector
states = LSTMs over the tokens in both directions, in one or more layers
edges  = a linear map of a token's states: one half for the spans that it starts, one for those
         that it ends; or else those halves come from the gaps before and after the token
scores = a linear map of max(0, the first token's half + the last token's half)
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise, takewhile
from typing import NamedTuple

import numpy as np

from tsg._network import TILE_COLUMNS, adam, blend
from tsg.arrays import Floats, Hashes, Ints, Record
from tsg.errors import require
from tsg.scorers.layers import Pass
from tsg.scorers.linear import Descent, Learner, LinearModel, Slope, Targets
from tsg.scorers.span_scores import SpanScores, all_spans

_TEMPLATES = tuple(
    f"{name}[]"
    for name in ("word", "stem", "head", "tag", "suffix3", "shape", "classes", "agreement", "role")
)
_RARITY = -6.0
"""The log odds that every score starts from, since few spans are anything."""
_WARMING = 0.03
"""The rates rise over this share of the steps, and fall to 0 over the second half."""
_FIRST_SHARE = 0.6
"""The share of the steps that a first loss takes, if there is one."""
LONGEST_LESSON = 200
"""A sentence of more tokens has too many spans to learn from, and is passed over."""
_MOST_SENTENCES = 100_000
"""A large treebank gets fewer epochs, so that they add up to about so many sentences."""
_LEAST_EPOCHS = 3
_SENTENCES_AT_ONCE = 32
"""In parsing. Their rows still fit the processor's cache."""


class Design(NamedTuple):
    """A network's sizes, and how it learns."""

    token_width: int
    layers: int
    state_width: int
    """That of each LSTM, and of a span. It is a multiple of `TILE_COLUMNS`."""
    epochs: int
    batch: int
    """In sentences."""
    rate: float
    dropout: float = 0.25
    """The share of a layer's inputs that a step ignores."""
    decay: float = 0.0
    """The share of itself that a weight below the last layer loses in a step at the full rate."""
    features: Descent = Descent(least_count=2, epochs=0, rate=0.1, dropout=0.3)
    at_gaps: bool = False


class Tokens(NamedTuple):
    """A sentence or a batch, as the network reads it. Both arrays have a row for each token."""

    attributes: Hashes
    vectors: Floats | None = None


@dataclass(frozen=True)
class Network(Record):
    features: LinearModel
    """It gives each token its first row."""
    weights: dict[str, Floats]
    """By layer, with the names and shapes of `_shapes`."""
    at_gaps: bool = False
    """Whether a span's edges are read at the gaps around it, which see the tokens on both sides."""

    def check(self, columns: int, vector_width: int) -> None:
        """Raise a `DataError` unless it reads such vectors, or none for 0, and has such scores."""
        token_width = self.features.weights.shape[1]
        self.features.check(token_width, over_spans=False)
        layers, state_width = _layers(self.weights), self.weights.get("scores", np.empty(0)).size
        state_width = state_width // columns - 1
        require(layers and state_width > 0 and state_width % TILE_COLUMNS == 0, "network sizes")
        shapes = _shapes(vector_width, token_width, layers, state_width, columns)
        require(shapes == {name: w.shape for name, w in self.weights.items()}, "network shapes")
        require(all(np.isfinite(w).all() for w in self.weights.values()), "network weights")

    @property
    def vector_width(self) -> int:
        return len(self.weights.get("vectors", ()))

    def size(self) -> int:
        return self.features.weights.size + sum(each.size for each in self.weights.values())

    def edges(self, tokens: Tokens, bounds: Ints) -> Floats:
        """For each token of a batch, the row from which the scores of its spans follow."""
        found = []
        for first in range(0, len(bounds) - 1, _SENTENCES_AT_ONCE):
            some = bounds[first : first + _SENTENCES_AT_ONCE + 1]
            own = slice(some[0], some[-1])
            rows = self.features.scorer.score(tokens.attributes[own])
            vectors = None if tokens.vectors is None else tokens.vectors[own]
            layers = Pass(self.weights, some - some[0])
            found.append(_read(layers, rows, vectors, at_gaps=self.at_gaps))
        return np.concatenate(found)

    def score(self, edges: Floats, firsts: Ints, lasts: Ints) -> Floats:
        """A row of scores for each of some spans, given their first and last tokens."""
        layers = Pass(self.weights, np.array([0, len(edges)], np.int32))
        return layers.dense("scores", layers.spans(edges, firsts, lasts))

    def blend_into(self, spans: SpanScores, edges: Floats, least: float) -> None:
        """Average its scores into those of some spans, if they have one above `least`."""
        blend(spans.scores, spans.firsts, spans.lasts, edges, self._padded_last_layer, least)

    @cached_property
    def _padded_last_layer(self) -> Floats:
        weights = self.weights["scores"]
        return np.pad(weights, [(0, 0), (0, -weights.shape[1] % TILE_COLUMNS)])

    @classmethod
    def fit(
        cls,
        sentences: Sequence[Tokens],
        columns: int,
        slope: Slope,
        design: Design,
        seed: int,
        spans: Callable[[int], Ints] = all_spans,
        first_slope: Slope | None = None,
    ) -> Network:
        """Minimise a loss by Adam, and by AdaGrad for the features, which are mostly rare.

        `spans` gives those that are scored in a sentence of some length. `first_slope` is that
        of another loss, by which the network learns at first.
        """
        random = np.random.default_rng([seed])
        no_spans = np.empty(0, np.intp)
        seen = [Targets(sentence.attributes, no_spans, no_spans) for sentence in sentences]
        features = Learner(_TEMPLATES, seen, design.token_width, design.features, random)
        features.scatter(0.1)
        vector_width = 0 if sentences[0].vectors is None else sentences[0].vectors.shape[1]
        shapes = _shapes(vector_width, *design[:3], columns)
        weights = {
            name: random.standard_normal(shape, np.float32) / np.float32(np.sqrt(shape[0]))
            for name, shape in shapes.items()
        }
        weights["scores"][-1] = _RARITY
        moments = {name: np.zeros((2, *shape), np.float32) for name, shape in shapes.items()}

        for numbers, done in _schedule(sentences, design, random):
            pace = min(done / _WARMING, 1, 2 * (1 - done))
            slope_now = first_slope if first_slope and done < _FIRST_SHARE else slope
            (attributes, vectors), bounds = _batch([sentences[number] for number in numbers])
            layers = Pass(weights, bounds, design.dropout, random)
            edges = _read(layers, features.score(attributes), vectors, at_gaps=design.at_gaps)
            scored = [spans(end - start) + start for start, end in pairwise(bounds.tolist())]
            scores = layers.dense("scores", layers.spans(edges, *np.hstack(scored)))
            ends = np.cumsum([each.shape[1] for each in scored])
            slopes = np.vstack(list(map(slope_now, np.split(scores, ends[:-1]), numbers)))
            features.learn(attributes, layers.back(slopes), pace)
            for name, array in weights.items():
                if name != "scores":
                    array *= 1 - pace * design.decay
                adam(array, layers.slopes[name], moments[name], pace * design.rate)
        return cls(features.model(), weights, design.at_gaps)


def _read(layers: Pass, rows: Floats, vectors: Floats | None, *, at_gaps: bool) -> Floats:
    """From the tokens to their edges."""
    if vectors is not None:
        rows = layers.plus_projected("vectors", rows, vectors)
    for layer in range(_layers(layers.weights)):
        rows = layers.both_ways(
            f"states {layer}", layers.dense(f"gates {layer}", layers.drop(rows))
        )
    dense = layers.dense_at_gaps if at_gaps else layers.dense
    return dense("edges", layers.drop(rows))


def _shapes(
    vector_width: int, token_width: int, layers: int, width: int, columns: int
) -> dict[str, tuple[int, int]]:
    shapes = {"vectors": (vector_width, token_width)} if vector_width else {}
    for layer in range(layers):
        shapes[f"gates {layer}"] = (2 * width if layer else token_width) + 1, 8 * width
        shapes[f"states {layer} rightward"] = shapes[f"states {layer} leftward"] = width, 4 * width
    return shapes | {"edges": (2 * width + 1, 2 * width), "scores": (width + 1, columns)}


def _layers(weights: dict[str, Floats]) -> int:
    return len(list(takewhile(lambda layer: f"gates {layer}" in weights, count())))


def _batch(sentences: Sequence[Tokens]) -> tuple[Tokens, Ints]:
    """Some sentences as one, and their bounds in it."""
    attributes = [sentence.attributes for sentence in sentences]
    vectors = [sentence.vectors for sentence in sentences if sentence.vectors is not None]
    joined = Tokens(np.concatenate(attributes), np.concatenate(vectors) if vectors else None)
    return joined, np.cumsum([0, *map(len, attributes)], dtype=np.int32)


def _schedule(
    sentences: Sequence[Tokens], design: Design, random: np.random.Generator
) -> Iterator[tuple[list[int], float]]:
    """For each step, the numbers of its sentences, and the share of the steps that it completes."""
    usable = np.flatnonzero([len(each.attributes) <= LONGEST_LESSON for each in sentences])
    batches = -(-len(usable) // design.batch)
    epochs = min(design.epochs, max(_MOST_SENTENCES // len(sentences), _LEAST_EPOCHS))
    for epoch in range(epochs if batches else 0):
        for index, numbers in enumerate(np.array_split(random.permutation(usable), batches)):
            yield numbers.tolist(), (epoch * batches + index + 1) / (epochs * batches + 1)
