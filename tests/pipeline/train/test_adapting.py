"""Adapting the shipped French model, and giving French training a word list."""

import pytest

import tsg

SUBJECTS = ("Paul", "Marie", "Luc", "Anne", "Jacques", "Claire", "Louis", "Julie", "Marc", "Léa")


def cupt(*sentences, category="NID"):
    """Each sentence is its words, in which a `+` marks those of the one MWE."""
    rows = []
    for sentence in sentences:
        codes = iter([f"1:{category}", *"1111"])
        for number, word in enumerate(sentence.split(), 1):
            code = next(codes) if word[0] == "+" else "*"
            rows.append("\t".join([str(number), word.lstrip("+"), *"________", code]))
        rows.append("")
    return "\n".join(rows) + "\n"


def lemmas(model, text):
    return [mwe.text for sentence in tsg.load(model).parse(text) for mwe in sentence.mwes]


def test_the_shipped_model_learns_an_mwe_and_unlearns_another(run_here, tmp_path):
    sentences = [f"{name} répare la +vanne +mauve ." for name in SUBJECTS]
    sentences += [f"{name} trouve un chèque en blanc ." for name in SUBJECTS]
    sentences += [f"{name} voit le conseil général ." for name in SUBJECTS]
    (tmp_path / "mine.cupt").write_text(cupt(*sentences), "utf-8")
    run_here("train", "mine.cupt", "--from", "french", "-o", "new.tsg", cwd=tmp_path)
    text = "Jean trouve un chèque en blanc. Il ferme les vannes mauves tout de suite."
    assert lemmas(None, text) == ["chèque en blanc", "tout de suite"]
    assert lemmas(tmp_path / "new.tsg", text) == ["vannes mauves", "tout de suite"]


COMPOUNDS = (
    *("pomme de terre", "carte bleue", "chaise longue", "salle de bains", "table ronde"),
    *("machine à laver", "boîte noire", "carte postale", "station service", "bande dessinée"),
    *("langue maternelle", "lune de miel", "matière première", "carte grise", "garde à vue"),
    "main courante",
)
NOUNS = [f"Il parle de la +{compound.replace(' ', ' +')} ." for compound in COMPOUNDS]
PREPOSITIONS = ("en raison", "à cause", "en dépit", "en faveur", "au cours", "au lieu", "au profit")


def adapted(tmp_path, text, model=None):
    (tmp_path / "mine.cupt").write_text(text, "utf-8")
    return tsg.adapt(tmp_path / "mine.cupt", model=model)


def test_a_final_preposition_is_included_as_the_corpus_does(tmp_path):
    marked = [f"Il part +{each.replace(' ', ' +')} +de Marie ." for each in PREPOSITIONS]
    model = adapted(tmp_path, cupt(*NOUNS) + cupt(*marked, category="AdpID"))
    text = "Il travaille au sein de la mairie."
    assert lemmas(None, text) == ["au sein"]
    (sentence,) = tsg.load(model).parse(text)
    assert str(sentence) == "Il travaille [MWP au sein de] la mairie."
    assert "(MWP (P+D au) (NC sein) (P de))" in str(sentence.tree)


def test_a_category_that_a_sample_never_marks_is_dropped_until_one_does(tmp_path):
    unmarked = [f"Il part {each} de Marie ." for each in PREPOSITIONS]
    text = "Il mange un fruit de mer au sein de la mairie."
    model = adapted(tmp_path, cupt(*NOUNS, *unmarked))
    assert lemmas(model, text) == ["fruit de mer"]
    corrected = tsg.adapt(tmp_path / "mine.cupt", corrections=True)
    assert lemmas(corrected, text) == ["fruit de mer", "au sein"]
    model = adapted(tmp_path, cupt("Il part +en +vue de Marie .", category="AdpID"), model)
    assert lemmas(model, text) == ["fruit de mer", "au sein"]


