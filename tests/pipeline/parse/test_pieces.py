from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tsg.lang.french.tables import TABLES
from tsg.pipeline.parse.pieces import MAX_TOKENS, best_cut, cuts
from tsg.words.vocabulary import Vocabulary

words_of = Vocabulary(TABLES, dictionary=None, common=set()).words


@given(st.lists(st.sampled_from("a.,;"), min_size=1, max_size=50), st.integers(1, 60))
def test_pieces_are_short_and_the_work_is_linear(pattern, repeats):
    keys, examined = pattern * repeats, []
    bounds = cuts(words_of(keys), lambda window: examined.append(len(window)) or set())
    assert (bounds[0], bounds[-1]) == (0, len(keys))
    assert all(0 < end - start <= MAX_TOKENS for start, end in pairwise(bounds))
    assert sum(examined) <= 8 * len(keys)


@pytest.mark.parametrize(
    ("keys", "joined", "cut"),
    [
        ("aaaaaaaa", set(), 4),
        ("a.aa,aaa", set(), 2),
        ("a.aa,aaa", {2}, 5),
        ("aa", {1}, 1),
        ("aaaaaaaa", {3}, 5),
    ],
)
def test_a_cut_spares_expressions_and_follows_punctuation(keys, joined, cut):
    assert best_cut(words_of(keys), lambda _: joined, 4) == cut
