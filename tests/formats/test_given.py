"""What is given in Python does what the same thing in a file does."""

import pytest
from nltk import Tree as NltkTree

import tsg
from tsg.formats.given import paths_and_trees

TEXT = "Le gardien reçoit deux zorgs bleus."


def found(model, lexicon):
    return tsg.load(model, lexicon=lexicon).parse(TEXT)[0].mwes


def test_a_lexicon_in_any_form(demo_model, tmp_path):
    model, file = tsg.Model.read(demo_model()), tmp_path / "list.txt"
    file.write_text("zorgs bleus\tMWTERM\n", encoding="utf-8")
    expected = found(model, file)
    assert [(mwe.label, mwe.text) for mwe in expected] == [("MWTERM", "zorgs bleus")]
    assert found(model, [("zorgs  bleus", "MWTERM")]) == expected
    assert found(model, {"zorgs bleus": "MWTERM"}) == expected
    assert found(model, expected) == expected
    assert [mwe.text for mwe in found(model, iter(["zorgs bleus"]))] == ["zorgs bleus"]
    assert found(model, []) == found(model, None) != expected


@pytest.mark.parametrize(
    ("entry", "message"), [(3, "3 is neither"), (("a", "b", "c"), "neither"), (" ", "no words")]
)
def test_a_bad_entry_is_named(demo_model, entry, message):
    with pytest.raises(tsg.DataError, match=f"<lexicon>.*2.*{message}"):
        found(demo_model(), ["zorgs bleus", entry])


def test_nltk_trees_train_the_same_model(demo_treebank, demo_model):
    trees = map(NltkTree.fromstring, demo_treebank.read_text(encoding="utf-8").splitlines())
    model, expected = tsg.train(trees, preset="pa-pcfg"), tsg.Model.read(demo_model("pa-pcfg"))
    assert model.provenance.sha256 == expected.provenance.sha256


def test_an_nltk_tree_loses_its_functions_and_traces():
    tree = NltkTree.fromstring("( (S (NP-SBJ (-NONE- *)) (VP-1 (VB go) (-LRB- -LRB-))))")
    _, (plain,) = paths_and_trees(tree)
    assert str(plain) == "(ROOT (S (VP (VB go) (-LRB- -LRB-))))"
    assert plain.words() == ["go", "("]


@pytest.mark.parametrize(
    "tree", [NltkTree("NP", ["two", "words"]), NltkTree("N P", [NltkTree("N", ["a"])]), None]
)
def test_a_bad_tree_is_named(tree):
    with pytest.raises(tsg.DataError, match="tree 2: "):
        paths_and_trees([NltkTree("N", ["word"]), tree])
