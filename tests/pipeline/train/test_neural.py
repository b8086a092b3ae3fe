"""The preset `neural`, on a tiny encoder with random weights."""

import sys
from dataclasses import replace

import numpy as np
import pytest

import tsg
from tsg.errors import DataError, SettingError
from tsg.mwe.sources.encoded import Mark, _completions, _marks
from tsg.scorers.encoded import EncodedSpans
from tsg.words.encoder import Encoder

SETTINGS = {"preset": "neural", "chains": 2, "evidence": ["grammar", "encoder"]}


def save_encoder(folder, words, seed):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    letters = sorted(set("".join(words)))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *[f"##{x}" for x in letters]]
    (folder / "vocab.txt").write_text("\n".join(pieces), encoding="utf-8")
    torch.manual_seed(seed)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=len(pieces), num_hidden_layers=4, **sizes)
    transformers.BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def gold(demo_treebank):
    return tsg.read_treebank(demo_treebank)


@pytest.fixture(scope="module")
def encoder(gold, tmp_path_factory):
    words = [word.lower() for tree in gold for word in tree.words()]
    return save_encoder(tmp_path_factory.mktemp("encoder"), words, seed=0)


@pytest.fixture(scope="module")
def model_file(demo_treebank, encoder, tmp_path_factory):
    path = tmp_path_factory.mktemp("neural") / "model.tsg"
    tsg.train(demo_treebank, path, encoder=encoder, language="neutral", **SETTINGS)
    return path


def test_it_learns_its_treebank(model_file, gold):
    parser = tsg.load(model_file)
    assert isinstance(parser.model.span_scorer, EncodedSpans)
    parsed = [parser.parse_tokens(tree.words()).tree for tree in gold]
    assert tsg.evaluate(gold, parsed, resamples=0)["brackets"].value > 85


def test_explain_shows_the_fragments_and_the_encoders_evidence(model_file, gold):
    tree = next(tree for tree in gold if "(MW" in str(tree))
    (explanation,) = tsg.explain(tsg.load(model_file), " ".join(tree.words()), input="tokens")
    text = str(explanation)
    assert "look like one expression" in text
    assert "ROOT → " in text


def test_workers_parse_after_the_encoder_has_run_here(model_file):
    parser, text = tsg.load(model_file), "le conseil général a lieu\n" * 300
    trees = {str(each.tree) for each in parser.parse(text, input="tokens", jobs=2)}
    assert len(trees) == 1


def test_a_sentence_longer_than_a_chart_or_the_encoder_is_parsed(model_file):
    tokens = ["anticonstitutionnellement", ","] * 90
    assert tsg.load(model_file).parse_tokens(tokens).tree.words() == tokens


def test_the_layers_at_some_depths_are_those_of_the_whole_encoder(encoder):
    words = [["le", "conseil"]]
    (lower,), (both,) = (
        Encoder(encoder, [0.5]).encode(words),
        Encoder(encoder, [0.5, 1]).encode(words),
    )
    assert both.shape == (2, 32)
    assert both[:, :16] == pytest.approx(lower, abs=1e-5)


def test_another_encoder_under_the_same_name_is_refused(model_file, tmp_path):
    model, other = tsg.Model.read(model_file), save_encoder(tmp_path, ["a"], seed=1)
    with pytest.raises(DataError, match="not the encoder"):
        tsg.load(replace(model, context=replace(model.context, name=other))).parse("le conseil")
    with pytest.raises(DataError, match="does not fit the encoder"):
        replace(model, context=None)


def test_without_the_extra_it_says_how_to_install_it(demo_treebank, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(SettingError, match=r"pip install '\.\[encoder\]'"):
        tsg.train(demo_treebank, preset="neural")


@pytest.mark.parametrize(
    "settings", [{"evidence": ["encoder"]}, {"preset": "paper", "encoder": "any"}]
)
def test_an_encoder_and_its_readers_go_together(demo_treebank, settings):
    with pytest.raises(SettingError, match="encoder"):
        tsg.train(demo_treebank, **settings)


@pytest.mark.parametrize("tokens", [(1,), (1, 2, 3), (0, 4), (1, 2, 5)])
def test_the_marks_of_an_expression_propose_it_again(tokens):
    odds = np.full((6, len(Mark)), -8, np.float32)
    for place in _marks(tokens):
        odds[place] = 8
    assert list(_completions(tokens[:1], odds)) == [tokens]
