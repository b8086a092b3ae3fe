from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tsg.formats.brackets import parse_brackets, parse_tree
from tsg.formats.treebank import read_treebank
from tsg.grammar.pcfg import Pcfg
from tsg.lang.french.splits import SPLITS
from tsg.lang.languages import LANGUAGES
from tsg.pipeline.model.settings import PRESETS
from tsg.trees.symbols import restore
from tsg.trees.transforms import Transform
from tsg.trees.tree import Tree

TRANSFORMS = {name: preset.transform(LANGUAGES["french"]) for name, preset in PRESETS.items()}
TRANSFORMS |= {
    f"{name}, mirrored": replace(transform, leftward=not transform.leftward)
    for name, transform in TRANSFORMS.items()
}

# Any label may be a tag or a phrase, and some look like what the transforms make.
LABELS = st.sampled_from(["NP", "VN", "P", "MWN", "COORD", "ROOT", "@NP", "NP>VN", "NP^VN"])
NODES = st.recursive(
    st.builds(Tree, LABELS, word=st.sampled_from(["de", "mot", ","])),
    lambda nodes: (
        st.builds(Tree, LABELS, st.tuples(nodes))
        | st.builds(Tree, LABELS, st.lists(nodes, min_size=2, max_size=5).map(tuple))
    ),
    max_leaves=10,
)
TREES = st.builds(Tree, st.just("ROOT"), st.lists(NODES, min_size=1, max_size=3).map(tuple))


def assert_round_trip(transform, trees):
    binary = transform.apply(trees)
    # A PCFG checks the order of its symbols, and so that there is no unary cycle.
    Pcfg.estimate(binary, [word for tree in trees for word in tree.words()])
    assert np.bincount(binary.parent[binary.parent >= 0]).max() <= 2
    rows = np.column_stack([binary.start, binary.end, binary.symbol]).tolist()
    for tree, nodes in zip(trees, binary.by_tree(), strict=True):
        brackets = [(start, end, binary.symbols[symbol]) for start, end, symbol in rows[nodes]]
        tags = [symbol.labels[0] for _, _, symbol in brackets if symbol.kind == "tag"]
        leaves = [Tree(tag, (), word) for tag, word in zip(tags, tree.words(), strict=True)]
        assert restore(leaves, reversed(brackets)) == tree
    left, right = binary.children()
    phrases = left >= 0
    assert (binary.start == binary.start[left])[phrases].all()
    assert (binary.end == binary.end[np.maximum(left, right)])[phrases].all()
    assert (binary.end[left] == binary.start[right])[right >= 0].all()


def drawn(transform, text):
    """The first transformed tree, without its words."""
    binary = transform.apply(list(parse_brackets([text])))
    left, right = binary.children()

    def draw(node):
        below = [draw(child) for child in (left[node], right[node]) if child >= 0]
        name = str(binary.symbols[binary.symbol[node]])
        return f"({name} {' '.join(below)})" if below else name

    return draw(0)


@settings(max_examples=100)
@given(st.lists(TREES, min_size=1, max_size=3))
def test_random_trees_round_trip(trees):
    for transform in TRANSFORMS.values():
        assert_round_trip(transform, trees)


@given(st.lists(st.text("XYZ", min_size=1, max_size=6), min_size=1, max_size=6))
def test_unary_cycles_round_trip(chains):
    texts = [
        "(ROOT " + "".join(f"({c} " for c in chain) + "(X w))" + ")" * len(chain)
        for chain in chains
    ]
    for transform in TRANSFORMS.values():
        assert_round_trip(transform, list(map(parse_tree, texts)))


@pytest.fixture(scope="module", params=["sequoia-mwe/*.mrg", "craft/*0.tree"])
def real_trees(corpora, request):
    """All of Sequoia, and about a tenth of CRAFT's articles."""
    return read_treebank(sorted(corpora.glob(request.param)))


@pytest.mark.parametrize("name", ["best", "paper", "splits", "pa-pcfg", "splits, mirrored"])
def test_real_trees_round_trip(real_trees, name):
    assert_round_trip(TRANSFORMS[name], real_trees)


FLAT = "(ROOT (X (A a) (B b) (C c) (D d)))"
CHAIN = "(ROOT (X (Y (A a))))"


