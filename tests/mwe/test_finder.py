import math

import numpy as np
import pytest

import tsg
from tsg.formats.text import sentence_of_tokens
from tsg.mwe.candidates import Candidate
from tsg.mwe.finder import choose
from tsg.mwe.weights import Observation, fit_weights


@pytest.mark.parametrize(
    ("second", "probability", "entry", "kept"),
    [
        ((4, 5), 0.4, None, True),
        ((4, 5), 0.3, None, False),
        ((2, 3), 0.8, None, True),
        ((2, 3), 0.4, None, False),
        ((3, 4), 0.8, None, False),
        ((3, 6), 0.8, None, True),
        ((0, 2, 3), 0.8, ("a", "b", "c"), False),
    ],
    ids=["apart", "unlikely", "nested", "doubtfully nested", "crossing", "sharing", "one entry"],
)
def test_choice(second, probability, entry, kept):
    first = Candidate((1, 2, 3), "known", entry=("a", "b", "c"), probability=0.9)
    other = Candidate(second, "known", entry=entry, probability=probability)
    assert choose([first, other], 0.35) == ([first, other] if kept else [first])


def test_fitting_recovers_a_logistic_model():
    random = np.random.default_rng(0)
    observations = []
    for fact, size in zip(random.random(8000) < 0.5, random.normal(size=8000), strict=True):
        is_mwe = random.random() < 1 / (1 + math.exp(1 - 2 * fact - 0.5 * size))
        observations.append(Observation(["always", *["fact"] * int(fact)], {"size": size}, is_mwe))
    expected = {"always": -1, "fact": 2, "size": 0.5}
    assert fit_weights(observations) == pytest.approx(expected, abs=0.12)


def test_contributions_add_up_to_the_probability():
    parser = tsg.load()
    (piece,) = parser.analyse(sentence_of_tokens(["Il", "prend", "en", "compte", "ce", "fait"]))
    assert piece.candidates
    for candidate in piece.candidates:
        score = sum(parser.model.finder.contributions(candidate).values())
        assert candidate.probability == pytest.approx(1 / (1 + math.exp(-score)))
