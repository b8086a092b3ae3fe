import numpy as np
import pytest

import tsg
from tsg.pipeline.train import parsing
from tsg.scorers.blended import BlendedSpans
from tsg.scorers.spans import LinearSpans
from tsg.words.vectors import WordVectors


@pytest.fixture
def any_size(monkeypatch):
    monkeypatch.setattr(parsing, "_LEAST_TREES_FOR_A_NETWORK", 1)


@pytest.mark.usefixtures("any_size")
@pytest.mark.parametrize("language", ["french", "neutral"])
def test_a_blend_is_stored_and_parses_its_treebank(demo_treebank, tmp_path, language):
    tsg.train(demo_treebank, tmp_path / "model", language=language, evidence=[], chains=2)
    parser, gold = tsg.load(tmp_path / "model"), tsg.read_treebank(demo_treebank)
    assert isinstance(parser.model.span_scorer, BlendedSpans)
    assert (parser.model.span_scorer.vectors is not None) == (language == "french")
    parsed = [parser.parse_tokens(tree.words()).tree for tree in gold]
    assert tsg.evaluate(gold, parsed, resamples=0)["brackets"].value > 95


@pytest.mark.usefixtures("any_size")
def test_the_network_can_be_left_out(demo_treebank):
    model = tsg.train(demo_treebank, span_network=False, evidence=[], sweeps=0)
    assert isinstance(model.span_scorer, LinearSpans)


def test_a_small_treebank_gets_no_network(demo_model):
    assert isinstance(tsg.Model.read(demo_model()).span_scorer, LinearSpans)


def test_the_shipped_vectors_put_like_words_together():
    monday, tuesday, eat = WordVectors.shipped("french").of_words(["lundi", "mardi", "manger"])
    assert np.linalg.norm(monday - tuesday) < np.linalg.norm(monday - eat) / 2
