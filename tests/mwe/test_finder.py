import math

import numpy as np
import pytest

import tsg
from tsg._mwe import identity
from tsg.formats.text import sentence_of_tokens
from tsg.mwe.candidates import Candidates, Origin
from tsg.mwe.decision import choose
from tsg.mwe.facts import Says
from tsg.mwe.finder import Finder
from tsg.mwe.labelling import Labeller
from tsg.mwe.sources.context import Surroundings
from tsg.mwe.sources.source import Source
from tsg.mwe.weights import Observation, Weights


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
def test_choice(analyse, second, probability, entry, kept):
    analysis = analyse("mot/NC " * 7)
    analysis.candidates = candidates = Candidates(analysis)
    first, other = [candidates.propose(tokens, Origin.KNOWN) for tokens in ((1, 2, 3), second)]
    first.entry, first.probability = ("a", "b", "c"), 0.9
    other.entry, other.probability = entry, probability
    assert choose([analysis], [0.35]) == [[first, other] if kept else [first]]


def test_fitting_recovers_a_logistic_model():
    random = np.random.default_rng(0)
    always, sometimes, measure = [identity((Says.KIND, number)) for number in range(3)]
    observations = []
    for fact, size in zip(random.random(8000) < 0.5, random.normal(size=8000), strict=True):
        is_mwe = random.random() < 1 / (1 + math.exp(1 - 2 * fact - 0.5 * size))
        facts = np.array([always, *[sometimes] * int(fact), measure], np.uint64)
        observations.append(Observation(facts.tobytes(), np.float32(size).tobytes(), is_mwe))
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


@pytest.mark.parametrize("lexicon", [None, ["prendre en compte", "ce fait"]])
def test_facts_weigh_exactly_the_same_whether_or_not_they_are_legible(lexicon):
    parser = tsg.load(lexicon=lexicon)
    text = "Il ne se rend pas compte du tout de ce fait , et le prend donc mal en compte ."
    (piece,) = parser.analyse([sentence_of_tokens(text.split())])[0].pieces
    legible = [(each.tokens, each.probability) for each in piece.candidates]
    parser.model.finder.weigh_all([piece], legible=False)
    assert len(legible) > 3
    assert [(each.tokens, each.probability) for each in piece.candidates] == legible


@pytest.mark.parametrize("legible", [True, False])
def test_a_source_in_python_is_weighed_with_those_in_the_kernel(analyse, legible):
    class Whole(Source, tag="whole"):
        def propose(self, analysis, candidates):
            candidates.propose((0, 1), Origin.CHART)

        def describe(self, analysis, candidate):
            candidate.facts.append((Says.HAS_LEMMA, "chat"))
            candidate.measures[Says.POSTERIOR,] = 0.5

    weights = {(Says.LEMMAS, "chat noir", False): 1, (Says.HAS_LEMMA, "chat"): -2}
    weights[Says.POSTERIOR,] = 6
    table = Weights.of({identity(fact): weight for fact, weight in weights.items()})
    finder = Finder((Whole(), Surroundings()), table, Labeller({}))
    analysis = analyse("chats/NC noirs/ADJ")
    finder.weigh_all([analysis], legible=legible)
    (found,) = analysis.candidates
    assert found.probability == pytest.approx(1 / (1 + math.exp(-2)))
