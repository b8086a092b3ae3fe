import gzip

import pytest

import tsg
from tsg.errors import DataError, SettingError
from tsg.formats.ftb import HELD_OUT_SIZE
from tsg.formats.treebank import read_treebank
from tsg.lang.french.profile import FRENCH

DECLARATION = '<?xml version="1.0" encoding="ISO-8859-1"?>\n'
SUMMER = '<w cat="N" subcat="C" lemma="été" mph="ms" ee="N-C-ms">été</w>'


def document(*sentences):
    body = "".join(f'<SENT nb="{n}">{text}</SENT>\n' for n, text in enumerate(sentences, 1))
    return f"{DECLARATION}<text>\n{body}</text>"


@pytest.fixture
def write(tmp_path):
    def write_file(text, name="a.cat.xml", encoding="latin-1"):
        data = text.encode(encoding)
        (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return tmp_path / name

    return write_file


@pytest.mark.parametrize(
    ("xml", "expected"),
    [
        (f'<NP fct="SUJ">\n {SUMMER}\n</NP>', "(NP (N été))"),
        ('<w cat="ADV"><w catint="P">en</w> <w catint="A">bref</w></w>', "(MWADV (P en) (A bref))"),
        ('<w cat="N" compound="yes">chou</w>', "(N chou)"),
        ('<w cat="D"><w catint="D">500</w><w catint="D">000</w></w>', "(D 500000)"),
        ('<w cat="D"><w>1</w><w>,</w><w>5</w></w><w cat="D">2 000</w>', "(D 1,5) (D 2000)"),
        ('<w cat="P">du</w><NP><w cat="D"/><AP><w cat="A"> </w></AP></NP>', "(P du)"),
        ('<w cat="P">a</w><w cat="ADV">a priori</w>', "(P a) (MWADV (P a) (N priori))"),
        ('<w cat="N"><w cat="N"><w>a b</w></w><w catint="A">c</w></w>', "(MWN (N a) (N b) (A c))"),
        ('<w cat="PONCT">(</w><w cat="C">&amp;</w>', "(PONCT -LRB-) (C &)"),
        (
            '<w cat="A">x</w><w cat="V">x</w><w cat="V">x</w><w cat="N"><w>x</w><w>y</w></w>',
            "(A x) (V x) (V x) (MWN (V x) (N y))",
        ),
        (
            '<w cat="ADV"><w catint="P">a</w><w catint="N">b</w></w><w><w>a</w><w>c</w></w>',
            "(MWADV (P a) (N b)) (MWADV (P a) (N c))",
        ),
        (
            '<VN><w cat="V"><w catint="V">bat</w></w><w cat="ADV">vite</w>'
            '<w cat="V"><w catint="D">son</w><w catint="N">plein</w></w></VN>',
            "(VN (MWV (V bat)) (ADV vite) (MWV (D son) (N plein)))",
        ),
    ],
)
def test_preprocessing(write, xml, expected):
    (tree,) = read_treebank([write(document(xml))])
    assert str(tree) == f"(ROOT (SENT {expected}))"


@pytest.mark.parametrize(
    ("name", "encoding"), [("a.xml.gz", "latin-1"), ("a.XML", "utf-8"), ("a.xml", "utf-8-sig")]
)
def test_compressed_or_recoded(write, name, encoding):
    assert read_treebank([write(document(SUMMER), name, encoding)])[0].words() == ["été"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (document(SUMMER, f"<NP>{SUMMER}"), "line 4: bad XML"),
        (document(SUMMER).removeprefix(DECLARATION), "line 2: .* encoding"),
        (document(SUMMER).replace("ISO-8859-1", "none"), "line 1: .* encoding"),
        (document("<NP>" * 5000 + SUMMER + "</NP>" * 5000), "levels deep"),
        (document(f"<SENT>{SUMMER}</SENT>"), "inside a sentence"),
        ("<text><w>a</w></text>", "outside any sentence"),
        ("<corpus/>", "no <SENT>"),
        ('<!DOCTYPE t [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><t>&b;</t>', "entity 'a'"),
        ('<!DOCTYPE t [<!ENTITY a SYSTEM "other.txt">]><t>&a;</t>', "entity 'a'"),
        ('<!DOCTYPE t SYSTEM "t.dtd"><SENT><w>&eacute;</w></SENT>', "entity 'eacute'"),
    ],
    ids=lambda value: value[-25:],
)
def test_refusals(write, text, message):
    with pytest.raises(DataError, match=message):
        read_treebank([write(text)])


def split_compound(first, second):
    return (
        f'<PP><w cat="P" {first}><w catint="P">à</w><w catint="N">cause</w></w>'
        f'<w cat="ADV">surtout</w><w cat="P" {second}><w catint="P">de</w></w></PP>'
    )


