"""The layers of a neural network, each with its own step of backpropagation.

Arrays have a row for each token of a batch of sentences, or for each span. A *slope* is the
derivative of the loss. A layer computes its output, and records how to turn the slopes at that
output into those at its input and at its weights.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from tsg import _network
from tsg._network import multiply
from tsg.arrays import Floats, Ints

Back = Callable[[Floats], Floats]
"""From the slopes at a layer's output, to those at its input."""
_Rows = NDArray[np.intp]


class Pass:
    """One batch's way up through some layers and, in training, back down."""

    def __init__(
        self,
        weights: dict[str, Floats],
        bounds: Ints,
        dropout: float = 0.0,
        random: np.random.Generator | None = None,
    ) -> None:
        """Sentence `k` has the rows `bounds[k]:bounds[k + 1]`. Only training gives `random`."""
        self.weights, self._bounds = weights, bounds
        self._dropout, self._random = dropout, random
        self._steps: list[Back] = []
        self.slopes: dict[str, Floats] = {}
        """Those at the weights, by name, once `back` has run."""

    def back(self, slopes: Floats) -> Floats:
        """From the slopes at the last layer's output, to those at the first layer's input."""
        while self._steps:
            slopes = self._steps.pop()(slopes)
        return slopes

    def drop(self, values: Floats) -> Floats:
        """In training, zero a random share of the values, so that no unit relies on another."""
        if self._random is None:
            return values
        factors = self._dropout_factors(values)
        self._record(lambda slopes: slopes * factors)
        return values * factors

    def dense(self, name: str, values: Floats) -> Floats:
        """`values @ weights + bias`. The bias is the last row of the weights."""
        weights = self.weights[name]

        def back(slopes: Floats) -> Floats:
            self.slopes[name] = np.vstack([multiply(values.T, slopes), slopes.sum(axis=0)])
            return multiply(slopes, weights[:-1].T.copy())

        self._record(back)
        return multiply(values, weights[:-1], weights[-1])

    def plus_projected(self, name: str, values: Floats, given: Floats) -> Floats:
        """`values + given @ weights`, where `given` is an input that does not learn."""
        if self._random is not None:
            given = given * self._dropout_factors(given)

        def back(slopes: Floats) -> Floats:
            self.slopes[name] = multiply(given.T, slopes)
            return slopes

        self._record(back)
        return values + multiply(given, self.weights[name])

    def both_ways(self, name: str, gates: Floats) -> Floats:
        """The states of two LSTMs, side by side. Each takes half of the columns of `gates`.

        They write over `gates`.
        """
        half = gates.shape[1] // 2
        own, mirrored = gates[:, :half], gates[:, half:]
        # To read from right to left is to read the batch upside down.
        rightward, back_right = self._lstm(f"{name} rightward", own, self._bounds)
        bounds = self._bounds[-1] - self._bounds[::-1]
        leftward, back_left = self._lstm(f"{name} leftward", mirrored[::-1], bounds)

        def back(slopes: Floats) -> Floats:
            right, left = np.hsplit(slopes, 2)
            return np.hstack([back_right(right), back_left(left[::-1])[::-1]])

        self._record(back)
        return np.concatenate([rightward, leftward[::-1]], axis=1)

    def dense_at_gaps(self, name: str, states: Floats) -> Floats:
        """`dense` at each gap before, between and after the tokens of a sentence.

        A gap has the two states that have read up to it, one from each side. A token then takes
        half of its columns from the gap before it, and half from the gap after it.
        """
        lengths = self._bounds[1:] - self._bounds[:-1]
        before = np.arange(len(states)) + np.arange(len(lengths)).repeat(lengths)
        after, gaps = before + 1, len(states) + len(lengths)
        self._record(lambda slopes: _take_halves(slopes, after, before))
        output = self.dense(name, _put_halves(states, after, before, gaps))
        self._record(lambda slopes: _put_halves(slopes, before, after, gaps))
        return _take_halves(output, before, after)

    def spans(self, edges: Floats, firsts: Ints, lasts: Ints) -> Floats:
        """A row for each span, from half the columns of its first token and half of its last."""
        joined = _network.join_edges(edges, firsts, lasts)
        self._record(
            lambda slopes: _network.join_edges_back(joined, slopes, firsts, lasts, len(edges))
        )
        return joined

    def _lstm(self, name: str, gates: Floats, bounds: Ints) -> tuple[Floats, Back]:
        weights = self.weights[name]
        states, memories = _network.recur(gates, weights, bounds)

        def back(slopes: Floats) -> Floats:
            gate_slopes = gates.copy()
            _network.recur_back(gate_slopes, weights.T.copy(), bounds, memories, slopes.copy())
            last_states = np.roll(states, 1, axis=0)
            last_states[bounds[:-1]] = 0
            self.slopes[name] = multiply(last_states.T, gate_slopes)
            return gate_slopes

        return states, back

    def _dropout_factors(self, values: Floats) -> Floats:
        assert self._random is not None
        kept = self._random.integers(256, size=values.shape, dtype=np.uint8) >= 256 * self._dropout
        return kept * np.float32(1 / (1 - self._dropout))

    def _record(self, back: Back) -> None:
        if self._random is not None:
            self._steps.append(back)


def _take_halves(values: Floats, left: _Rows, right: _Rows) -> Floats:
    """The left halves of some rows, beside the right halves of others."""
    half = values.shape[1] // 2
    return np.concatenate([values[left, :half], values[right, half:]], axis=1)


def _put_halves(values: Floats, left: _Rows, right: _Rows, size: int) -> Floats:
    """The reverse of `_take_halves`, into `size` rows of zeros."""
    half, rows = values.shape[1] // 2, np.zeros((size, values.shape[1]), np.float32)
    rows[left, :half], rows[right, half:] = values[:, :half], values[:, half:]
    return rows