@pytest.mark.parametrize(
    ("transform", "text", "expected"),
    [
        (Transform(), FLAT, "(ROOT (X A (@X B (@X C D))))"),
        (Transform(leftward=True), FLAT, "(ROOT (X (@X (@X A B) C) D))"),
        (Transform(memory=1), FLAT, "(ROOT (X A (@X|A B (@X|B C D))))"),
        (Transform(memory=2), FLAT, "(ROOT (X A (@X|A B (@X|A|B C D))))"),
        (Transform(memory=2, memory_count=2), FLAT, "(ROOT (X A (@X|A B (@X|B C D))))"),
        (Transform(memory=2, leftward=True), FLAT, "(ROOT (X (@X|D (@X|D|C A B) C) D))"),
        (Transform(), CHAIN, "(ROOT (X>Y A))"),
        (Transform(collapse_chains=False), CHAIN, "(ROOT (X (Y A)))"),
        (Transform(collapse_chains=False), "(ROOT (X (X (A a))))", "(ROOT (X>X A))"),
        (Transform(collapse_chains=False), "(ROOT (Y (X (A a))))" + CHAIN * 2, "(ROOT (Y>X A))"),
        (Transform(parent_count=1, collapse_chains=False), CHAIN, "(ROOT (X^ROOT (Y^X A)))"),
        (Transform(parent_count=2, collapse_chains=False), CHAIN + FLAT, "(ROOT (X^ROOT (Y A)))"),
    ],
)
def test_shapes(transform, text, expected):
    assert drawn(transform, text) == expected


SPLIT_CASES = [
    ("tagPA", "(NP (DET le) (AP (ADJ bleu)) (PONCT ,))", "DET^NP ADJ^AP"),
    ("markInf", "(VPinf (VN (CLR se) (VINF taire)) (VINF dire))", "VINF^infinitive"),
    ("markInf", "(VPpart (VN (V lu)))", ""),
    ("markPart", "(VPpart (VN (ADV bien) (VPP lu)) (VPP vu))", "VPP^participle"),
    ("markPart", "(VPinf (VN (V lire)))", ""),
    ("markVN", "(COORD (NP (NC or)) (Sint (VN (V dort))))", "COORD^hasVN Sint^hasVN"),
    ("markCoord", "(COORD (CC et) (NP (DET le) (NC or)))", "COORD^NP"),
    ("markCoord", "(NP (COORD (CC et)) (COORD (CC ou) (ADJ bleu)))", "COORD^A"),
    ("markDe", "(PP (P De) (P+D du) (P d’) (P+D des) (P à) (DET des))", "P^de P+D^de P^de P+D^de"),
    ("markP", "(NP (P en) (PP (P+D au) (PP (P à) (NC or))))", "P+D^nominal"),
    (
        "splitPUNC",
        "(SENT (PONCT .) (PONCT ?) (PUNC ,) (PONCT :) (PONCT ;) (PONCT -) (NC .))",
        "PONCT^stop PONCT^question PUNC^comma PONCT^colon PONCT^colon",
    ),
    *[
        ("MWADV1", f"({c} (MWADV (P à) (N part)))", "MWADV^clausal")
        for c in ("SENT", "Sint", "Srel", "Ssub")
    ],
    ("MWADV1", "(NP (MWADV (P à) (N part)))", ""),
    ("MWADV2", "(MWADV (P à) (NC part))", "MWADV^PN"),
    ("MWADV2", "(MWADV (P à) (DET la) (NC fois))", "MWADV^PN"),
    ("MWADV2", "(NP (MWADV (P en) (ADJ vain)) (MWP (P à) (NC part)))", ""),
    ("MWN1", "(NP (MWN (NC eau) (ADJ douce)) (MWN (ADJ bon) (NC sens)))", "MWN^NA"),
    ("MWN2", "(NP (MWN (NC eau) (P de) (NPP Seltz)) (MWN (NC eau) (ADJ douce)))", "MWN^NPN"),
]


@pytest.mark.parametrize(("split", "text", "expected"), SPLIT_CASES)
def test_french_splits(split, text, expected):
    transform = Transform([SPLITS[split]], collapse_chains=False)
    binary = transform.apply([parse_tree(f"(ROOT {text})")])
    symbols = [binary.symbols[index] for index in binary.symbol]
    assert [str(s) for s in symbols if s.marks and s.kind != "partial"] == expected.split()


def test_every_french_split_has_a_case():
    assert {split for split, _, expected in SPLIT_CASES if expected} == set(SPLITS)
