import pytest

import tsg
from tsg.lang.french.dela import read_dela
from tsg.lang.french.profile import FRENCH
from tsg.lang.language import Entry
from tsg.words.dictionary import Dictionary
from tsg.words.signatures import signature


@pytest.fixture(scope="module")
def vocabulary():
    return tsg.load().analyser.vocabulary


@pytest.mark.parametrize(
    ("word", "tag", "lemma"),
    [
        ("mises", "VPP", "mettre"),
        ("mises", "NC", "mise"),
        ("sommes", "V", "être"),
        ("convient", "V", "convenir"),
        ("cours", "NC", "cours"),
        ("parties", "NC", "partie"),
        ("Etats", "NC", "état"),
        ("L'", "DET", "le"),
        ("vous", "CLR", "se"),
        ("vous", "CLS", "vous"),
        ("Zorglubs", "NC", "zorglubs"),
    ],
)
def test_lemmas(vocabulary, word, tag, lemma):
    assert vocabulary.lemmas(vocabulary.words([word]), [tag]) == [lemma]


def test_a_compiled_dictionary_gives_back_its_entries():
    entries = [("cœurs", "cœur", "N"), ("vais", "aller", "V"), ("Paris", "Paris", "N")]
    dictionary = Dictionary.compile(Entry(*entry, (), "") for entry in entries)
    found = [
        (reading.lemma(word), reading.category)
        for word in ("coeurs", "vais", "paris", "absent")
        for reading in dictionary.readings_of(dictionary.word_class(word))
    ]
    assert found == [("coeur", "N"), ("aller", "V"), ("paris", "N!")]


@pytest.mark.parametrize(
    ("word", "traits"),
    [
        ("lentement", "adverb"),
        ("urgent", "adjective"),
        ("Nations", "capital noun plural"),
        ("ONU", "capitals capital"),
        ("3,5", "number digit punctuation"),
    ],
)
def test_signatures(word, traits):
    assert signature(word, FRENCH.tables) == f" rare {traits}"


def test_the_dictionary_that_training_borrows_is_what_compiling_gives():
    shipped, compiled = tsg.Model.read().dictionary, Dictionary.compile(read_dela(compounds=False))
    assert (shipped.readings, shipped.classes) == (compiled.readings, compiled.classes)
    assert shipped.words.tobytes() == compiled.words.tobytes()
