import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

import tsg
from tsg.formats.brackets import parse_tree
from tsg.mwe.sources.association import Ngrams
from tsg.pipeline.model.settings import PRESETS
from tsg.trees.sentence import bracketed_mentions


@pytest.fixture(scope="module")
def parser():
    return tsg.load()


def found(parser, text):
    return {(mwe.text, mwe.lemma) for sentence in parser.parse(text) for mwe in sentence.mwes}


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        ("Le débat a-t-il eu vraiment lieu ?", ("eu lieu", "avoir lieu")),
        ("Elle prend souvent en compte nos avis.", ("prend en compte", "prendre en compte")),
        ("La fête s'est déroulée hier.", ("s' déroulée", "se dérouler")),
        ("Elles ont été mises en examen.", ("mises en examen", "mettre en examen")),
        ("Sa mise en examen a surpris.", ("mise en examen", "mise en examen")),
        ("La loi a été mise en œuvre.", ("mise en œuvre", "mettre en œuvre")),
        ("Il viendra peut-être.", ("peut-être", "peut-être")),
        (
            "Le ministre des affaires étrangères arrive.",
            ("affaires étrangères", "affaires étrangères"),
        ),
    ],
)
def test_finds_expressions_of_each_kind(parser, text, expression):
    assert expression in found(parser, text)


def test_a_lower_threshold_admits_compounds_that_only_the_dictionary_has(parser):
    lenient = tsg.load(parser.model, threshold=0.1)
    assert ("pommes de terre", "pomme de terre") in found(lenient, "Il achète des pommes de terre.")


def test_two_brackets_around_a_gap_are_one_expression():
    tree = parse_tree("(ROOT (SENT (VN (MWV (V va)) (ADV donc) (MWV (A bon) (N train)))))")
    parsed = tsg.load(tsg.train([tree] * 3, preset="paper")).parse_tokens(tree.words())
    assert parsed.tree == tree
    assert [mwe.tokens for mwe in parsed.mwes] == [(0, 2, 3)]


def test_context_decides(parser):
    assert ("De plus", "de plus") in found(parser, "De plus, il pleut.")
    assert not found(parser, "Elle dispose de plus de dix lits.")


@pytest.mark.parametrize("threshold", [None, 0.01, 0.95])
@pytest.mark.parametrize("preset", [name for name in PRESETS if name != "neural"])
def test_the_tree_and_the_list_agree(demo_model, demo_treebank, preset, threshold):
    parser = tsg.load(demo_model(preset), threshold=threshold)
    for gold in tsg.read_treebank(demo_treebank):
        for words in (gold.words(), gold.words()[::-1]):
            parsed = parser.parse_tokens(words)
            assert parsed.tree.words() == words
            assert tuple(parsed.tree.tags()) == parsed.tags
            brackets = bracketed_mentions(parsed.tree)
            assert set(brackets) <= {(mwe.label, mwe.tokens) for mwe in parsed.mwes}
            for mwe in parsed.mwes:
                assert mwe.probability > (threshold or 0)
                if len(mwe.tokens) > 1 and len(mwe.offsets) == 1:
                    assert any(set(mwe.tokens) <= set(tokens) for _, tokens in brackets)


@pytest.mark.parametrize("preset", ["best", "paper", "splits", "pa-pcfg"])
def test_a_preset_mostly_recovers_its_own_treebank(demo_model, demo_treebank, preset):
    parser, gold = tsg.load(demo_model(preset)), tsg.read_treebank(demo_treebank)
    result = tsg.evaluate(gold, [parser.parse_tokens(tree.words()).tree for tree in gold])
    assert result["brackets"].value > 85
    assert result["tags"].value > 90


def test_a_sentence_that_is_one_expression_keeps_its_top(parser):
    assert [child.label for child in parser.parse("Bien sûr")[0].tree.children] == ["SENT"]


def test_text_that_breaks_off_loses_at_most_its_last_word(parser):
    (sentence,) = parser.parse("Il parle de la crise et")
    assert len(sentence.tree.children[0].words()) >= 5


