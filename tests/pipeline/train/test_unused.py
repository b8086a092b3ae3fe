"""What a user gives is used, or the run says how much of it is not."""

import pytest

import tsg
from tsg.lang.french.profile import FRENCH
from tsg.pipeline.train.reading import gold_sentences


def flat(*sentences, tag="T"):
    leaves = ([tsg.Tree(tag, word=word) for word in text.split()] for text in sentences)
    return [tsg.Tree("ROOT", tuple(children)) for children in leaves]


@pytest.fixture
def mwes(tmp_path):
    """The MWEs of trees, from layers whose sentences are rows separated by commas."""

    def read(trees, *layers):
        paths = [tmp_path / f"{number}.cupt" for number in range(len(layers))]
        for path, sentences in zip(paths, layers, strict=True):
            body = "\n\n".join(sentences).replace(", ", "\n").replace(" ", "\t")
            path.write_text(f"# global.columns = ID FORM PARSEME:MWE\n{body}", "utf-8")
        return [each.mentions for each in gold_sentences(trees, FRENCH, paths, "utf-8")]

    return read


@pytest.mark.parametrize(
    ("layers", "message"),
    [
        ([["1 z 1:VID"]], "0.cupt: 1 of 1 sentences can't be used: 1 with no tree"),
        ([["1 a *"], ["1 z 1:VID"]], "1.cupt: 1 of 1 sentences can't be used"),
        ([["1 a *", "1 y *", "1 z *"]], "2 of 3 sentences can't be used"),
        ([["1 a _"]], "1 of 1 sentences can't be used: 1 with _"),
        ([["1 a *"], []], "1.cupt: no sentences"),
    ],
)
def test_a_layer_that_is_mostly_useless_stops_training(mwes, layers, message):
    with pytest.raises(tsg.DataError, match=message):
        mwes(flat("a"), *layers)


def test_a_few_useless_sentences_and_missing_trees_are_counted(mwes, caplog):
    found = mwes(flat("a", "b"), ["1 a 1:VID", "1 b *", "1 z 1:VID"])
    assert found == [{(0,): ("MWV", "VID")}, {}]
    assert "1 of 3 sentences can't be used: 1 with no tree" in caplog.text
    with pytest.raises(tsg.DataError, match="2 of 3 trees are missing"):
        mwes(flat("a", "b", "c"), ["1 a *"])


def test_no_annotation_of_a_sentence_hides_another(mwes):
    found = mwes(flat("a b", "a b"), ["1 a 1:VID, 2 b 1", "1 a *, 2 b *"], ["1 a *, 2 b 1:NID"])
    assert [sorted(mentions) for mentions in found] == [[(0, 1), (1,)], [(1,)]]


def test_a_layer_may_split_contractions(mwes):
    rows = "1 de *, 2 le *, 3 voir *, 4 lors 1:AdpID, 5 de 1, 6 le *, 7 bal *"
    assert mwes(flat("de le voir lors du bal"), [rows]) == [{(3, 4): ("MWP", "AdpID")}]


def test_a_layer_from_the_first_release_still_trains(mwes):
    rows = "1 a 1:MWN, 2 b 1\n\n#\tglobal.columns\t=\tFORM\tID\tPARSEME:MWE\nc 1 1:LVC.full"
    found = mwes(flat("a b", "c"), [rows])
    assert found == [{(0, 1): ("MWN", "MWN")}, {(0,): ("MWV", "LVC.full")}]


def test_a_useless_file_beside_the_treebank_stops_training(tmp_path):
    (tmp_path / "a.mrg").write_text("(SENT (NC a))")
    (tmp_path / "a.cupt").write_text("1\ta" + "\t_" * 9)
    with pytest.raises(tsg.DataError, match=r"a.cupt: 1 of 1 sentences .* --no-mwes"):
        tsg.train(tmp_path / "a.mrg")


@pytest.mark.parametrize(
    "entry", ["tenir à ~", "(se) taire", "avoir faim/soif", "ne … pas", "dire que"]
)
def test_entries_that_cannot_match(entry, tmp_path, caplog):
    path, parser = tmp_path / "list", tsg.load()
    path.write_text(f"chat triste\nen km/h\n{entry}", "utf-8")
    parser.add_lexicon(path)
    assert f"{path}: 1 of 3 entries can't be used" in caplog.text
    assert "line 3" in caplog.text
    path.write_text(entry, "utf-8")
    with pytest.raises(tsg.DataError, match="1 of 1 entries"):
        parser.add_lexicon(path)


@pytest.mark.parametrize("show", [tsg.fragments, tsg.explorer_page])
def test_a_treebank_in_other_labels(show, demo_model):
    with pytest.raises(tsg.DataError, match=r"1 of 1 trees can't be used.* NNS in tree 1"):
        show(demo_model("pa-pcfg"), treebank=flat("dogs bark", tag="NNS"))


def test_a_placeholder_is_a_slot_in_french(caplog):
    parser = tsg.load(lexicon=["donner du zob à qqn"])
    assert "can't be used" not in caplog.text
    assert any("zob" in mwe.lemma for mwe in parser.parse("Il donne du zob à Marie.")[0].mwes)
