import numpy as np
import pytest

import tsg
from tsg.mwe.weights import Weights
from tsg.pipeline.train import reading, thresholds
from tsg.pipeline.train.weighing import Weighing
from tsg.scorers import effort, linear
from tsg.scorers.linear import Descent, LinearModel, Targets

QUICK = {"language": "neutral", "sweeps": 2}


@pytest.fixture
def large(monkeypatch):
    """The 40 trees of the demo count as 100,000 do."""
    monkeypatch.setattr(effort, "FULL_EFFORT_TREES", 8)


@pytest.mark.usefixtures("large")
@pytest.mark.parametrize(("given", "chains"), [({}, 7), ({"chains": 32}, 32)])
def test_only_the_presets_own_chains_are_lessened(demo_treebank, given, chains):
    model = tsg.train(demo_treebank, evidence=[], span_weight=0, **QUICK, **given)
    assert model.settings.chains == len(model.traces) == chains


@pytest.mark.usefixtures("large")
@pytest.mark.parametrize(("enough_mwes", "folds"), [(1, [0]), (5000, [0, 1, 2, 3, 4])])
def test_fewer_folds_are_weighed_if_they_have_mwes_enough(
    demo_treebank, monkeypatch, enough_mwes, folds
):
    observed, to_find, observe = [], [], Weighing.observe

    def noting(self, fold, parses) -> list:
        observed.append(fold)
        return observe(self, fold, parses)

    def fit(folds, with_heads, mwes) -> Weights:
        to_find.append(mwes)
        return Weights.of({})

    monkeypatch.setattr(reading, "_MWES_TO_WEIGH_BY", enough_mwes)
    monkeypatch.setattr(Weighing, "observe", noting)
    monkeypatch.setattr(thresholds, "_fit", fit)
    tsg.train(demo_treebank, evidence=["grammar"], chains=1, **QUICK)
    trees = tsg.read_treebank(demo_treebank)
    assert observed == folds
    assert to_find == [sum(len(tree.spans("MW")) for fold in folds for tree in trees[fold::5])]


def fitted(words, epochs=1):
    """A model of sentences of one word, and the number of steps that it took."""
    first, steps = np.zeros(1, np.intp), []
    sentences = [Targets(np.full((1, 1), word, np.uint64), first, first) for word in words]

    def slope(scores, sentence):
        steps.append(sentence)
        return np.ones_like(scores)

    return LinearModel.fit(["word[]"], sentences, 1, slope, Descent(2, epochs, 1.0), 0), len(steps)


@pytest.mark.usefixtures("large")
@pytest.mark.parametrize(("sentences", "epochs"), [(8, 6), (16, 3), (400, 2)])
def test_epochs_fall_to_a_third(sentences, epochs):
    assert fitted([1] * sentences, epochs=6)[1] == sentences * epochs


WORDS = [5, 1, 2, 3, 4, 2, 3, 4, 3, 4, 4]


@pytest.mark.parametrize("at_once", [1, 2, 100])
def test_features_are_counted_across_batches(monkeypatch, at_once):
    monkeypatch.setattr(linear, "_SENTENCES_AT_ONCE", at_once)
    assert fitted(WORDS)[0].features.tolist() == fitted([2, 2, 3, 3, 4, 4])[0].features.tolist()


def test_the_rarest_features_give_way_when_there_are_too_many(monkeypatch):
    monkeypatch.setattr(linear, "_MOST_WEIGHTS", 2)
    features = fitted(WORDS)[0].features.tolist()
    assert len(features) == 2
    assert features == fitted([3, 3, 4, 4])[0].features.tolist()
