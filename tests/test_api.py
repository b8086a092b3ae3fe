"""The public functions take their arguments in any form that a caller would try."""

import pytest

import tsg

CONLLU = "1\tZoé\t_\t_\t_\t_\t0\troot\t_\t_\n2\trit\t_\t_\t_\t_\t1\tflat\t_\t_\n\n"


@pytest.fixture(scope="module")
def parser(demo_model):
    return tsg.load(demo_model("pa-pcfg"))


def test_tokens_may_come_from_a_generator(parser):
    assert parser.parse_tokens(token for token in ("Zoé", "rit")).tokens == ("Zoé", "rit")


def test_conllu_text_may_keep_its_byte_order_mark(parser):
    (sentence,) = parser.parse("\ufeff" + CONLLU, input="conllu")
    assert sentence.tokens == ("Zoé", "rit")


def test_an_unknown_encoding_is_a_bad_setting(parser, demo_treebank):
    with pytest.raises(tsg.SettingError, match="'ansi-ish' is no text encoding"):
        list(parser.parse_files(demo_treebank, encoding="ansi-ish"))


@pytest.mark.parametrize("function", [tsg.report, tsg.diagnose])
def test_a_file_serves_as_a_model(function, demo_model):
    path = demo_model("paper")
    assert repr(function(str(path))) == repr(function(tsg.Model.read(path)))


def test_one_layer_and_one_relation_need_no_list(tmp_path):
    (tmp_path / "layer.conllu").write_text(CONLLU, encoding="utf-8")
    (tmp_path / "trees.mrg").write_text("(S (NP (N Zoé) (V rit)))", encoding="utf-8")
    trees = tsg.read_treebank(tmp_path / "trees.mrg")
    (tree,) = tsg.graft_layer(trees, str(tmp_path / "layer.conllu"), relations="flat").trees
    assert "(MW" in str(tree)
