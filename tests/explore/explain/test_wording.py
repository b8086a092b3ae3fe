"""A fact's wording is for people alone: every fact has one, and no parse depends on it."""

import json
from pathlib import Path

import pytest

import tsg
from tsg.explore.explain import wording
from tsg.formats.text import sentence_of_tokens
from tsg.mwe.candidates import Kind, Origin
from tsg.mwe.facts import Aspect, Says

EVERY_SOURCE = Path(__file__).parents[2] / "pipeline/model/stored/french-1.tsg"


@pytest.fixture(scope="module")
def lines():
    """Sentences about which that model states every kind of fact that it has."""
    records = EVERY_SOURCE.with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(record)["text"] for record in records]


def test_every_template_has_one_phrase():
    worded = [template for phrases in wording.PHRASES.values() for template in phrases]
    assert sorted(worded) == sorted(Says)


def test_every_origin_has_words_of_its_own():
    assert len({wording.describe_kind(Kind(origin, False)) for origin in Origin}) == len(Origin)


@pytest.mark.parametrize(
    ("aspect", "value", "words"),
    [
        (Aspect.FOLLOWER, "", "it comes before no word"),
        (Aspect.PREDECESSOR, "adverb", "it comes after an adverb"),
        (Aspect.COMPLEMENT, "de noun", "“de” and a noun follow it"),
        (Aspect.SUBJECT, "", "its verb has no other clitic"),
    ],
)
def test_a_setting_is_a_sentence(aspect, value, words):
    assert wording.describe((Says.SORT_AND_ASPECT, "MWP", aspect, value)) == ("usage", words)


@pytest.mark.parametrize("model", [EVERY_SOURCE, None], ids=["stored", "shipped"])
def test_each_phrase_fits_the_values_of_its_facts(model, lines):
    analysed = tsg.load(model).analyse([sentence_of_tokens(line.split()) for line in lines])
    candidates = [c for _, pieces in analysed for piece in pieces for c in piece.candidates]
    facts = {fact for candidate in candidates for fact in (*candidate.facts, *candidate.measures)}
    assert len({template for template, *_ in facts}) > 40
    for fact in facts:
        _, words = wording.describe(fact)
        assert words
        assert not set(words) & set("{}()<>"), "a value is shown as Python writes it"


def test_rewording_every_fact_changes_the_explanation_and_no_parse(monkeypatch, lines):
    def explained():
        explanations = tsg.explain(tsg.load(EVERY_SOURCE), "\n".join(lines), input="tokens")
        verdicts = [verdict for each in explanations for verdict in each.verdicts]
        shown = {words for v in verdicts for testimony in v.evidence for words in testimony.facts}
        return [each.sentence for each in explanations], [v.expression for v in verdicts], shown

    parses, expressions, shown = explained()
    reworded = {
        template: (source, f"in other words, {phrase}")
        for template, (source, phrase) in wording._SOURCE_AND_PHRASE.items()
    }
    monkeypatch.setattr(wording, "_SOURCE_AND_PHRASE", reworded)
    assert shown
    assert explained() == (parses, expressions, {f"in other words, {words}" for words in shown})
