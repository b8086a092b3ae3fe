import json
from collections import Counter

import numpy as np
import pytest

import tsg
from tsg.formats.brackets import parse_tree
from tsg.trees.tree import Tree


def substituted(fragments):
    """The tree of a leftmost derivation."""

    def filled(node):
        if node.word is not None:
            return node
        if not node.children:
            fragment = next(fragments)
            assert fragment.label == node.label
            return filled(fragment)
        return Tree(node.label, tuple(map(filled, node.children)))

    return filled(next(fragments))


def test_the_fragments_are_the_models_and_rebuild_each_tree(run, demo_treebank, tmp_path):
    command = "train", demo_treebank, "--preset", "paper", "--sweeps", 10, "-o", tmp_path / "m.tsg"
    records = list(map(json.loads, run(*command, "--derivations", "-").stdout.splitlines()))
    model = tsg.train(demo_treebank, preset="paper", sweeps=10)
    assert (tmp_path / "m.tsg").read_bytes() == model.to_bytes()

    roots = Counter()
    for record, tree in zip(records, tsg.read_treebank(demo_treebank), strict=True):
        fragments, nodes = list(map(parse_tree, record["fragments"])), record["nodes"]
        whole = substituted(iter(fragments))
        assert (record["tree"], whole.words()) == (str(tree), tree.words())
        assert [node.label for node in whole.nodes()] == [node["symbol"] for node in nodes]
        assert [e.label for e in fragments] == [node["symbol"] for node in nodes if node["cut"]]
        assert (nodes[0]["parent"], nodes[0]["posterior"], nodes[1]["parent"]) == (-1, 1, 0)
        assert all(node["posterior"] >= 0.2 for node in nodes if node["cut"])  # 1 of 5 sweeps
        roots.update(e.label for e in fragments)
    counts = np.bincount(model.grammar.root, model.grammar.count)
    assert roots == Counter(dict(zip(map(str, model.grammar.pcfg.symbols), counts, strict=True)))


def test_a_failed_run_leaves_the_old_file(demo_treebank, tmp_path):
    def fail_late(progress):
        if progress.stage == "tagging":
            raise KeyboardInterrupt

    (cuts := tmp_path / "cuts.jsonl").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        tsg.train(demo_treebank, preset="paper", sweeps=2, derivations=cuts, progress=fail_late)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_pcfg_has_no_cuts(demo_treebank, tmp_path):
    with pytest.raises(tsg.SettingError, match="no tree is cut"):
        tsg.train(demo_treebank, preset="splits", derivations=tmp_path / "cuts.jsonl")
