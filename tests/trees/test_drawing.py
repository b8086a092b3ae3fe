from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tsg.formats.brackets import parse_tree
from tsg.trees.drawing import as_rule, as_svg, draw
from tsg.trees.tree import Tree

FAMILY = parse_tree("(MWN (N coup) (P de) (N ))")

names = st.text("abcé", min_size=1, max_size=9)
trees = st.recursive(
    st.builds(Tree, names, st.just(()), names | st.none()),
    lambda inner: st.builds(Tree, names, st.lists(inner, min_size=1, max_size=4).map(tuple)),
)


@pytest.mark.parametrize(
    ("tree", "rule"),
    [
        (FAMILY, "MWN → coup de N"),
        (parse_tree("(PP (P de) (NP (D la) (@NP )))"), "PP → de [NP la …NP]"),
        (parse_tree("(@NP (N UE) (PONCT ]))"), '…NP → "UE" "]"'),
        (Tree("N", word=" rare capital"), "N → <rare capital>"),
        (Tree("N", word="a\x1b[2Jb"), "N → a\\x1b[2Jb"),
    ],
)
def test_rules(tree, rule):
    assert as_rule(tree) == rule


def test_a_rule_with_its_tags():
    assert as_rule(FAMILY, tags=True) == "MWN → coup/N de/P N"


def test_drawing_marks_the_frontier():
    assert draw(Tree("NP", (Tree("D", word="un"), FAMILY))).split("\n") == [
        "    NP",
        "┌───┴────┐",
        "│       MWN",
        "│    ┌───┴┬───┐",
        "D    N    P   N↓",
        "un  coup  de",
    ]


def test_a_wide_tree_is_drawn_sideways():
    assert draw(FAMILY, width=8) == "MWN\n├─ N coup\n├─ P de\n└─ N↓"


@given(trees)
def test_texts_never_collide(tree):
    drawing = draw(tree, width=10**6).replace("↓", "")
    texts = [text for text in drawing.split() if text.isalpha()]
    assert sorted(texts) == sorted([node.label for node in tree.nodes()] + tree.words())


def test_svg_keeps_words_as_text():
    tree = Tree("NP", (Tree("N", word="<script>&"), Tree("A")))
    texts = [node.text for node in ElementTree.fromstring(as_svg(tree)) if node.text]
    assert texts == ["NP", "N", "<script>&", "A↓"]
    assert as_svg(tree) in tree._repr_html_()


def test_nltk_tree():
    converted = FAMILY.to_nltk()
    assert converted == type(converted).fromstring("(MWN (N coup) (P de) (N ))")
