import pytest

import tsg
from tsg.formats.brackets import parse_tree
from tsg.lang.keys import sentence_keys
from tsg.mwe.analysis import View
from tsg.mwe.candidates import Example, Labels


@pytest.fixture(scope="session")
def vocabulary():
    return tsg.load().analyser.vocabulary


@pytest.fixture(scope="session")
def view(vocabulary):
    """The view of a tree in brackets, or of `word/TAG` tokens with no tree."""

    def view_of(text):
        if not text.startswith("("):
            words, tags = zip(*[token.split("/") for token in text.split()], strict=True)
            return View.of(vocabulary, sentence_keys(words), tags, [])
        tree = parse_tree(text)
        brackets = [(start, end, node.label) for node, start, end in tree.spans()]
        return View.of(vocabulary, sentence_keys(tree.words()), tree.tags(), brackets)

    return view_of


@pytest.fixture(scope="session")
def example(view):
    def example_of(text, *mentions, label="MWV"):
        return Example(view(text), dict.fromkeys(mentions, Labels(label, label)))

    return example_of
