import json
import math
import pickle

import pytest

import tsg

TOKENS = ["Le", "conseil", "général", "parle", "de", "la", "crise", "de", "la", "ville", "."]


def test_a_pcfg_gives_each_tree_the_probability_that_score_does(demo_treebank):
    model = tsg.train(demo_treebank, preset="paper", sweeps=0, splits=[])
    parsed = tsg.load(model, kbest=20).parse_tokens(TOKENS)
    trees, scores, shares = zip(*parsed.kbest, strict=True)
    assert len(set(trees)) == len(trees) > 2
    assert trees[0] == parsed.tree
    assert list(scores) == sorted(scores, reverse=True)
    assert scores == pytest.approx(tsg.score(trees, model).log_probabilities, abs=0.01)
    total = tsg.score([TOKENS], model, input="tokens").log_likelihood
    assert shares == pytest.approx([math.exp(score - total) for score in scores], rel=0.02)


def test_a_worker_gets_the_same_trees_and_the_rest_is_unchanged(demo_model):
    parser = tsg.load(demo_model("paper"), kbest=3)
    parsed = pickle.loads(pickle.dumps(parser)).parse_tokens(TOKENS)
    assert parsed == parser.parse_tokens(TOKENS)
    parsed.kbest = None
    assert parsed == tsg.load(demo_model("paper")).parse_tokens(TOKENS)


def test_the_command(run_here):
    lines = f"{' '.join(TOKENS)}\n\n{'oui , ' * 80}\n"
    output = run_here("parse", "--input", "tokens", "--format", "jsonl", "--kbest", 3, stdin=lines)
    whole, empty, pieces = (json.loads(line)["kbest"] for line in output.stdout.splitlines())
    assert [set(one) for one in whole] == [{"tree", "score", "probability"}] * 3
    assert empty == pieces == []
    assert "add --format jsonl" in run_here("parse", "--kbest", 3, status=2).stderr
