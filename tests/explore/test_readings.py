import itertools

import pytest

import tsg
from tsg.explore.readings import distinct_derivations, nearest_derivation
from tsg.formats.text import sentence_of_tokens


@pytest.fixture(scope="module", params=["paper", "pa-pcfg", "best"])
def enumerated(request, demo_treebank):
    """A forest, and the best derivation of each of its first trees, by plain enumeration."""
    # On so small a treebank, a span model would prune all trees but one.
    parser = tsg.load(tsg.train(demo_treebank, preset=request.param, span_weight=0, evidence=[]))
    sentence = sentence_of_tokens(["Paul", "lit", "un", "coup", "de", "vent", "de", "terre", "."])
    (piece,) = parser.analyse(sentence, derivations=True)
    forest, symbols = piece.chart.hypergraph, parser.analyser.decoder.symbols

    def nodes(derivation):
        spans = [(start, end, symbols[index]) for start, end, index in derivation.spans]
        return tuple(span for span in spans if span[2].kind in ("tag", "phrase"))

    best = {}
    for derivation in itertools.islice(forest.derivations(), 5000):
        best.setdefault(nodes(derivation), derivation.log_probability)
    assert len(best) > 1
    return forest, nodes, dict(itertools.islice(best.items(), 8))


@pytest.fixture(autouse=True, params=[1, 10**6], ids=["widening", "at once"])
def first_edges(request, monkeypatch):
    monkeypatch.setattr("tsg.explore.readings._FIRST_EDGES", request.param)


def test_distinct_derivations_are_the_best_of_the_best_trees(enumerated):
    forest, nodes, best = enumerated
    found = distinct_derivations(forest, len(best))
    assert [one.log_probability for one in found] == pytest.approx(list(best.values()))
    assert len(set(map(nodes, found))) == len(best)


def test_the_nearest_derivation_of_a_derivable_tree_is_its_best(enumerated):
    forest, nodes, best = enumerated
    for tree, log_probability in best.items():
        found = nearest_derivation(forest, tree)
        assert nodes(found) == tree
        assert found.log_probability == pytest.approx(log_probability)
