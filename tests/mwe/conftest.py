import pytest

import tsg
from tsg.formats.brackets import parse_tree
from tsg.lang.french.tables import TABLES
from tsg.lang.headwords import Headword
from tsg.lang.keys import sentence_keys
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Labels
from tsg.mwe.examples import Example
from tsg.mwe.lexicon.reader import PatternReader
from tsg.mwe.lexicon.word_lists import WordList
from tsg.words.vocabulary import Vocabulary


@pytest.fixture(scope="session")
def vocabulary():
    return Vocabulary(TABLES, tsg.Model.read().dictionary, set())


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
        return Analysis.of(vocabulary, vocabulary.words(sentence_keys(words)), tags, brackets)

    return analyse_of


@pytest.fixture(scope="session")
def example(analyse):
    def example_of(text, *mentions, label="MWV"):
        return Example(analyse(text), dict.fromkeys(mentions, Labels(label, label)))

    return example_of


@pytest.fixture(scope="session")
def word_list(vocabulary):
    """A list of headwords, each a text of unknown category or the fields of a `Headword`."""
    reader = PatternReader(vocabulary, tsg.load().tokeniser)

    def compiled(*entries, name="mine"):
        fields = [(entry, "unknown") if isinstance(entry, str) else entry for entry in entries]
        return WordList.compile(
            name, reader.patterns([Headword(*f) for f in fields]).items(), TABLES
        )

    return compiled
