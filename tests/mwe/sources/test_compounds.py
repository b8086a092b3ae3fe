import pytest

from tsg.lang.french.profile import FRENCH
from tsg.lang.language import Entry
from tsg.lang.tokenise import Tokeniser
from tsg.mwe.candidates import Candidates, Origin
from tsg.mwe.sources.compounds import Compounds

FORMS = ("pomme de terre", "au sein de", "coup d'œil", "porte-clés")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("une pomme de terre", {(1, 2, 3): Origin.COMPOUND}),
        ("Pommes de terre", {(0, 1, 2): Origin.COMPOUND_IN_ANOTHER_NUMBER}),
        ("pomme de pin", {}),
        ("au sein d' eux", {(0, 1): Origin.COMPOUND, (0, 1, 2): Origin.COMPOUND}),
        ("coup d’ oeil", {(0, 1, 2): Origin.COMPOUND}),
        ("porte-clés 1914-1918", {(0,): Origin.HYPHENATED}),
    ],
)
def test_proposals(analyse, words, expected):
    entries = [Entry(form, form, "N", (), "") for form in FORMS]
    compounds = Compounds.compile(entries, FRENCH.tables, Tokeniser(FRENCH.token_rules))
    analysis = analyse(" ".join(f"{word}/X" for word in words.split()))
    found = Candidates(analysis)
    compounds.propose(analysis, found)
    assert {candidate.tokens: candidate.kind.origin for candidate in found} == expected
