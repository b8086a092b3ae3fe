import pytest

from tsg.errors import DataError
from tsg.formats.expression_list import read_expression_list


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "list").write_bytes(text.encode())
        return read_expression_list(tmp_path / "list")

    return read_text


@pytest.mark.parametrize(
    "text",
    [
        "en bref\tMWADV\nà côté\n",
        "\ufeff# Mine, 2020\r\n\r\n  en\xa0 bref \t MWADV\t\r\nà côté\t\t\r\n\t\t",
        "en bref\tMWADV\rà côté\r",
        "en bref    MWADV\nà côté",
        '"en bref"\t"MWADV"\n"à côté"\t""',
        "en bref,MWADV\nà côté,",
        "en bref;MWADV;\nà côté;;",
        "en bref;MWADV\nà côté",
        "en bref, MWADV\nà côté",
        "en bref;MWADV\nà côté\t12",
        "en bref\tMWADV\t3\nà côté\t1 200",
        "en bref;3;MWADV\nà côté;0,5",
        "3\ten bref\tMWADV\n12\tà côté",
        "Locution;Catégorie\nen bref;MWADV\nà côté;",
        "Fréquence,Lemme,Nature\n3,en bref,MWADV\n1,à côté,",
        "Expression;Classe\nen bref;MWADV\nà côté;",
        "expression\tlabel\nen bref\tMWADV\nà côté\t3",
        "count\tLabel\tLemma \n3\tMWADV\ten bref\n1\t\tà côté",
        'sep=;\nMy list;;\n;;\nexpression;label;note\nen bref;MWADV;"a;\nb"\nà côté',
        '"lemma","label","example"\n"en bref","MWADV","a, b"\n"à côté","",""',
        'lemma\tlabel\texample\nen bref\tMWADV\t"Oui" dit-il\nà côté\t\t"Non',
    ],
)
def test_the_same_list_however_saved(read, text):
    assert [entry[:2] for entry in read(text)] == [("en bref", "MWADV"), ("à côté", None)]


@pytest.mark.parametrize("text", ["tôt, tard", 'dire "ouf"', '"ouf" dit', "oui, Monsieur"])
def test_punctuation_is_text(read, text):
    assert read(f"# note\n\n{text}") == [(text, None, 3)]


@pytest.mark.parametrize("separator", [";", ",", " ", "\t"])
def test_a_label_in_lower_case(read, separator):
    assert read(f"chat triste{separator}mwn") == [("chat triste", "mwn", 1)]


@pytest.mark.parametrize(
    ("text", "label"), [("10 000", "MWD"), ("a b", "MWE"), ("a b", "locution")]
)
def test_a_row_that_looks_like_a_count_or_a_header(read, text, label):
    assert read(f"{text}\t{label}") == [(text, label, 1)]


def test_an_unknown_header_is_pointed_out(read, caplog):
    assert read("Wendung;Art\nen bref;MWADV")[1] == ("en bref", "MWADV", 2)
    assert "line 1: this is read as an expression" in caplog.text


def test_a_list_has_its_own_encoding(tmp_path):
    (tmp_path / "list").write_text("à côté", "cp1252")
    assert read_expression_list(tmp_path / "list", encoding="cp1252")[0].text == "à côté"
    with pytest.raises(DataError, match=r"line 1: not utf-8 .* --list-encoding"):
        read_expression_list(tmp_path / "list")


def test_header_of_one_column(read):
    assert read("Expression\ntôt, tard") == [("tôt, tard", None, 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing\nlemma\tlabel\n", "no expressions"),
        ("a b\n\tMWN", "line 2: this row has no expression"),
        ("MWN\ta b", "line 1: the label 'a b' is not one word"),
        ("a b\tMWN\tx", "line 1: over two columns"),
        ("a\tb,MWN\nc d,MWN", "line 1: the label 'b,MWN' is not one word"),
        ("a b,MWN\ntôt, tard", "line 2: 'tard' is no label"),
        ('a b\n"c d\ne f"', "line 2: this expression runs over"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(DataError, match=message):
        read(text)
