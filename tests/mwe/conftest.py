import pytest

import tsg
from tsg.formats.brackets import parse_tree
from tsg.lang.keys import sentence_keys
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Labels
from tsg.mwe.examples import Example


@pytest.fixture(scope="session")
def vocabulary():
    return tsg.load().analyser.vocabulary


@pytest.fixture(scope="session")
def analyse(vocabulary):
    """The analysis of a tree in brackets, or of `word/TAG` tokens with no tree."""

    def analyse_of(text):
        if not text.startswith("("):
            words, tags = zip(*[token.split("/") for token in text.split()], strict=True)
            brackets = []
        else:
            tree = parse_tree(text)
            words, tags = tree.words(), tree.tags()
            brackets = [(start, end, node.label) for node, start, end in tree.spans()]
        return Analysis(vocabulary.words(sentence_keys(words))).set_parse(
            vocabulary, tags, brackets
        )

    return analyse_of


@pytest.fixture(scope="session")
def example(analyse):
    def example_of(text, *mentions, label="MWV"):
        return Example(analyse(text), dict.fromkeys(mentions, Labels(label, label)))

    return example_of
