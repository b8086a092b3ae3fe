import pytest

from tsg._mwe import Trie, trie_arrays
from tsg.lang.french.tables import TABLES
from tsg.mwe.analysis import Analysis
from tsg.words.vocabulary import Vocabulary


@pytest.mark.parametrize(
    ("entry", "gaps", "sentence", "found"),
    [
        ("a b", False, "a b x a x b", [(0, 1)]),
        ("a b", True, "a x b b", [(0, 2)]),
        ("a b c", True, "a x x b x x c", [(0, 3, 6)]),
        ("a b c", True, "a x x b x x x c", []),
        ("a", False, "a x a", [(0,), (2,)]),
        ("lors de", False, "lors du bal", [(0, 1)]),
        ("lors de", True, "lors x du bal", []),
        ("lors de quoi", False, "lors du quoi", []),
    ],
)
def test_gaps_are_limited_and_only_a_last_word_joins_an_article(entry, gaps, sentence, found):
    trie = Trie(*trie_arrays([(entry.split(), gaps, 0)]))
    vocabulary = Vocabulary(TABLES, dictionary=None, common=set())
    words = vocabulary.words(sentence.split())
    parse = Analysis.of(vocabulary, words, ["X"] * len(words)).parse
    assert trie.matches(parse) == [(tokens, 0) for tokens in found]