LINKED = split_compound('id="a" next="b"', 'id="b" prev="a"')


@pytest.mark.parametrize(
    ("xml", "mentions"),
    [
        (LINKED, [("MWP", (0, 1, 3))]),
        (split_compound('next="b"', 'id="b"'), [("MWP", (0, 1, 3))]),
        (split_compound('id="a"', 'prev="a"'), [("MWP", (0, 1, 3))]),
        (split_compound('id="a"', 'id="b"'), [("MWP", (0, 1)), ("MWP", (3,))]),
        (
            '<VN><w cat="V" next="2">tient</w></VN><w cat="P" id="x">de</w><w cat="D">x</w>'
            '<w cat="D" id="2" next="3">sa</w><w cat="P" prev="x">de</w><w cat="N" id="3">foi</w>',
            [("MWV", (0, 3, 5)), ("MWP", (1, 4))],
        ),
        (
            '<VN><w cat="V" next="2"><w>va</w></w><w cat="ADV">là</w>'
            '<w cat="V" id="2"><w>bon</w><w>train</w></w></VN>',
            [("MWV", (0, 2, 3))],
        ),
    ],
)
def test_linked_parts_are_one_mwe_even_when_converted(write, xml, mentions):
    trees = read_treebank(write(document(xml, xml)))
    assert list(map(FRENCH.mentions, trees)) == [mentions, mentions]
    assert read_treebank(write(f"{trees[0]}\n{trees[1]}", "a.mrg", "utf-8")) == trees


def test_linked_parts_are_one_mwe_in_training_and_scoring(write):
    linked = write(document(LINKED))
    assert tsg.train(linked, preset="paper", sweeps=0).provenance.mwes == 1
    result = tsg.evaluate(linked, write(document(split_compound("", "")), "b.xml"))
    assert (result["mwe"].correct, result["mwe"].gold, result["mwe"].predicted) == (0, 1, 2)
    assert result["brackets"].value == 100


def test_what_is_left_out_is_counted(write, caplog):
    read_treebank(write(document(split_compound('next="z"', ""), f"<NP>un bel {SUMMER}</NP>")))
    assert "2 in no <w> of their own (first: 'un', near line 4)" in caplog.text
    assert "left out: 1, the first near line 3" in caplog.text
    with pytest.raises(DataError, match="2 of 3 words can't be used"):
        read_treebank(write(document(f"<t>un</t><t>bel</t>{SUMMER}")))


def test_standard_split(write, caplog):
    """The list runs backwards, names one missing sentence, and leaves out the first two."""
    size = HELD_OUT_SIZE
    total = 2 * size + 4
    path = write(document(*[f'<w cat="N">w{number}</w>' for number in range(1, total + 1)]))
    listed = [f"a.cat-{number}\t(N été)" for number in range(total + 1, 2, -1)]
    ids = write("\r\n".join(listed), "ids")

    def numbers(part):
        return [int(tree.words()[0][1:]) for tree in read_treebank([path], ids=ids, part=part)]

    assert numbers("test") == list(range(total, total - size + 1, -1))
    assert numbers("dev") == list(range(total - size + 1, 5, -1))
    assert numbers("train") == numbers(None) == [5, 4, 3, 1, 2]
    assert f"first: a.cat-{total + 1}" in caplog.text
    assert "go to train: 2" in caplog.text


def test_tags_are_guessed_from_training_alone(write):
    path = write(document('<w cat="A">x</w><w cat="A">x</w><w>x</w>', '<w cat="V">x</w>'))
    (tree,) = read_treebank([path], ids=write("a.cat-1", "ids"), part="test")
    assert tree.tags() == ["A", "A", "V"]


def test_split_refusals(write):
    path = write(document(SUMMER))
    with pytest.raises(DataError, match=r"look like a\.cat-1"):
        read_treebank([path], ids=write("a-1", "ids"))
    with pytest.raises(DataError, match="2 of 3 ids can't be used"):
        read_treebank([path], ids=write("a.cat-1\nb-1\nb-2", "ids"), part="test")
    with pytest.raises(DataError, match="no ids"):
        read_treebank([path], ids=write("", "ids"))
    with pytest.raises(DataError, match="no sentence falls in dev"):
        read_treebank([path], ids=write("a.cat-1", "ids"), part="dev")
    with pytest.raises(SettingError, match="--ids"):
        read_treebank([path], part="dev")
    with pytest.raises(SettingError, match="no FTB XML"):
        read_treebank([write("(N a)", "a.mrg")], ids=write("a-1", "ids"))
