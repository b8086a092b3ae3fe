"""The sources `neighbours` and `meaning`, which tell a literal use from an idiom."""

import numpy as np
import pytest

from tsg.mwe.facts import Build, Says
from tsg.mwe.finder import gather_evidence
from tsg.mwe.sources.lists import Lists
from tsg.mwe.sources.meaning import Meaning
from tsg.mwe.sources.neighbours import Neighbours
from tsg.words.vectors import WordVectors

LITERAL = "(SENT (VN (CLS il) (V claque)) (NP (DET la) (NC porte) (PP (P+D du) (NP (NC frigo)))))"


@pytest.fixture
def found(word_list, analyse):
    def only_candidate(source, entry, sentence):
        (candidate,) = gather_evidence([Lists(own=(word_list(entry),)), source], analyse(sentence))
        return candidate

    return only_candidate


def test_neighbours_name_the_words_beside_an_expression_and_its_dependents(found):
    facts = found(Neighbours(), ("claquer la porte", "verb"), LITERAL).facts
    assert (Says.LEMMA_BEFORE, "claquer", "il") in facts
    assert (Says.CLASS_AFTER, Build.VERB_WITH_NOUN, "noun", "de") in facts
    assert (Says.OUTER_DEPENDENT, Build.VERB_WITH_NOUN, "noun", "PP", False) in facts
    assert (Says.OUTER_HEAD, "claquer", "") in facts


def test_meaning_measures_the_nouns_nearby_and_their_likeness(found):
    table = np.array([[2.0, 0.0], [3.0, 4.0], [0.0, 1.0]])
    meaning = Meaning(WordVectors.compile({"cheval": 0, "selle": 1, "monte": 2}, table))
    sentence = "il/CLS monte/V à/P cheval/NC sans/P selle/NC"
    measures = found(meaning, ("à cheval", "adverb"), sentence).measures
    build = Build.OTHER_WITH_NOUN
    assert measures == pytest.approx(
        {
            (Says.TOPIC, build, 0): 0.3,
            (Says.TOPIC, build, 1): 0.4,
            (Says.COHESION, build): 0.6,
            (Says.MEANING_BEFORE, build, 1): 0.5,
        }
    )


def test_meaning_is_silent_about_a_compound_noun(found):
    meaning = Meaning(WordVectors.compile({"selle": 0}, np.array([[1.0]])))
    assert not found(meaning, ("fer à cheval", "noun"), "selle/NC fer/NC à/P cheval/NC").measures
