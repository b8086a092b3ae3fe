import pytest

import tsg
from tsg.formats.text import read_running_text, read_sentence_lines
from tsg.lang.french.tokens import RULES
from tsg.lang.keys import sentence_keys
from tsg.lang.tokenise import Tokeniser

FRENCH = Tokeniser(RULES)


def keys(read, text):
    return [sentence_keys(sentence.tokens) for sentence in read(text.split("\n"), "in", FRENCH)]


@pytest.mark.parametrize("read", [read_running_text, read_sentence_lines])
@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("**Il part.** L'*eau* __coule__, ~~non~~ ***ici***.", "Il part. L'eau coule, non ici."),
        ("> Voir [cet *avis*](http://a.b/c_(d)) et `ceci`.", "Voir cet avis et ceci."),
        ("Voir [cet avis][1] et [ceci][b].", "Voir cet avis et ceci."),
        ("Il tient¹,² compte⁽³⁾, ici⁴⁻⁶.", "Il tient compte, ici."),
        (r"Un \[mot\], 3 \* 4.", "Un [mot], 3 * 4."),
        ("## Un titre ##", "Un titre"),
        ("_Il vient\nici._ Oui", "Il vient\nici. Oui"),
        ('<a href="i">i</a> <B>C</B>onseil<br/>1<sup>er</sup>', "i Conseil 1er"),
        ("&laquo;&nbsp;&Eacute;t&#233;&nbsp;&raquo; de l&#x27;R&amp;D", "« Été » de l'R&D"),
        ("Un an¹² dort[2][3]. [4] Il† rit<sup>5</sup>.[^a]", "Un an dort. Il rit."),
    ],
)
def test_markup_changes_no_key(read, marked, plain):
    assert keys(read, marked) == keys(read, plain)


@pytest.mark.parametrize(
    "text",
    ["a < b > c", "a<b et c>d", "<script>", "snake_case", "3 * 4", "3*4", "km²", "10³", "&no;"],
)
def test_look_alikes_are_text(text):
    assert "".join(sentence_keys(FRENCH.tokens(text))) == text.replace(" ", "")


@pytest.mark.parametrize(
    "text", ["# un\ndeux", "<h1>un</h1><p>deux</p>", "un\n---\ndeux", "| un | deux |\n|--|--|"]
)
def test_blocks_end_sentences(text):
    assert keys(read_running_text, text) == [["un"], ["deux"]]


def test_a_sentence_keeps_its_own_characters():
    first, second = read_running_text(["<i>Il rit.</i>[1] L&apos;**eau** coule"], "in", FRENCH)
    assert (first.text, first.tokens) == ("<i>Il rit.</i>[1]", ("Il", "rit", "."))
    assert (second.start, second.tokens) == (18, ("L&apos;", "eau", "coule"))


@pytest.fixture(scope="module")
def parser():
    return tsg.load()


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        (
            "Le conseil gé-\nnéral a pris en comp-\nte la demande.",
            "Le conseil général a pris en compte la demande.",
        ),
        (
            "**La séance est levée.** Il a _pris en compte_ cet avis.",
            "La séance est levée. Il a pris en compte cet avis.",
        ),
        ("<i>Il pleut.</i> Je reste aujourd&apos;hui.", "Il pleut. Je reste aujourd'hui."),
        ("Le conseil général³ vote.[1] Le maire part.", "Le conseil général vote. Le maire part."),
        ("Les élu·e·s sont mis·es en examen.", "Les élus sont mis en examen."),
        ("Il a beſoin de repos.", "Il a besoin de repos."),
    ],
)
def test_the_analysis_is_that_of_the_plain_text(parser, written, plain):
    found, expected = (
        [(s.tags, s.lemmas, [(m.lemma, m.tokens) for m in s.mwes]) for s in parser.parse(text)]
        for text in (written, plain)
    )
    assert found == expected
    assert any(mwes for _, _, mwes in expected)
