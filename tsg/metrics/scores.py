"""Scores with bootstrap intervals, and the paired test. All figures are percentages."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tsg.arrays import Doubles

Interval = tuple[float, float]

CONFIDENCE = 95
# Differences that are equal but for rounding must count as ties.
_TIE = 1e-9


@dataclass(slots=True, frozen=True)
class Score:
    """An accuracy or a mean. A figure with nothing to count is None."""

    value: float | None
    interval: Interval | None


@dataclass(slots=True, frozen=True)
class FScore(Score):
    """An F1, as `value`, with what it is made of."""

    precision: float | None
    recall: float | None
    correct: int
    gold: int
    predicted: int


@dataclass(slots=True, frozen=True)
class Difference:
    """A first system's score less a second's, on the same sentences."""

    second: float
    difference: float
    interval: Interval | None
    p_value: float | None


def percentages(totals: Doubles) -> Doubles:
    """A measure as observed, then in each resample; NaN where there is nothing to count."""
    correct, gold, predicted = totals
    return _ratio(200 * correct, gold + predicted)


def weighted_mean(labels: Sequence[Doubles], size: int) -> Doubles:
    """The mean of the labels' F1s, weighted by their gold counts, in each of `size` samples."""
    weighted, weights = np.zeros(size), np.zeros(size)
    for totals in labels:
        _, gold, _ = totals
        weighted += np.nan_to_num(percentages(totals)) * gold
        weights += gold
    return _ratio(weighted, weights)


def score(values: Doubles) -> Score:
    """The observed value, which comes first, with the interval of those that follow."""
    return Score(None if np.isnan(values[0]) else float(values[0]), _interval(values[1:]))


def f_score(totals: Doubles) -> FScore:
    correct, gold, predicted = map(int, totals[:, 0])
    f1 = score(percentages(totals))
    precision = 100 * correct / predicted if predicted else None
    recall = 100 * correct / gold if gold else None
    return FScore(f1.value, f1.interval, precision, recall, correct, gold, predicted)


def paired_test(first: Doubles, second: Doubles) -> Difference | None:
    """The two-sided paired bootstrap test, on two systems' values in the same resamples.

    Centred on the observed difference, the resampled ones stand for chance; p is the share of
    them that are at least as large as it.
    """
    observed, resampled = first[0] - second[0], _defined(first[1:] - second[1:])
    if np.isnan(observed):
        return None
    extreme = int(np.count_nonzero(abs(resampled - observed) >= abs(observed) - _TIE))
    p_value = (1 + extreme) / (1 + len(resampled)) if len(resampled) else None
    return Difference(float(second[0]), float(observed), _interval(resampled), p_value)


def _ratio(numerator: Doubles, denominator: Doubles) -> Doubles:
    return numerator / np.where(denominator > 0, denominator, np.nan)


def _defined(values: Doubles) -> Doubles:
    return values[~np.isnan(values)]


def _interval(resampled: Doubles) -> Interval | None:
    if not len(values := _defined(resampled)):
        return None
    low, high = np.percentile(values, [50 - CONFIDENCE / 2, 50 + CONFIDENCE / 2])
    return float(low), float(high)
