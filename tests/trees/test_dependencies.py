from hypothesis import given
from hypothesis import strategies as st

from tsg.trees.dependencies import depths, phrase_tree
from tsg.trees.sentence import Mention, bracketed_mentions
from tsg.trees.tree import Tree


def tree_of(heads, *mentions):
    leaves = [Tree("W", word=str(word)) for word in range(len(heads))]
    marked = [Mention("MWE", tokens) for tokens in mentions]
    return phrase_tree(leaves, heads, marked, lambda word, below: f"P{word}" if below else None)


def test_a_dependent_that_is_parted_from_its_head_is_lifted():
    assert str(tree_of([1, 2, -1, 1])) == "(ROOT (P2 (P1 (W 0) (W 1)) (W 2) (W 3)))"


def test_a_bracket_stands_for_its_highest_word():
    assert str(tree_of([-1, 3, 3, 0], (0, 1))) == "(ROOT (P0 (MWE (W 0) (W 1)) (P3 (W 2) (W 3))))"


def test_heads_outside_the_sentence_or_in_a_circle_make_no_tree():
    assert depths([-1, 2]) is depths([-1, 1]) is depths([1, 0]) is None


@given(st.data(), st.permutations(range(8)), st.integers(0, 5))
def test_any_heads_keep_the_words_in_order_and_the_bracket(data, order, start):
    heads = [0] * len(order)
    for rank, word in enumerate(order):
        heads[word] = data.draw(st.sampled_from([-1, *order[:rank]]))
    tokens = (start, start + 1, start + 2)
    tree = tree_of(heads, tokens)
    assert tree.words() == list("01234567")
    assert bracketed_mentions(tree) == [Mention("MWE", tokens)]
