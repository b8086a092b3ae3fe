import math

import numpy as np
import pytest

import tsg
from tsg._facts import identity
from tsg.formats.text import sentence_of_tokens
from tsg.mwe.candidates import Candidate, Kind, Origin
from tsg.mwe.decision import choose
from tsg.mwe.facts import Says
from tsg.mwe.weights import Observation, Weights
from tsg.trees.sentence import has_gap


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
    first = Candidate((1, 2, 3), Kind(Origin.KNOWN, False), entry=("a", "b", "c"), probability=0.9)
    other = Candidate(
        second, Kind(Origin.KNOWN, has_gap(second)), entry=entry, probability=probability
    )
    first.core, other.core = first.tokens, other.tokens
    assert choose([first, other], 0.35) == ([first, other] if kept else [first])


def test_fitting_recovers_a_logistic_model():
    random = np.random.default_rng(0)
    always, sometimes, measure = [identity((Says.KIND, number)) for number in range(3)]
    observations = []
    for fact, size in zip(random.random(8000) < 0.5, random.normal(size=8000), strict=True):
        is_mwe = random.random() < 1 / (1 + math.exp(1 - 2 * fact - 0.5 * size))
        facts = np.array([always, *[sometimes] * int(fact), measure], np.uint64)
        observations.append(Observation(facts.tobytes(), [size], is_mwe))
    weights = Weights.fit(observations)
    fitted = dict(zip(weights.identities.tolist(), weights.values, strict=True))
    assert fitted == pytest.approx({always: -1, sometimes: 2, measure: 0.5}, abs=0.12)


def test_contributions_add_up_to_the_probability():
    parser = tsg.load()
    sentence = sentence_of_tokens(["Il", "prend", "en", "compte", "ce", "fait"])
    (piece,) = parser.analyse([sentence])[0].pieces
    assert piece.candidates
    for candidate in piece.candidates:
        score = sum(parser.model.finder.weights.contributions(candidate).values())
        assert candidate.probability == pytest.approx(1 / (1 + math.exp(-score)))
