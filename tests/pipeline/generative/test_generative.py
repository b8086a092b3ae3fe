"""`tsg score` and `tsg generate`."""

import json
import math
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

import tsg
from tsg.formats.brackets import parse_brackets
from tsg.grammar.generation import MAX_WORDS

LINES = (
    "(ROOT (NP (D the) (N cat)) (VP (V sees) (NP (D the) (A old) (N dog))))" * 3,
    "(ROOT (NP (N dog)) (VP (V runs)))" * 2,
    "(ROOT (VP (NP (N cat))))",
)
FEW = list(parse_brackets(LINES))
STORED = Path(__file__).parents[1] / "model/stored/model-1.tsg"


@pytest.fixture(scope="module")
def small():
    """It has splits, collapsed chains and binarised phrases, and loses no mass."""
    return tsg.train(FEW, preset="paper", sweeps=10, concentration=3.0, word_penalty=False)


def test_trees_are_generated_as_often_as_they_are_scored(small):
    draws = 20_000
    seen = Counter(tsg.generate(small, draws))
    scores = tsg.score(list(seen), small)
    assert math.fsum(map(math.exp, scores.log_probabilities)) == pytest.approx(1, abs=0.01)
    for count, log_probability in zip(seen.values(), scores.log_probabilities, strict=True):
        expected = draws * math.exp(log_probability)
        assert abs(count - expected) < 5 * math.sqrt(expected) + 2


def test_a_sentence_sums_over_its_trees(small):
    trees = {tree for tree in tsg.generate(small, 3000) if tree.words() == ["dog", "runs"]}
    total = math.fsum(map(math.exp, tsg.score(list(trees), small).log_probabilities))
    found = tsg.score([["dog", "runs"]], small, input="tokens")
    assert math.exp(found.log_likelihood) == pytest.approx(total, rel=1e-3)
    assert found.perplexity == pytest.approx(total**-0.5, rel=1e-3)


@pytest.mark.parametrize("preset", ["best", "paper", "splits"])
def test_each_word_model_scores_and_generates(preset, demo_model, demo_treebank):
    found = tsg.score(demo_treebank, demo_model(preset))
    assert (found.scored, found.skipped, found.normalised) == (40, 0, preset != "paper")
    assert found.terminals == ("lemmas" if preset == "best" else "words")
    assert 1 < found.perplexity < 1000
    trees = list(tsg.generate(demo_model(preset), 30))
    assert list(parse_brackets(map(str, trees))) == trees
    assert tsg.score(trees, demo_model(preset)).skipped == 0


def test_a_label_is_found_inside_a_collapsed_chain(small):
    assert {tree.label for tree in tsg.generate(small, 200, root="NP")} == {"NP"}
    assert {str(tree) for tree in tsg.generate(small, 200, root="V")} == {"(V runs)", "(V sees)"}
    with pytest.raises(tsg.SettingError, match="no label 'MWN'; it has A D N NP ROOT V VP"):
        tsg.generate(small, root="MWN")


def test_the_seed_decides_the_trees(small):
    assert list(tsg.generate(small, 50, seed=1))[:20] == list(tsg.generate(small, 20, seed=1))
    assert list(tsg.generate(small, 20, seed=1)) != list(tsg.generate(small, 20, seed=2))


def test_a_grammar_that_seldom_stops_gives_bounded_trees():
    deep = "(X (A a))"
    for _ in range(6):
        deep = f"(X {deep} {deep})"
    model = tsg.train(parse_brackets([f"(ROOT {deep})"]), preset="paper", sweeps=0)
    lengths = [len(tree.words()) for tree in tsg.generate(model, 300)]
    assert MAX_WORDS // 2 < max(lengths) <= MAX_WORDS


def test_what_cannot_be_scored_is_counted(small, caplog):
    found = tsg.score([*FEW, *parse_brackets(["(ROOT (PP (N cat)))"])], small)
    assert (found.scored, found.skipped, found.log_probabilities[-1]) == (6, 1, None)
    assert found.log_likelihood == tsg.score(FEW, small).log_likelihood
    assert "1 of 7 trees can't be used: 1 that need a label" in caplog.text
    assert tsg.score([["cat"], ["cat"] * 151], small, input="tokens").skipped == 1
    assert "1 with over 150 words (first: sentence 2)" in caplog.text


def test_a_long_tree_may_be_far_less_likely_than_a_double_holds_or_be_learned_whole():
    (tree,) = parse_brackets([f"(ROOT {''.join(f'(T w{n})' for n in range(300))})"])
    pcfg = tsg.train([tree] * 3, preset="paper", sweeps=0)
    expected = 300 * math.log(1 / 300) + 297 * math.log(297 / 298) + math.log(1 / 298)
    assert tsg.score([tree], pcfg).log_likelihood == pytest.approx(expected)
    sampled = tsg.train([tree] * 3, preset="paper", sweeps=200, word_penalty=False, redraw=True)
    assert expected / 2 < tsg.score([tree], sampled).log_likelihood < 0


def test_a_model_without_its_hyperparameters(demo_model, demo_treebank):
    def as_in_format_1(preset):
        model = tsg.Model.read(demo_model(preset))
        return replace(model, grammar=replace(model.grammar, hyperparameters=None))

    expected = tsg.score(demo_treebank, demo_model("best"))
    assert tsg.score(demo_treebank, as_in_format_1("best")) == expected
    assert len(list(tsg.generate(STORED, 3))) == 3
    with pytest.raises(tsg.DataError, match="train it again"):
        tsg.score(demo_treebank, as_in_format_1("paper"))


def test_a_tagger_gives_sentences_no_probability(demo_model):
    with pytest.raises(tsg.SettingError, match="not generative"):
        tsg.score([["Il", "pleut"]], demo_model("best"), input="tokens")


@pytest.mark.parametrize("text", ["(ROOT (N cat))", "( (NP (N cat)))", "\n(ROOT\n  (N cat))"])
def test_trees_are_not_scored_as_tokens(small, tmp_path, text):
    (path := tmp_path / "data").write_text(text)
    with pytest.raises(tsg.SettingError, match="holds trees"):
        tsg.score(path, small, input="tokens")
    path.write_text("( the cat ) runs\n")
    assert tsg.score(path, small, input="tokens").words == 5


def test_the_commands_feed_each_other(run_here, demo_model):
    model = demo_model("paper")
    trees = run_here("generate", "-m", model, "-n", 4, "--format", "tree").stdout
    of_trees = json.loads(run_here("score", "-m", model, "--json", stdin=trees).stdout)
    tokens = "\n\n".join(" ".join(tree.words()) for tree in parse_brackets([trees]))
    of_tokens = run_here("score", "-m", model, "--json", "--input", "tokens", stdin=tokens).stdout
    assert of_trees["scored"] == json.loads(of_tokens)["scored"] == 4
    assert of_trees["log_likelihood"] < json.loads(of_tokens)["log_likelihood"] + 1e-6
