import math
import runpy
from collections import Counter
from pathlib import Path

import pytest
from induce import oracle
from induce.toys import ALPHA, STOP

import tsg
from tsg import Tree, TreeSampler
from tsg.formats.brackets import parse_brackets

TOYS = {
    "four equal children": "(ROOT (A a) (A a) (A a) (A a))" * 2,
    "childless nodes": "(ROOT (X) (B) (X (B)))" + "(ROOT (X (B)) (B) (X))",
    "a unary cycle": "(ROOT (X (X (X (A a)))))" * 2,
}


def sampler_of(text, stop=STOP):
    trees = list(parse_brackets([text]))
    labels = {node.label for tree in trees for node in tree.nodes()}
    return TreeSampler(
        trees,
        concentration_by_label={label: ALPHA[label] for label in labels},
        stop_by_label={label: stop[label] for label in labels},
    )


@pytest.fixture
def treebank_of(monkeypatch):
    """The oracle has no childless nodes, so it gives them a word."""
    monkeypatch.setattr(oracle, "ANY_WORD_COUNT", 1e-12)
    return lambda text: oracle.Treebank(text.replace("(X)", "(X none)").replace("(B)", "(B none)"))


def visits(sampler, temperature=1, sweeps=40_000):
    sampler.sweep()
    kernel, seen = sampler._kernel, Counter()
    for seed in range(sweeps):
        kernel.sweep(seed << 32, temperature)
        seen[tuple(kernel.state()[0].tolist())] += 1
    return seen


@pytest.mark.parametrize("temperature", [1, 2.5])
@pytest.mark.parametrize("toy", TOYS)
def test_frequencies_match_the_enumerated_posterior(toy, temperature, treebank_of):
    posterior = treebank_of(TOYS[toy]).posterior(ALPHA, STOP)

    def at(temperature):
        return oracle.normalised({cuts: math.log(p) / temperature for cuts, p in posterior.items()})

    seen = visits(sampler_of(TOYS[toy]), temperature)
    assert oracle.agrees(seen, at(temperature))
    assert not oracle.agrees(seen, at(1.5 * temperature))


@pytest.mark.parametrize("toy", TOYS)
def test_a_sweep_reports_the_probability_of_its_derivations(toy, treebank_of):
    def as_tuple(tree):
        word = [] if tree.word is None else [tree.word or "none"]
        return tree.label, *word, *map(as_tuple, tree.children)

    sampler, treebank = sampler_of(TOYS[toy]), treebank_of(TOYS[toy])
    for _ in range(50):
        traced = sampler.sweep(temperature=3)
        first, second = sampler.derivations()
        counts = Counter(map(as_tuple, first + second))
        assert first[0].label == second[0].label == "ROOT"
        assert traced[:2] == pytest.approx(
            (treebank.log_probability(counts, ALPHA, STOP), len(counts))
        )


def test_the_temperature_reaches_the_sweep():
    cold, hot = (sampler_of(TOYS["four equal children"] * 20) for _ in range(2))
    in_cold, in_hot = ([one.sweep(t) for _ in range(20)][-1] for one, t in ((cold, 1), (hot, 100)))
    assert in_hot.fragments > 2 * in_cold.fragments


def test_stop_probabilities_of_0_and_1_fix_the_cuts():
    sampler = sampler_of("(ROOT (X (A a) (B b)))" * 9, STOP | {"X": 0, "A": 1})
    for _ in range(30):
        sampler.sweep(temperature=50)
        for fragments in sampler.derivations():
            assert [tree.label for tree in fragments][:2] == ["ROOT", "A"]
    assert sampler.hyperparameters()["X"] == (1.5, 0)


def test_only_the_hyperparameters_left_open_are_resampled():
    trees = parse_brackets(["(ROOT (A a) (B b))" * 5])
    sampler = TreeSampler(trees, stop=0.25, stop_by_label={"B": None}, concentration=2)
    sampler.sweep()
    before = sampler.hyperparameters()
    sampler.sweep()
    assert sampler.hyperparameters()["A"] == before["A"] == (2, 0.25)
    assert sampler.hyperparameters()["B"][1] != before["B"][1]


def test_an_idiom_ranks_above_a_huge_fragment_of_one_tree():
    huge = f"(S (L {' '.join(f'(W w{n})' for n in range(99))}))"
    trees = parse_brackets([huge, "(S (L (W a) (W b)))" * 3, "(T x)" * 50])
    sampler = TreeSampler(trees, stop=0)
    sampler.keep_sample()
    sampler.keep_sample()
    best, common, once = sampler.idioms(min_size=1)
    assert (str(best), best.size, best.uses, best.trees) == ("(S (L (W a) (W b)))", 4, 3, 3)
    assert best.saving == pytest.approx(2 * -math.log2(3 / 4 * (3 / 105) ** 2))
    assert (str(common), common.saving, once.size, once.saving) == ("(T x)", 0, 101, 0)
    assert sampler.idioms(min_trees=2) == [best]


def test_labels_in_a_file_are_taken_as_written(tmp_path):
    (tmp_path / "trees.txt").write_text("(Bin-Op (N=1 x) (Add))\n" * 2)
    (idiom,) = TreeSampler(tmp_path / "trees.txt", stop=1).idioms()
    assert str(idiom) == "(Bin-Op N=1↓ (Add))"


def test_a_tree_may_be_deeper_than_pythons_stack():
    tree = Tree("end")
    for _ in range(3000):
        tree = Tree("list", (Tree("item"), tree))
    sampler = TreeSampler(tree, stop=0)
    sampler.sweep()
    assert str(sampler.idioms()[0]).count("(item)") == 3000


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"trees": []}, tsg.DataError, "nothing to cut"),
        ({"trees": [Tree("S", ("word",))]}, tsg.DataError, "tree 1 has a node that is no tsg.Tree"),
        ({"trees": [Tree("S", (Tree("A"),), "a")]}, tsg.DataError, "both a word and children"),
        ({"stop": 1.5}, tsg.SettingError, "stop can't be 1.5"),
        ({"concentration": math.nan}, tsg.SettingError, "concentration can't be nan"),
        ({"stop_by_label": {"Z": 1}}, tsg.SettingError, "'Z', which labels no node"),
        ({"seed": -1}, tsg.SettingError, "seed"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        TreeSampler(**{"trees": [Tree("S", (Tree("A"),))]} | arguments)


def test_the_example_finds_idioms_of_python(capsys):
    example = runpy.run_path(str(Path(__file__).parents[2] / "docs/examples/idioms.py"))
    example["main"]("[a-c]*.py")
    found = capsys.readouterr().out
    assert found.count("bits, in") == 25
    assert "self.$name = $expr\n" in found
    assert " is None:\n" in found
