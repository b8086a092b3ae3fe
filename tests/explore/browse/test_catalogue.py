from collections import Counter
from math import log2

import numpy as np
import pytest

import tsg
from tsg.explore.browse.catalogue import Catalogue, as_leaf
from tsg.explore.browse.fillers import Concordance, wordings_of
from tsg.trees.tree import Tree, unescape

SETTINGS = [{"preset": "paper"}, {"preset": "splits"}, {"preset": "paper", "binarise": "left"}]


@pytest.fixture(scope="module", params=[None, *SETTINGS], ids=str)
def model(request, demo_model, demo_treebank):
    if request.param is None:
        return tsg.Model.read(demo_model())
    return tsg.train(demo_treebank, **request.param)


def shown(tree):
    word = tree.word and unescape(as_leaf(tree.word))
    return Tree(tree.label, tuple(map(shown, tree.children)), word)


@pytest.mark.parametrize("raw", [False, True])
def test_rows_merge_the_parts_that_look_alike(model, raw):
    grammar, catalogue = model.grammar, Catalogue(model, raw=raw)
    expected = Counter()
    for part in np.flatnonzero(grammar.count > 0):
        if (tree := grammar.tree(part, raw=raw)).word != "<any>":
            expected[shown(tree)] += float(grammar.count[part])
    rows = range(len(catalogue.brackets))
    assert {catalogue.fragment(row).tree: catalogue.count[row] for row in rows} == pytest.approx(
        expected
    )
    assert catalogue.size.tolist() == [len(catalogue.fragment(row).tree.leaves()) for row in rows]
    assert np.bincount(catalogue.root, catalogue.probability).max() < 1.0001


def test_gain_is_the_bits_saved_over_the_pcfg(demo_model):
    model = tsg.Model.read(demo_model())
    grammar, catalogue = model.grammar, Catalogue(model)

    def bits(part):
        inside = [bits(child) for child in (grammar.left[part], grammar.right[part]) if child >= 0]
        return sum(inside) + log2(grammar.pcfg.probabilities[grammar.rule[part]])

    for part in np.flatnonzero(grammar.count > 0)[::50]:
        row = catalogue.brackets.index(str(grammar.tree(part)))
        saved = grammar.count[part] * (log2(grammar.weight[part]) - bits(part))
        assert catalogue.gain[row] == pytest.approx(saved, abs=1e-4)


@pytest.mark.parametrize("preset", ["best", "paper"])  # smoothing gives a PCFG other counts
def test_each_fragment_fits_its_treebank_as_often_as_it_is_used(demo_model, demo_treebank, preset):
    model = tsg.Model.read(demo_model(preset))
    trees, catalogue = tsg.read_treebank(demo_treebank), Catalogue(model)
    leftward = model.settings.binarise == "left"
    concordance = Concordance(trees, wordings_of(catalogue, trees), leftward=leftward)
    for fragment in map(catalogue.fragment, range(len(catalogue.brackets))):
        assert len(list(concordance.matches(fragment.tree))) >= fragment.count - 1e-4, fragment
