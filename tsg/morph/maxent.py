"""A maximum-entropy classifier for each dimension, fitted by Liblinear."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack
from scipy.special import log_expit

from tsg.arrays import Floats
from tsg.extras import import_extra
from tsg.morph.inputs import Indices, Inputs

CONSTANTS = (0.001, 0.01, 0.1, 1, 10, 100)


@dataclass(frozen=True)
class MaxEnt:
    weights: Floats
    """A row for each feature, for the distance and for the bias; a column for each class."""

    def scores(self, inputs: Inputs) -> Floats:
        """The log probability of each class against the rest of its dimension."""
        scores: Floats = log_expit(_matrix(inputs) @ self.weights)
        return scores

    @classmethod
    def fit(
        cls, inputs: Inputs, classes: Indices, sizes: Sequence[int], held_out: Indices, seed: int
    ) -> MaxEnt:
        """Each dimension's constant rises until the held-out rows fare worse; then all are used."""
        matrix = _matrix(inputs)
        kept = np.setdiff1d(np.arange(len(inputs)), held_out)
        inner, outer, columns = matrix[kept], matrix[held_out], []
        for answers, size in zip(classes.T, sizes, strict=True):
            best, chosen = 0, CONSTANTS[0]
            for constant in CONSTANTS:
                weights = _fit(inner, answers[kept], size, constant, seed)
                right = int(np.sum((outer @ weights).argmax(axis=1) == answers[held_out]))
                if right < best:
                    break
                best, chosen = right, constant
            columns.append(_fit(matrix, answers, size, chosen, seed))
        return cls(np.hstack(columns))


def _matrix(inputs: Inputs) -> csr_array[np.float32]:
    dense = np.hstack([inputs.numbers, np.ones((len(inputs), 1), np.float32)])
    return csr_array(hstack([inputs.binary, csr_array(dense)]))


def _fit(
    matrix: csr_array[np.float32], answers: Indices, size: int, constant: float, seed: int
) -> Floats:
    # Tagging needs no scikit-learn, which is slow to import.
    models = import_extra("sklearn.linear_model", "morph")
    unconverged = import_extra("sklearn.exceptions", "morph").ConvergenceWarning
    # This tolerance is Liblinear's own default for the dual problem.
    solver = models.LogisticRegression(
        C=constant, solver="liblinear", dual=True, tol=0.1, fit_intercept=False, random_state=seed
    )
    weights = np.zeros((matrix.shape[1], size), np.float32)
    for answer in range(size):
        wanted = answers == answer
        if wanted.all() or not wanted.any():
            weights[-1, answer] = 10 if wanted.all() else -10
            continue
        with warnings.catch_warnings(action="ignore", category=unconverged):
            weights[:, answer] = solver.fit(matrix, wanted).coef_[0]
    return weights
