"""The source `lists`, and the two that judge its matches in their sentence."""

import pytest

from tsg.errors import DataError
from tsg.lang.french.tables import TABLES
from tsg.lang.headwords import Grade, Trait
from tsg.mwe.facts import Aspect, Overlap, Says
from tsg.mwe.finder import gather_evidence
from tsg.mwe.sources.lists import Lists
from tsg.mwe.sources.rivals import Rivals
from tsg.mwe.sources.source import Lesson
from tsg.mwe.sources.usage import Usage


def stated(candidate, template):
    return [tuple(values) for name, *values in candidate.facts if name == template]


def test_it_says_which_lists_agree(word_list, analyse):
    lists = word_list("fer à cheval", name="a"), word_list("fer à cheval", "à cheval", name="b")
    found = gather_evidence([Lists(own=lists)], analyse("un/DET fer/NC à/P cheval/NC"))
    assert {each.citation: each.knowers for each in found} == {
        "fer à cheval": ("a", "b"),
        "à cheval": ("b",),
    }


def test_names_and_mere_phrases_are_not_proposed(word_list, analyse):
    entries = word_list(("Grand Lac", "name"), ("lac bleu", "noun", Trait.NONE, Grade.HARDLY_EVER))
    assert not gather_evidence([Lists(own=(entries,))], analyse("Grand/ADJ Lac/NC bleu/ADJ"))


@pytest.mark.parametrize("length", [2, 3])
def test_the_treebank_decides_whether_a_final_preposition_belongs(
    word_list, analyse, example, length
):
    lesson = Lesson([example("au/P+D sein/NC de/P Paris/NPP", tuple(range(length)))], TABLES)
    lists = Lists(own=(word_list("en dépit de"),)).learn(lesson)
    (found,) = gather_evidence([lists], analyse("en/P dépit/NC de/P tout/PRO"))
    assert found.tokens == tuple(range(length))


def test_a_model_cannot_name_a_file_outside_the_package():
    with pytest.raises(DataError, match="which tsg does not have"):
        Lists(("../french",))


def test_a_candidate_knows_its_rivals(word_list, analyse):
    entries = word_list(("fer à cheval", "noun", Trait.NONE, Grade.NEARLY_ALWAYS), "à cheval")
    outer, inner = gather_evidence(
        [Lists(own=(entries,)), Rivals()], analyse("fer/NC à/P cheval/NC")
    )
    assert stated(inner, Says.RIVAL_AND_STRENGTH) == [(Overlap.INSIDE, 3, 1)]
    assert stated(outer, Says.RIVAL_AND_STRENGTH) == [(Overlap.AROUND, 1, 3)]


def test_usage_counts_like_settings_and_a_verb_s_own_preposition(word_list, analyse, example):
    usual = example("il/CLS dort/V à/P côté/NC de/P la/DET gare/NC", (2, 3))
    governing = example("il/CLS pense/V à/P elle/PRO")
    usage = Usage().learn(Lesson([usual, usual, *[governing] * 5], TABLES))
    sources = [Lists(own=(word_list("à côté de"),)), usage]

    def evidence(sentence):
        (found,) = gather_evidence(sources, analyse(sentence))
        alike = {aspect: count for aspect, count, _ in stated(found, Says.USES_ALIKE)}
        return alike[Aspect.COMPLEMENT], stated(found, Says.GOVERNOR)[0][-1]

    assert evidence("il/CLS dort/V à/P côté/NC du/P+D parc/NC") == (2, 0)
    assert evidence("il/CLS pense/V à/P côté/NC de/P bœuf/NC") == (0, 4)


def test_usage_keeps_a_reflexive_verb_s_prepositions_apart(word_list, analyse, example):
    usage = Usage().learn(Lesson([example("il/CLS s'/CLR attend/V à/P tout/PRO")] * 3, TABLES))
    sources = [Lists(own=(word_list("à cheval"),)), usage]

    def shares(sentence):
        (found,) = gather_evidence(sources, analyse(sentence))
        return {f[2]: share for f, share in found.measures.items() if f[0] == Says.GOVERNOR_SHARE}

    assert shares("il/CLS attend/V à/P cheval/NC") == {False: 0}
    assert shares("il/CLS s'/CLR attend/V à/P cheval/NC") == {False: 0.5}
    assert shares("il/CLS s'/CLR attend/V à/P cheval/NC ,/PONCT à/P tout/PRO") == {True: 0.5}


@pytest.mark.parametrize(
    "entries", [[("à gauche de", "preposition")], ["à gauche", ("être à gauche de", "light verb")]]
)
def test_a_phrase_is_cited_with_its_final_word_only_where_it_has_it(word_list, analyse, entries):
    def cited(sentence):
        (found,) = gather_evidence([Lists(own=(word_list(*entries),))], analyse(sentence))
        return found.citation

    assert cited("à/P gauche/NC du/P+D lit/NC") == "à gauche de"
    assert cited("à/P gauche/NC ,/PONCT") == "à gauche"