def test_a_sample_of_verbal_mwes_leaves_the_threshold_for_the_others(tmp_path):
    nouns = "peur faim soif besoin envie honte raison tort confiance hâte lieu recours accès"
    verbal = [f"Il +a +{noun} ." for noun in (*nouns.split(), "horreur", "pitié", "sommeil")]
    before, after = tsg.Model.read(), adapted(tmp_path, cupt(*verbal, category="VID"))
    assert after.finder.weights.threshold == before.finder.weights.threshold
    assert (
        adapted(tmp_path, cupt(*NOUNS)).finder.weights.threshold > before.finder.weights.threshold
    )


def test_counter_examples_alone_silence_only_themselves(tmp_path):
    unmarked = [f"Il part {each} de {name} ." for each in PREPOSITIONS for name in SUBJECTS[:5]]
    model = adapted(tmp_path, cupt(*unmarked))
    assert lemmas(model, "Il part au profit de Luc, au sein de la mairie.") == ["au sein"]


def test_the_corpus_own_name_for_a_category_is_used(tmp_path):
    model = adapted(tmp_path, cupt(*NOUNS, category="TERM"))
    (sentence,) = tsg.load(model).parse("Il mange un fruit de mer tout de suite.")
    assert [mwe.label for mwe in sentence.mwes] == ["MWTERM", "MWADV"]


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


def test_a_lexicon_alone_is_stored_in_the_model(run_here, tmp_path):
    listed, stored = tmp_path / "mine.txt", tmp_path / "mine.tsg"
    listed.write_text("chat égaré\tPET\nposer une girafe\n", "latin-1")
    options = ("--lexicon", listed, "--list-encoding", "latin-1", "-o", stored)
    run_here("train", "--from", "french", *options)
    text = "Les chats égarés ont posé une girafe. Le vote a eu lieu."
    found = tsg.load(stored).parse(text)
    assert found == tsg.load(lexicon=listed, encoding="latin-1").parse(text)
    assert [mwe.lemma for mwe in found[0].mwes] == ["chat égaré", "poser une girafe"]


def test_a_lexicon_is_stored_beside_what_a_corpus_teaches(demo_treebank, tmp_path):
    (tmp_path / "mine.txt").write_text("chat égaré\n", "utf-8")
    model = tsg.adapt(demo_treebank, lexicon_file=tmp_path / "mine.txt")
    assert demo_treebank.name in model.provenance.sources
    assert tsg.load(model).parse("Un chat égaré dort.")[0].mwes[0].lemma == "chat égaré"


def test_there_must_be_something_to_adapt_to(run_here, tmp_path):
    arguments = ("train", "--from", "french", "-o", tmp_path / "m")
    assert "Missing argument 'TREEBANK...'" in run_here(*arguments, status=2).stderr
    with pytest.raises(tsg.SettingError, match="name a corpus or a lexicon"):
        tsg.adapt([])


def test_corrections_need_a_model(run_here, demo_treebank, tmp_path):
    arguments = ("train", demo_treebank, "--corrections", "-o", tmp_path / "m")
    assert "name one with --from" in run_here(*arguments, status=2).stderr


def test_a_model_without_evidence_is_refused(demo_treebank, demo_model):
    with pytest.raises(tsg.SettingError, match="weighs no evidence"):
        tsg.adapt(demo_treebank, model=demo_model("pa-pcfg"))


def test_a_french_word_list_is_matched_in_any_inflection(demo_treebank, tmp_path):
    (tmp_path / "mine.txt").write_text("vanne mauve\n", "utf-8")
    parser = tsg.load(tsg.train(demo_treebank, word_lists=tmp_path / "mine.txt", chains=1))
    ((_, (piece,)),) = parser.analyse(parser.parse("Il ferme les vannes mauves."))
    assert [each.tokens for each in piece.candidates if "mine.txt" in each.knowers] == [(3, 4)]
