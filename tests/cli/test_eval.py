import json
import random
import subprocess
import sys

import pytest

from tsg.formats.brackets import parse_tree
from tsg.formats.conllu import read_blocks
from tsg.trees.tree import Tree

GOLD = "(ROOT (S (MWN (N a) (N b)) (V c)))\n"
PREDICTED = "(ROOT (S (MWP (N a) (N b)) (V c)))\n"


@pytest.fixture
def gold(tmp_path):
    (tmp_path / "gold").write_text(GOLD)
    return tmp_path / "gold"


def test_the_report(run_here, gold):
    report = run_here("eval", gold, "-", "--against", gold, stdin=PREDICTED).stdout
    rows = [" ".join(line.split()) for line in report.split("\n")]
    assert "Brackets 50.00 50.0 to 50.0 50.00 50.00 2 2" in rows
    assert "MWP 0.00 0.0 to 0.0 0.00 - 0 1" in rows
    assert "Brackets 50.00 100.00 -50.00 -50.0 to -50.0 0.001" in rows


def test_a_mismatch_leaves_the_output_whole(run_here, gold, tmp_path):
    (tmp_path / "out").write_text("kept")
    result = run_here("eval", gold, "-", "-o", tmp_path / "out", stdin=GOLD * 2, status=1)
    assert "<stdin>, sentence 2" in result.stderr
    assert (tmp_path / "out").read_text() == "kept"


def test_standard_input_is_read_once(run_here):
    assert "only one file" in run_here("eval", "-", "-", status=2).stderr


def perturbed_nodes(node, chance):
    if node.word is not None:
        return [Tree("X", (), node.word) if chance.random() < 0.1 else node]
    children = tuple(new for child in node.children for new in perturbed_nodes(child, chance))
    same = Tree(node.label, children)
    changes = [children, [Tree("MWN", children)], [Tree(node.label, (same,))]]
    return chance.choice(changes) if chance.random() < 0.2 else [same]


def perturbed_trees(text, chance):
    for line in text.splitlines():
        (top,) = parse_tree(line).children
        tree = Tree("ROOT", tuple(perturbed_nodes(top, chance)))
        yield f"{chance.choice(['', '()', '(ROOT )']) if chance.random() < 0.05 else tree}\n"


def perturbed_cupt(text, chance):
    for block in read_blocks(text.split("\n"), "dev"):
        marks = [
            chance.choice(["*", "1", "8:VID;9:IRV"]) if chance.random() < 0.05 else mark
            for mark in block.column("PARSEME:MWE")
        ]
        yield str(block.with_column("PARSEME:MWE", marks))


@pytest.mark.parametrize(
    ("suffix", "perturb"), [("mrg", perturbed_trees), ("cupt", perturbed_cupt)]
)
def test_json_equals_the_independent_scorer(run_here, corpora, tmp_path, suffix, perturb):
    gold, train = (corpora / f"sequoia-mwe/{part}.{suffix}" for part in ("dev", "train"))
    predicted = tmp_path / f"predicted.{suffix}"
    predicted.write_text("".join(perturb(gold.read_text("utf-8"), random.Random(0))), "utf-8")
    scorer = [sys.executable, corpora.parent / "tools/score.py", gold, predicted, train]
    expected = json.loads(subprocess.check_output(scorer))
    result = json.loads(run_here("eval", gold, predicted, "--train", train, "--json").stdout)
    assert 0 < expected["mwe_labelled"] < expected["mwe"] < 100
    assert {key: result[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("gold_words", "predicted_words", "f1"),
    [
        ("(NC a_b) (MWN (NC c) (NC d))", "(NC a_b) (NC c) (NC d)", 0),
        ("(NC a_b) (NC c) (NC d)", "(NC a_b) (NC c) (NC d)", 100),
    ],
    ids=["a token of the gold trees", "old Sequoia on both sides"],
)
def test_underscores_in_predictions(run_here, gold, gold_words, predicted_words, f1):
    gold.write_text(f"(SENT {gold_words})\n")
    scores = run_here("eval", gold, "-", "--json", stdin=f"(SENT {predicted_words})\n").stdout
    assert json.loads(scores)["mwe"] == f1
