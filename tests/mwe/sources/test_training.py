import pytest

from tsg.lang.french.profile import FRENCH
from tsg.mwe.candidates import Batch, Origin
from tsg.mwe.facts import Says
from tsg.mwe.sources.source import Lesson
from tsg.mwe.sources.training import KnownExpressions


@pytest.fixture(scope="module")
def known(example):
    examples = [
        example("mettre/VINF en/P examen/NC", (0, 1, 2)),
        example("lors/ADV du/P+D bal/NC", (0, 1), label="MWP"),
        example("prend/V une/DET décision/NC", (0, 2)),
        example("se/CLR souvient/V", (0, 1)),
        example("à/P côté/NC", (0, 1), label="MWADV"),
        example("de/P plus/ADV", (0, 1), label="MWADV"),
        example("de/P plus/ADV grands/ADJ"),
        example("de/P plus/ADV petits/ADJ"),
        example("chat/NC noir/ADJ"),
    ]
    return KnownExpressions().learn(Lesson(examples, FRENCH.tables))


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("mises/VPP en/P examen/NC", [(0, 1, 2)]),
        ("mises/NC en/P examen/NC", [(0, 1, 2)]),
        ("met/V souvent/ADV en/P examen/NC", [(0, 2, 3)]),
        ("met/V a/X b/X c/X d/X e/X en/P examen/NC", []),
        ("lors/ADV d'/P un/DET bal/NC", [(0, 1)]),
        ("lors/ADV des/P+D bals/NC", [(0, 1)]),
        ("décisions/NC déjà/ADV prises/VPP", [(0, 2)]),
        ("vous/CLS vous/CLR souvenez/V", [(1, 2)]),
        ("A/P côté/NC", [(0, 1)]),
        ("à/P côte/NC", []),
        ("au/P+D côté/NC", []),
        ("de/P bien/ADV plus/ADV", []),
    ],
)
def test_matches(known, analyse, text, tokens):
    assert sorted(known.compile().matches(analyse(text).parse)) == tokens


def test_counts_uses_as_an_mwe_and_otherwise(known):
    seen = {entry.lemmas: entry.attested for entry in known.entries}
    assert seen["de", "plus"] == ((1, 2), (0, 0))
    assert seen["prendre", "décision"] == ((0, 0), (1, 0))


@pytest.mark.parametrize(("text", "times"), [("chats/NC noirs/ADJ", 1), ("chat/NC gris/ADJ", 0)])
def test_says_whether_a_new_candidate_s_words_have_met(known, analyse, text, times):
    batch = Batch([analyse(text)])
    candidate = batch.candidates[0].propose((0, 1), Origin.COMPOUND)
    known.describe_all(batch)
    assert (Says.WORDS_MET, candidate.kind, True, times) in candidate.facts
