import pickle
from itertools import islice, repeat

import pytest

from tsg.formats.text import read_running_text
from tsg.lang.french.tokens import RULES
from tsg.lang.keys import sentence_keys
from tsg.lang.tokenise import Tokeniser

FRENCH = Tokeniser(RULES, {"parle", "toutes", "tous", "vice-", "c'est-à-dire", "mots", "clés"})
BREAKS = ["-\n", "‐\n", "‑\n", "-\r\n", "- \n\t  ", "-\n> "]


def keys(text):
    (sentence,) = read_running_text(text.split("\n"), "in", FRENCH)
    # The keys must reach a worker process too.
    return sentence_keys(pickle.loads(pickle.dumps(sentence)).tokens)


@pytest.mark.parametrize("line_break", [*BREAKS, "\xad\n", "¬\n"])
@pytest.mark.parametrize(
    "word", ["gé|né|ral", "GÉ|NÉRAL", "l'in|for|mation", "par|le", "tou|tes", "répon|dit-il"]
)
def test_a_broken_word_is_mended(word, line_break):
    assert keys(word.replace("|", line_break)) == keys(word.replace("|", ""))


@pytest.mark.parametrize("line_break", BREAKS)
@pytest.mark.parametrize(
    "word",
    [
        *["c'est|à|dire", "peut|être", "arc|en|ciel", "mots|clés", "vice|président", "celui|ci"],
        *["dit|il", "a|t|elle", "donne|le", "Jean|Pierre", "2006|2007", "COVID|19"],
    ],
)
def test_a_real_hyphen_stays(word, line_break):
    assert keys(word.replace("|", line_break)) == keys(word.replace("|", "-"))


@pytest.mark.parametrize("text", ["pré-\net post-natal", "un -\ndeux", "un-\n(deux)", "fin-"])
def test_other_hyphens_join_nothing(text):
    assert keys(text) == keys(text.replace("\n", " "))


def test_endless_broken_lines_stream():
    assert len(list(islice(read_running_text(repeat("te. Il comp-"), "in", FRENCH), 3))) == 3
