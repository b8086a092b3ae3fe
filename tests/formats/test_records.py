import json
from dataclasses import asdict

import pytest

from tsg.formats.brackets import parse_tree
from tsg.formats.records import as_jsonl, as_text, as_tree
from tsg.formats.text import sentence_of_tokens
from tsg.trees.sentence import Expression, ParsedSentence, unbroken_spans
from tsg.trees.tree import ROOT, Tree


def parsed(tokens, status="ok", **mwes):
    sentence = sentence_of_tokens(tokens)

    def expression(label, indices):
        at = sentence.offsets
        offsets = tuple((at[start][0], at[end - 1][1]) for start, end in unbroken_spans(indices))
        text = " ".join(tokens[index] for index in indices)
        return Expression(label, text, text.lower(), indices, offsets, 2 / 3)

    return ParsedSentence(
        **asdict(sentence),
        tags=("T",) * len(tokens),
        lemmas=sentence.tokens,
        tree=Tree(ROOT, tuple(Tree("T", word=token) for token in tokens)),
        status=status,
        mwes=tuple(expression(*item) for item in mwes.items()),
    )


@pytest.mark.parametrize(
    ("mwes", "line"),
    [
        ({}, "a b c d"),
        ({"X": (0, 1), "Y": (3,)}, "[X a b] c [Y d]"),
        ({"X": (0, 1), "Y": (0, 1, 2)}, "[Y [X a b] c] d"),
        ({"X": (0, 1), "Y": (0, 1)}, "[X [Y a b]] c d"),
        ({"X": (0, 3), "Y": (1, 2)}, "[X#1 a] [Y b c] [X#1 d]"),
        ({"X": (0, 2), "Y": (1, 3)}, "[X#1 a] [Y#2 b] [X#1 c] [Y#2 d]"),
        ({"X": (0, 1), "Y": (1, 2, 3)}, "[X a [Y#1 b]] [Y#1 c d]"),
    ],
)
def test_text_marks_expressions(mwes, line):
    assert as_text(parsed(list("abcd"), **mwes)) == line + "\n"


def test_text_is_one_harmless_line():
    sentence = parsed(["a\n\tb\u2028c\xa0!", "\x1b[2J\x9b\u202e"], "partial")
    assert as_text(sentence) == "a b c\xa0! \\x1b[2J\\x9b\\u202e  (partial)\n"


def test_the_empty_sentence():
    sentence = parsed([], "empty")
    assert (as_text(sentence), as_tree(sentence)) == ("\n", "(ROOT )\n")
    assert json.loads(as_jsonl(sentence))["status"] == "empty"


def test_parentheses_in_trees():
    line = as_tree(parsed(["élu(e)s", "(", "-LRB-"]))
    assert line == "(ROOT (T élu-LRB-e-RRB-s) (T -LRB-) (T -LRB-))\n"


@pytest.mark.parametrize("space", [chr(code) for code in range(0x3001) if chr(code).isspace()])
def test_white_space_breaks_no_record_or_leaf(space):
    sentence = parsed([f"a{space}b", space])
    assert [len(write(sentence).splitlines()) for write in (as_text, as_tree, as_jsonl)] == [1] * 3
    assert [len(word) for word in parse_tree(as_tree(sentence)).words()] == [3, 1]
    assert json.loads(as_jsonl(sentence))["text"] == sentence.text


def test_jsonl():
    line = as_jsonl(parsed(["A", "déjà", "lieu"], MWV=(0, 2)))
    assert "déjà" in line
    assert json.loads(line) == {
        "source": "<tokens>",
        "id": "1",
        "start": 0,
        "text": "A déjà lieu",
        "tokens": ["A", "déjà", "lieu"],
        "tags": ["T", "T", "T"],
        "tree": "(ROOT (T A) (T déjà) (T lieu))",
        "status": "ok",
        "mwes": [
            {
                "label": "MWV",
                "text": "A lieu",
                "lemma": "a lieu",
                "tokens": [0, 2],
                "offsets": [[0, 1], [7, 11]],
                "probability": 0.6667,
            }
        ],
    }
