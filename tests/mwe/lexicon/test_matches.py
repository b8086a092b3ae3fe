"""From a headword to its matches: reading a pattern, finding it, and fitting it to a parse."""

from dataclasses import replace

import numpy as np
import pytest

from tsg._mwe import Attachment, Change
from tsg.errors import DataError
from tsg.lang.headwords import Grade, Trait
from tsg.mwe.facts import Says
from tsg.mwe.finder import gather_evidence
from tsg.mwe.sources.lists import Lists

PROMISE = "(NP (DET la) (NC promesse) (Srel (NP (PROREL que)) (VN (CLS tu) (V as) (VPP faite))))"


@pytest.fixture
def found(word_list, analyse):
    """The words of each match of one entry in a sentence, with how they differ from the entry."""

    def matches_of(entry, sentence):
        analysis = analyse(sentence)
        return [
            (
                " ".join(analysis.words[token].key for token in candidate.tokens),
                sum(fact[-1] for fact in candidate.facts if fact[0] == Says.CHANGE),
            )
            for candidate in gather_evidence([Lists(own=(word_list(entry),))], analysis)
        ]

    return matches_of


@pytest.mark.parametrize(
    ("entry", "sentence", "words", "changes"),
    [
        ("casser sa pipe", "ils/CLS cassent/V leur/DET pipe/NC", "cassent leur pipe", 0),
        ("casser sa pipe", "il/CLS casse/V vite/ADV sa/DET pipe/NC", "casse sa pipe", 0),
        ("casser sa pipe", "casse/VIMP une/DET pipe/NC", "casse pipe", Change.POSSESSIVE_MISSING),
        ("lever le pied", "lève/VIMP un/DET pied/NC", "lève pied", Change.OTHER_DETERMINER),
        ("tenir tête", "il/CLS tient/V la/DET tête/NC", "tient tête", Change.DETERMINER_ADDED),
        ("lever le pied", "lève/VIMP le/DET bon/ADJ pied/NC", "lève le pied", Change.MODIFIED),
        ("se méfier", "méfiez/VIMP -vous/CLR", "méfiez -vous", 0),
        ("se méfier", "(VN (CLS tu) (CLO t') (V es) (VPP méfié))", "t' méfié", 0),
        ("s'en faire", "tu/CLS t'/CLO en/CLO fais/V", "t' en fais", 0),
        ("il y a", "y/CLO avait/V -il/CLS", "y avait -il", 0),
        (("faire une promesse", "light verb"), PROMISE, "promesse faite", Change.FRONTED),
        (
            ("commettre une faute", "light verb"),
            "il/CLS commet/V des/DET fautes/NC",
            "commet fautes",
            Change.INFLECTED | Change.OTHER_DETERMINER,
        ),
        (
            "mettre qqn au pas",
            "il/CLS met/V les/DET élèves/NC au/P+D pas/NC",
            "met au pas",
            0,
        ),
        (
            "ne pas faire long feu",
            "il/CLS fait/V long/ADJ feu/NC",
            "fait long feu",
            Change.NEGATION_MISSING,
        ),
        (
            ("cheval de trait", "noun"),
            "chevaux/NC de/P trait/NC",
            "chevaux de trait",
            Change.INFLECTED,
        ),
        ("à son gré", "à/P notre/DET gré/NC", "à notre gré", 0),
        ("à l'insu de", "A/P l'/DET insu/NC du/P+D roi/NC", "A l' insu", 0),
        ("à l'insu de", "à/P l'/DET insu/NC", "à l' insu", Change.FINAL_MISSING),
        ("quant à", "quant/ADV aux/P+D autres/PRO", "quant aux", 0),
        ("Croix du Sud", "croix/NC du/P+D sud/NC", "croix du sud", Change.CAPITAL_MISSING),
    ],
)
def test_an_entry_fits(found, entry, sentence, words, changes):
    assert found(entry, sentence) == [(words, changes)]


@pytest.mark.parametrize(
    ("entry", "sentence"),
    [
        ("à tort", "il/CLS a/V tort/NC"),
        ("se voir", "il/CLS me/CLR voit/V"),
        ("se voir", "vous/CLS voyez/V"),
        ("avoir cours", "il/CLS a/V peur/NC au/P+D cours/NC"),
        ("prendre le large", "il/CLS prend/V et/CC regarde/V le/DET large/NC"),
        ("tomber à pic", "il/CLS tombe/V du/P+D pic/NC"),
        (("à la main", "adverb"), "à/P les/DET mains/NC"),
    ],
)
def test_an_entry_does_not_fit(found, entry, sentence):
    assert found(entry, sentence) == []


@pytest.mark.parametrize(
    ("complement", "attachment"),
    [
        ("(NP (NC pied))", Attachment.JOINED),
        ("(NP (NC garde) (NP (NC pied)))", Attachment.NEARLY),
    ],
)
def test_the_parse_tells_how_the_words_hang_together(word_list, analyse, complement, attachment):
    analysis = analyse(f"(SENT (VN (CLS il) (V perd)) {complement})")
    (found,) = gather_evidence([Lists(own=(word_list("perdre pied"),))], analysis)
    assert (Says.ATTACHMENT, attachment) in found.facts


def test_lists_vote_on_the_citation_and_one_grade_serves_all(word_list, analyse):
    lists = [
        word_list(("faire le choix de", "light verb"), name="a"),
        word_list(("faire un choix", "verb", Trait.NONE, Grade.SOMETIMES), name="b"),
        word_list(("faire un choix entre", "verb"), name="c"),
    ]
    analysis = analyse("il/CLS fait/V ce/DET choix/NC")
    (found,) = gather_evidence([Lists(own=tuple(lists))], analysis)
    assert found.citation == "faire un choix"
    assert [fact[2] for fact in found.facts if fact[0] == Says.GRADE_AND_CATEGORY] == [
        Grade.SOMETIMES
    ]


def test_a_damaged_entry_is_an_error(word_list):
    good = word_list("perdre pied")
    bad = replace(good, entries=np.full_like(good.entries, 0xC1))
    with pytest.raises(DataError, match="the list mine is damaged"):
        bad[0]
