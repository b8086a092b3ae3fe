"""Adapting the shipped French model, and giving French training a word list."""

import pytest

import tsg

SUBJECTS = ("Paul", "Marie", "Luc", "Anne", "Jacques", "Claire", "Louis", "Julie", "Marc", "Léa")


def cupt(*sentences):
    """Each sentence is its words, in which a `+` marks those of the one MWE."""
    rows = []
    for sentence in sentences:
        codes = iter(["1:NID", "1", "1"])
        for number, word in enumerate(sentence.split(), 1):
            code = next(codes) if word[0] == "+" else "*"
            rows.append("\t".join([str(number), word.lstrip("+"), *"________", code]))
        rows.append("")
    return "\n".join(rows) + "\n"


def lemmas(model, text):
    return [mwe.text for sentence in tsg.load(model).parse(text) for mwe in sentence.mwes]


def test_the_shipped_model_learns_an_mwe_and_unlearns_another(run_here, tmp_path):
    sentences = [f"{name} répare la +vanne +mauve ." for name in SUBJECTS]
    sentences += [f"{name} signe un chèque en blanc ." for name in SUBJECTS]
    sentences += [f"{name} voit le conseil général ." for name in SUBJECTS]
    (tmp_path / "mine.cupt").write_text(cupt(*sentences), "utf-8")
    run_here("train", "mine.cupt", "--from", "french", "-o", "new.tsg", cwd=tmp_path)
    text = "Jean signe un chèque en blanc. Il ferme les vannes mauves tout de suite."
    assert lemmas(None, text) == ["chèque en blanc", "tout de suite"]
    assert lemmas(tmp_path / "new.tsg", text) == ["vannes mauves", "tout de suite"]


def test_trees_can_be_the_corpus(tmp_path):
    tree = "(SENT (NP (NPP {})) (VN (V voit)) (NP (DET la) (MWN (NC vanne) (ADJ mauve))))\n"
    (tmp_path / "mine.mrg").write_text("".join(map(tree.format, SUBJECTS)), "utf-8")
    model = tsg.adapt(tmp_path / "mine.mrg")
    assert lemmas(model, "Il ferme une vanne mauve.") == ["vanne mauve"]
    assert model.provenance.sources[-1] == "mine.mrg"


def test_conllu_that_joins_no_words_is_not_taken_for_counter_examples(tmp_path):
    rows = "1 conseil _ NOUN _ _ 0 root _ _\n2 général _ ADJ _ _ 1 amod _ _\n"
    (tmp_path / "mine.conllu").write_text(rows.replace(" ", "\t"), "utf-8")
    with pytest.raises(tsg.DataError, match="no sentence is annotated for MWEs"):
        tsg.adapt(tmp_path / "mine.conllu")


def test_settings_are_refused(run_here, demo_treebank, tmp_path):
    arguments = ("train", demo_treebank, "--from", "french", "--seed", "1", "-o", tmp_path / "m")
    assert "drop --seed" in run_here(*arguments, status=2).stderr


def test_a_model_without_evidence_is_refused(demo_treebank, demo_model):
    with pytest.raises(tsg.SettingError, match="weighs no evidence"):
        tsg.adapt(demo_treebank, model=demo_model("pa-pcfg"))


def test_a_french_word_list_is_matched_in_any_inflection(demo_treebank, tmp_path):
    (tmp_path / "mine.txt").write_text("vanne mauve\n", "utf-8")
    parser = tsg.load(tsg.train(demo_treebank, word_lists=tmp_path / "mine.txt", chains=1))
    ((_, (piece,)),) = parser.analyse(parser.parse("Il ferme les vannes mauves."))
    assert [each.tokens for each in piece.candidates if "mine.txt" in each.knowers] == [(3, 4)]
