import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tsg.errors import DataError
from tsg.formats.brackets import MAX_DEPTH, parse_brackets, parse_tree
from tsg.trees.tree import Tree

labels = st.sampled_from(["NP", "P+D", "PRP$", "-LRB-", "#", "@X", "NP-SUJ"])
words = st.text("aé_#*[](),\N{NO-BREAK SPACE}", min_size=1, max_size=4)
fragments = st.recursive(
    st.builds(Tree, labels, st.just(()), st.none() | words),
    lambda nodes: st.builds(Tree, labels, st.lists(nodes, min_size=1, max_size=3).map(tuple)),
)


def chain(depth):
    return "(X " * depth + "x" + ")" * depth


@given(fragments)
def test_written_fragments_read_back(fragment):
    assert parse_tree(str(fragment)) == fragment


@given(st.lists(fragments, max_size=3), st.sampled_from(["\n  ", "\t", " \r\n "]))
def test_layout_does_not_matter(trees, space):
    trees = [tree for tree in trees if not any(map(str.isspace, tree.words()))]
    text = "".join(map(str, trees)).replace(" ", space)
    assert list(parse_brackets(text.split("\n"))) == trees


@given(st.text("()() \nAb#", max_size=30))
def test_any_text_is_refused_or_reads_back(text):
    try:
        trees = list(parse_brackets(text.split("\n")))
    except DataError as error:
        assert str(error).startswith("<text>, line ")  # noqa: PT017
    else:
        assert [parse_tree(str(tree)) for tree in trees] == trees


def test_frontier():
    expected = Tree("NP", (Tree("DET", word="le"), Tree("NC")))
    assert parse_tree("(NP (DET le) (NC ))") == parse_tree("(NP(DET le)(NC))") == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(A a)\n(B b))", "line 2: a '\\)' closes nothing"),
        ("(A a)\nword (B b)", "line 2: 'word' is outside"),
        ("(A a)\n\n(B\n (C c)", "line 3: this tree lacks a '\\)'"),
        ("(N pomme de terre)", "'terre' needs a tag"),
        ("(NP le (N chat))", "'le' needs a tag"),
        ("(A a) (B b)", "found 2"),
        ("", "found 0"),
        (chain(MAX_DEPTH + 1), "levels deep"),
        pytest.param("(" * 1_000_000, "levels deep", id="a million"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(DataError, match=message):
        parse_tree(text)


def test_deepest_tree_is_safe_to_use():
    tree, twin = parse_tree(chain(MAX_DEPTH)), parse_tree(chain(MAX_DEPTH))
    assert tree == twin == pickle.loads(pickle.dumps(tree)) == copy.deepcopy(tree)
    assert hash(tree) == hash(twin)
    assert str(tree) == chain(MAX_DEPTH)
    assert len(tree.spans()) == MAX_DEPTH - 1


def test_a_deeper_tree_raises_an_error_and_does_not_crash():
    tree = parse_tree(chain(200_000), any_depth=True)
    assert tree.words() == ["x"]
    for walk in (str, Tree.spans):
        with pytest.raises(RecursionError):
            walk(tree)
    with pytest.raises(TypeError):
        Tree("S", (None,)).leaves()
