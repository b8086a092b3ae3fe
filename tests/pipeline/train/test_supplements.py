"""Corpora without trees, given beside a treebank."""

import logging
from functools import partial

import pytest

import tsg
from tsg.lang.french.profile import FRENCH
from tsg.mwe.examples import Coverage
from tsg.pipeline.train.supplements import read_supplements

QUICK = {"chains": 1, "sweeps": 2}
NOUNS = ("chat", "chien", "maire", "juge", "voisin", "train", "livre", "pont", "mur", "toit")


def corpus(path, *sentences):
    """A word is `form/UPOS/MWE`. If no sentence has the third field, the file is CoNLL-U."""
    blocks = []
    for sentence in sentences:
        words = [word.split("/") for word in sentence.split()]
        rows = [[str(n), w[0], "_", w[1], *"______", *w[2:]] for n, w in enumerate(words, 1)]
        blocks.append("".join("\t".join(row) + "\n" for row in rows))
    path.write_text("\n".join(blocks) + "\n", encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("sentence", "coverage"),
    [
        ("il/_/* a/_/1:ID lieu/_/1", Coverage.VERBAL),
        ("en/_/1:AdvID fait/_/1 il/_/2:VID faut/_/2", Coverage.ALL),
        ("il/PRON dort/VERB", Coverage.NONE),
    ],
)
def test_the_coverage_is_read_from_the_file(tmp_path, sentence, coverage):
    path = corpus(tmp_path / "more.conllu", sentence)
    (supplement,) = read_supplements([path], FRENCH, (), "utf-8", [])
    assert supplement.coverage == coverage


def test_split_contractions_are_joined_and_repeats_count_once(tmp_path):
    sentence = "va/VERB/1:VID à/ADP/1 le/DET/1 diable/NOUN/1"
    path = corpus(tmp_path / "more.cupt", sentence, sentence)
    ((keys, allowed, mentions),) = read_supplements([path], FRENCH, (), "utf-8", [])[0].sentences
    assert keys == ["va", "au", "diable"]
    assert "P+D" in allowed[1]
    assert mentions == {(0, 1, 2): ("MWV", "VID")}


def test_they_teach_tags_and_mwes(demo_treebank, tmp_path, caplog):
    tags = corpus(tmp_path / "tags.conllu", *[f"le/DET {noun}/NOUN zob/ADV" for noun in NOUNS])
    marked = [f"Le/_/* {noun}/_/* mange/_/1:VID bleu/_/1 ./_/*" for noun in NOUNS]
    mwes = corpus(tmp_path / "mwes.cupt", *marked)
    with caplog.at_level(logging.INFO):
        model = tsg.train([demo_treebank, tags, mwes], **QUICK)
    assert "10 new, distinct sentences, which teach verbal MWEs" in caplog.text
    assert model.provenance.sources == ("demo.mrg", "tags.conllu", "mwes.cupt")
    parser = tsg.load(model)
    assert parser.parse_tokens(["le", "loup", "zob"]).tags[-1] == "ADV"
    found = [mwe.text for mwe in parser.parse("Le conseil municipal mange bleu.")[0].mwes]
    assert found == ["conseil municipal", "mange bleu"]


@pytest.mark.parametrize(
    ("sentence", "problem"),
    [("il/_/_ dort/_/_", "neither UPOS nor an MWE column"), ("il/_/* dort/_/*", "marks no MWE")],
)
def test_a_file_that_teaches_nothing_is_refused(demo_treebank, tmp_path, sentence, problem):
    with pytest.raises(tsg.DataError, match=problem):
        tsg.train([demo_treebank, corpus(tmp_path / "more.cupt", sentence)], **QUICK)


def test_the_treebank_s_own_sentences_are_refused(demo_treebank, tmp_path):
    words = tsg.read_treebank(demo_treebank)[0].words()
    path = corpus(tmp_path / "more.cupt", " ".join(f"{word}/X/*" for word in words))
    with pytest.raises(tsg.DataError, match=r"the treebank has too.*--mwes"):
        tsg.train([demo_treebank, path], **QUICK)


def test_settings_that_cannot_use_them_are_refused(demo_treebank, tmp_path):
    with pytest.raises(tsg.SettingError, match="learn from trees alone"):
        tsg.train([demo_treebank, corpus(tmp_path / "more.conllu", "il/PRON")], preset="paper")


def test_one_relation_needs_no_list(demo_treebank, demo_model, tmp_path):
    """A name is not taken for a list of its letters."""
    path = tmp_path / "more.conllu"
    rows = ["1 vanne _ NOUN _ _ 0 root _ _", "2 mauve _ ADJ _ _ 1 flat _ _"]
    path.write_text("\n".join(rows).replace(" ", "\t"), "utf-8")
    for learn in (
        partial(tsg.adapt, path, model=demo_model("best")),
        partial(tsg.train, [demo_treebank, path], sweeps=0, evidence=["training"]),
    ):
        assert learn(relations="flat").provenance == learn(relations=["flat"]).provenance
