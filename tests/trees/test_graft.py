import pytest
from hypothesis import given
from hypothesis import strategies as st

from tsg.formats.brackets import parse_tree
from tsg.lang.neutral import NEUTRAL
from tsg.trees.graft import Obstacle, graft
from tsg.trees.sentence import Mention, bracketed_mentions
from tsg.trees.tree import ROOT, Tree

TREE = parse_tree("(ROOT (S (V a) (PP (P b) (NP (N c) (A d))) (X e)))")

nodes = st.recursive(
    st.builds(Tree, st.just("T"), word=st.sampled_from("abc")),
    lambda inner: st.builds(Tree, st.just("P"), st.lists(inner, min_size=1, max_size=3).map(tuple)),
)


@pytest.mark.parametrize(
    ("tokens", "expected"),
    [
        ((2, 3), "(V a) (PP (P b) (NP (MW (N c) (A d)))) (X e)"),
        ((1, 2), "(V a) (PP (MW (P b) (N c)) (A d)) (X e)"),
        ((0, 1), "(MW (V a) (P b)) (NP (N c) (A d)) (X e)"),
        ((3, 4), "(V a) (PP (P b) (NP (N c) (MW (A d) (X e))))"),
        ((1, 2, 3), "(V a) (MW (P b) (N c) (A d)) (X e)"),
    ],
)
def test_reshaping(tokens, expected):
    tree, skipped = graft(TREE, [Mention("MW", tokens)], redundant={("PP", "MW")})
    assert (str(tree), skipped) == (f"(ROOT (S {expected}))", [])


@pytest.mark.parametrize(
    ("winner", "loser", "obstacle"),
    [
        ((1, 2, 3), (0, 1), Obstacle.OVERLAP),
        ((0, 1), (1, 2), Obstacle.OVERLAP),
        ((0, 1), (0, 1), Obstacle.PRESENT),
        ((0, 1), (1, 2, 4), Obstacle.GAP),
        ((0, 1), (3,), Obstacle.ONE_WORD),
    ],
)
def test_obstacles(winner, loser, obstacle):
    tree, skipped = graft(TREE, [Mention("MW", loser), Mention("MW", winner)])
    assert bracketed_mentions(tree) == [("MW", winner)]
    assert skipped == [(("MW", loser), obstacle)]


def test_existing_brackets_stay():
    tree, _ = graft(TREE, [Mention("MWN", (2, 3))])
    longer = Mention("MWP", (1, 2, 3))
    assert graft(tree, [longer]) == (tree, [(longer, Obstacle.OVERLAP)])


@given(st.lists(nodes, min_size=1, max_size=4), st.data())
def test_leaves_are_kept_and_every_mention_is_accounted_for(children, data):
    tree = Tree(ROOT, tuple(children))
    size = len(tree.leaves())
    spans = data.draw(st.lists(st.tuples(st.integers(0, size - 1), st.integers(1, 4)), max_size=5))
    mentions = [Mention("MW", tuple(range(size)[start : start + n])) for start, n in spans]
    grafted, skipped = graft(tree, mentions)
    assert grafted.leaves() == tree.leaves()
    assert sorted(bracketed_mentions(grafted) + [m for m, _ in skipped]) == sorted(mentions)
    assert all(c.word for node in grafted.nodes() if node.label == "MW" for c in node.children)


def test_linked_brackets_stay_linked():
    linked = "(MWP-LINK1 (P à) (N cause)) (ADV surtout) (MWP-LINK1 (P de))"
    tree, _ = graft(parse_tree(f"(PP {linked} (N Jean) (N Roux))"), [Mention("MWN", (4, 5))])
    assert str(tree) == f"(PP {linked} (MWN (N Jean) (N Roux)))"


def test_any_language_takes_linked_brackets_for_one_mwe():
    tree = parse_tree("(VP (MWV-LINK1 (V give)) (N it) (MWV-LINK1 (P up)))")
    assert NEUTRAL.mentions(tree) == [Mention("MWV", (0, 2))]
