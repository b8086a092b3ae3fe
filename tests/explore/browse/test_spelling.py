import pytest

import tsg
from tsg.explore.browse.known import KnownExpression
from tsg.explore.browse.listing import as_tsv
from tsg.explore.browse.spelling import Speller
from tsg.formats.brackets import parse_tree

ROLES = {
    "N": "noun",
    "A": "adjective",
    "P": "preposition",
    "D": "determiner",
    "V": "finite verb",
    "C": "clitic",
}


@pytest.mark.parametrize(
    ("label", "words", "lemmas", "roles", "written"),
    [
        ("MWN", "droits de le homme", "droit de le homme", "NPDN", "droits de l'homme"),
        ("MWADV", "a le suite", "a le suite", "PDN", "à la suite"),
        ("MWADV", "sous le yeux", "sous le yeux", "PDN", "sous les yeux"),
        ("MWADV", "au ordres", "au ordre", "PN", "aux ordres"),
        ("MWADV", "sur le bonne voie", "sur le bon voie", "PDAN", "sur la bonne voie"),
        ("MWN", "ecoles primaires", "ecole primaire", "NA", "école primaire"),
        ("MWV", "fait le tour", "faire le tour", "VDN", "faire le tour"),
        ("MWV", "le emporte", "le emporter", "CV", "l'emporter"),
        ("MWV", "semble il", "sembler il", "VC", "semble-t-il"),
    ],
)
def test_known_expressions(small_model, label, words, lemmas, roles, written):
    lemmas, words, roles = tuple(lemmas.split()), tuple(words.split()), tuple(map(ROLES.get, roles))
    known = KnownExpression(lemmas, words, roles, label, label, 1, 0, 0)
    assert Speller(small_model).expression(known) == written


@pytest.mark.parametrize(
    ("fragment", "written"),
    [
        ("(MWN (NC droit) (P de) (DET le) (NC homme))", "droits de l'homme"),
        ("(MWN (NC ) (P de) (NC instruction))", "NC d'instruction"),
        ("(MWN (NC ministre) (P de) (DET le) (NC ))", "ministre de la NC"),
        ("(MWADV (P de) (ADJ bon) (NC ))", "de bonne NC"),
        ("(MWV (V faire) (NC ))", "faire NC"),
        ("(MWV (CLR se) (V ))", "se V"),
    ],
)
def test_fragments(small_model, fragment, written):
    assert Speller(small_model).fragment(parse_tree(fragment)) == written


def test_listings_have_the_written_form_beside_the_lemmas(small_model, small_treebank):
    found = tsg.fragments(small_model, kind="expression", word="objet", treebank=small_treebank)
    assert "MWV → faire le objet" in str(found).split("“faire l'objet”")[0]
    heading, row = as_tsv(found)
    assert (heading.split("\t")[-1], row.split("\t")[-1]) == ("written\n", "faire l'objet\n")
    assert "“" not in str(tsg.fragments(small_model, word="coup"))


def test_a_grammar_of_word_forms_only_lacks_its_spacing(demo_model):
    speller = Speller(tsg.Model.read(demo_model("paper")))
    assert speller.fragment(parse_tree("(MWN (NC juges) (P d') (NC art))")) == "juges d'art"