def test_a_lexicon_needs_no_retraining(parser, tmp_path):
    text = "Les chats tristes lui ont peint hier un lapin."
    listed = {("chats tristes", "chat triste"), ("peint un lapin", "peindre un lapin")}
    (tmp_path / "list.txt").write_text("chat triste\tMWA\npeindre un lapin\n", encoding="utf-8")
    extended = tsg.load(parser.model, lexicon=tmp_path / "list.txt")
    assert not listed & found(parser, text)
    assert listed <= found(extended, text)
    assert extended.parse(text)[0].mwes[0].label == "MWA"


def test_a_lexicon_given_in_training_is_stored(demo_treebank, tmp_path):
    (tmp_path / "list.txt").write_text("petit bateau\n", encoding="utf-8")
    tsg.train(demo_treebank, tmp_path / "model", lexicon_file=tmp_path / "list.txt", chains=2)
    lemmas = {lemma for _, lemma in found(tsg.load(tmp_path / "model"), "Un petit bateau passe.")}
    assert "petit bateau" in lemmas


def test_raw_text_adds_to_the_ngram_counts(demo_treebank, tmp_path):
    (tmp_path / "raw.txt").write_text("Le vin rouge coule. Le vin rouge dort.", encoding="utf-8")
    model = tsg.train(demo_treebank, preset="ngram", text=tmp_path / "raw.txt")
    frequencies = model.finder.source(Ngrams).frequencies
    assert frequencies.count(["vin", "rouge"]) == pytest.approx(2, rel=1e-3)


def test_threads_can_share_a_parser(parser, demo_treebank):
    sentences = [tree.words() for tree in tsg.read_treebank(demo_treebank)] * 5
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(parser.parse_tokens, sentences)) == list(
            map(parser.parse_tokens, sentences)
        )


def test_threads_do_not_wait_for_each_other():
    """One thread is held in the middle of a parse until another has finished a whole one."""
    parser, inside, finished = tsg.load(), Event(), Event()

    def hold_in_decoder(frame, event, argument):
        if frame.f_globals["__name__"].startswith("tsg.decode") and not inside.is_set():
            inside.set()
            assert finished.wait(60)

    def parse_slowly():
        sys.setprofile(hold_in_decoder)
        return parser.parse("Le vote a eu lieu.")

    with ThreadPoolExecutor(1) as pool:
        held = pool.submit(parse_slowly)
        assert inside.wait(60)
        other = parser.parse("Il mange une pomme de terre.")
        finished.set()
        assert held.result() == parser.parse("Le vote a eu lieu.")
    assert other[0].mwes[0].text == "pomme de terre"


def test_threads_that_share_a_new_parser_get_its_usual_results(demo_treebank):
    """They meet each word and each entry of a list for the first time together."""
    text = "\n".join([" ".join(tree.words()) for tree in tsg.read_treebank(demo_treebank)] * 5)
    parser = tsg.load()
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(parser.parse, [text] * 4))
    assert found == [tsg.load().parse(text)] * 4


def test_threads_can_share_a_model_between_their_parsers():
    model = tsg.Model.read()
    texts = [
        f"Il a mis {'vraiment ' * extra}la pomme de terre de côté. " * 200 for extra in range(4)
    ]

    def parse(text):
        return tsg.load(model).parse(text)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(parse, texts * 2)) == list(map(parse, texts)) * 2


def test_accuracy_on_sequoia(corpora):
    """A floor under `best`, well below its scores, that a fault in any stage would break."""
    sequoia = corpora / "sequoia-mwe"
    parser = tsg.load(tsg.train(sequoia / "train.mrg", jobs=None))
    gold = tsg.read_treebank(sequoia / "dev.mrg")
    result = tsg.evaluate(gold, [parser.parse_tokens(tree.words()).tree for tree in gold])
    assert result["mwe"].value > 81
    assert result["brackets"].value > 82.5
