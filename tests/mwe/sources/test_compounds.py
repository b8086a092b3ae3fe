import pytest

from tsg.lang.french.profile import FRENCH
from tsg.lang.language import Entry
from tsg.lang.tokenise import Tokeniser
from tsg.mwe.candidates import Candidates
from tsg.mwe.sources.compounds import Compounds

FORMS = ("pomme de terre", "au sein de", "coup d'œil", "porte-clés")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("une pomme de terre", {(1, 2, 3): "listed"}),
        ("Pommes de terre", {(0, 1, 2): "nearly listed"}),
        ("pomme de pin", {}),
        ("au sein d' eux", {(0, 1): "listed", (0, 1, 2): "listed"}),
        ("coup d’ oeil", {(0, 1, 2): "listed"}),
        ("porte-clés 1914-1918", {(0,): "word"}),
    ],
)
def test_proposals(view, words, expected):
    entries = [Entry(form, form, "N", (), "") for form in FORMS]
    compounds = Compounds.compile(entries, FRENCH, Tokeniser(FRENCH.token_rules))
    found = Candidates()
    compounds.propose(view(" ".join(f"{word}/X" for word in words.split())), found)
    assert {tokens: candidate.kind for tokens, candidate in found.items()} == expected
