"""The shipped model tells the noun "rendez-vous" from the verb and its clitic."""

import pytest

import tsg


@pytest.fixture(scope="module")
def parser():
    return tsg.load()


@pytest.mark.parametrize("kind", ["text", "lines"])
@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("Rendez-vous compte !", "se rendre compte"),
        ("RENDEZ‑VOUS COMPTE !", "se rendre compte"),
        ("Mais **rendez**-vous donc compte.", "se rendre compte"),
        ("Vous rendez-vous compte que ce rendez-vous est long ?", "se rendre compte"),
        ("Me rendez-vous service ?", "rendre service"),
    ],
)
def test_the_verb_of_an_expression_is_cut_from_its_clitic(parser, kind, text, lemma):
    (sentence,) = parser.parse(text, input=kind)
    assert lemma in [mwe.lemma for mwe in sentence.mwes]
    assert sentence.tokens == tuple(text[start:end] for start, end in sentence.offsets)


@pytest.mark.parametrize(
    "text",
    [
        "Rendez-vous à la gare.",
        "Rendez-vous sur place !",
        "Le rendez-vous compte beaucoup.",
        "Vous avez rendez-vous demain.",
        "Il prend rendez-vous à l'évidence.",
    ],
)
def test_the_noun_stays_whole(parser, text):
    assert "rendez-vous" in map(str.lower, parser.parse(text)[0].tokens)


def test_given_tokens_stay_as_they_are(parser):
    assert len(parser.parse("Rendez-vous compte !", input="tokens")[0].tokens) == 3
