import json

import pytest

from tsg.errors import DataError
from tsg.morph.scores import score_files

WORDS = "cats/NOUN/NNS dog/NOUN/NN old/ADJ/JJ and/CCONJ/CC the/DET/DT ./PUNCT/."
GOLD = "NOM;PL;FEM ACC;PL ACC;PL _ - _"
PREDICTED = "MASC;NOM;PL ACC;SG GEN;PL _ SG SG"


@pytest.fixture
def files(tmp_path, conllu):
    def write(name, tags, words=WORDS):
        misc = ["_" if tag == "-" else f"UniMorph={tag}" for tag in tags.split()]
        sentence = " ".join(f"{w}/_/{m}" for w, m in zip(words.split(), misc, strict=True))
        (tmp_path / name).write_text(conllu(sentence))
        return tmp_path / name

    return write


def test_accuracy_and_baselines(files, run_here):
    paths = files("gold", GOLD), files("predicted", PREDICTED)
    result = json.loads(run_here("morph", "eval", *paths, "--json").stdout)
    assert result.pop("words") == 4
    number = [row["number"] for row in result.values()]
    assert number == pytest.approx([75, 75, 100 / 3, 50])
    assert [row["case"] for row in result.values()] == [75, 50, None, None]
    assert (result["tagger"]["whole"], result["tagger"]["whole with gender"]) == (50, 25)
    table = [line.split() for line in run_here("morph", "eval", *paths).stdout.splitlines()]
    assert ["number", "75.0", "75.0", "33.3", "50.0"] in table
    assert "either" in run_here("morph", "eval", paths[0], status=2).stderr


@pytest.mark.parametrize(
    ("gold", "predicted", "words", "message"),
    [
        ("SG;PL _ _ _ _ _", PREDICTED, WORDS, "gold, line 2: sentence s1, word 1: .* two values"),
        (GOLD, "_ sg _ _ _ _", WORDS, "line 3: sentence s1, word 2: 'sg' is no UniMorph value"),
        (GOLD, "_|UniMorph=SG _ _ _ _ _", WORDS, "two tags"),
        (GOLD, "- _ _ _ _ _", WORDS, "no tag is predicted for a word of sentence s1"),
        (GOLD, PREDICTED, WORDS.replace("dog", "hen"), "not the words of the gold sentence s1"),
        ("- - - - - -", PREDICTED, WORDS, "gold: no word has UniMorph="),
    ],
)
def test_bad_input(files, gold, predicted, words, message):
    with pytest.raises(DataError, match=message):
        score_files(files("gold", gold), files("predicted", predicted, words))


def test_gold_that_is_mostly_untagged(tmp_path, conllu):
    (tmp_path / "gold").write_text(conllu("cats/NOUN/NNS/_/UniMorph=PL", "a", "b"))
    with pytest.raises(DataError, match="2 of 3 sentences can't be used"):
        score_files(tmp_path / "gold", tmp_path / "gold")
