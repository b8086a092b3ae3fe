import gc
import gzip
import os

import pytest

from tsg.errors import DataError
from tsg.formats.brackets import MAX_DEPTH
from tsg.formats.treebank import Treebank, read_treebank, stream_treebank

SENT = "(SENT (NP (NPP Zoé)) (VN (V rit)))"
CLEAN = f"(ROOT {SENT})"


@pytest.fixture
def read(tmp_path):
    def read_text(text, name="trees.mrg"):
        data = text.encode()
        (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return list(map(str, read_treebank([tmp_path / name])))

    return read_text


@pytest.mark.parametrize(
    "text",
    [
        SENT,
        f"( {SENT})",
        f"({SENT})\n",
        f"(TOP {SENT})",
        f"(S1 {SENT})",
        f"// v2\n/*\n(a note\n*/\n/~*\nZoé rit\n(1)\n*~/\n/* one line */\n{SENT}",
        f"( (ROOT {SENT}) )",
        CLEAN.replace(" (", "\r\n  ("),
        CLEAN.replace(" (", "\n("),
        CLEAN.replace(" (", "\n\N{NO-BREAK SPACE} ("),
        f"\ufeff# Notes (2001)\n*x* header *x*\n\n{CLEAN}\n\n",
        f"{CLEAN}\n(())\n",
    ],
)
@pytest.mark.parametrize("name", ["trees.mrg", "trees.gz"])
def test_the_same_tree_however_written(read, text, name):
    assert read(text, name) == [CLEAN]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("(NP-SUJ (CLO-A_OBJ lui))", "(NP (CLO lui))"),
        ("(S (NP-SBJ-1 (PRP$ my)) (NP=2 (# #)))", "(S (NP (PRP$ my)) (NP (# #)))"),
        ("(S (NP (NP (-NONE- *T*-1))) (VB go))", "(S (VB go))"),
        ("(X (-LRB- -LRB-) (P+D du))", "(X (-LRB- -LRB-) (P+D du))"),
        ("(NP (NN trim_size))", "(NP (NN trim_size))"),
        ("(S (S1 (N a)) (N b))", "(S (S1 (N a)) (N b))"),
        # Negra
        ("(S ($*LRB* *LRB*) (VVFIN-HD lacht) (NP-OA *T1*))", "(S ($*LRB* -LRB-) (VVFIN lacht))"),
        ('(S (NP-*T2*-SB (NE Anna)) (VP (*T2*-SB -)) ($[ "))', '(S (NP (NE Anna)) ($[ "))'),
        # SPMRL
        ("(ADV+ (P d') (ADJ autre) (NC part))", "(MWADV (P d') (ADJ autre) (NC part))"),
        ("(NC+-OBJ (NC##lem=porte-clé|g=m## a) (ADJ b))", "(MWN (NC a) (ADJ b))"),
        ("(P+D+##lem=x## (ADV lors) (P+D du))", "(MWP (ADV lors) (P+D du))"),
        ("(ADV++ (P a) (N b))", "(MWADV (P a) (N b))"),
        # Stanford
        ("(SENT (MWADV (P en) (N bref)) (PUNC .))", "(SENT (MWADV (P en) (N bref)) (PUNC .))"),
        # Old Sequoia
        (
            "(SENT (ADV-MOD À_tire_d'_aile) (P à) (V tire) (P d'))",
            "(SENT (MWADV (P À) (V tire) (P d') (N aile)) (P à) (V tire) (P d'))",
        ),
        ("(SENT (CS vu_que) (NC x))", "(SENT (MWC (NC vu) (NC que)) (NC x))"),
        ("(SENT (DET 12_500) (X _) (X x.fr/a_b))", "(SENT (DET 12500) (X _) (X x.fr/a_b))"),
        ("(SENT (MWN (N a) (A b)) (N c_d))", "(SENT (MWN (N a) (A b)) (N c_d))"),
    ],
)
def test_forms(read, given, expected):
    assert read(given) == read(expected) == [f"(ROOT {expected})"]


@pytest.mark.parametrize(
    ("leaves", "words"),
    [
        (r"3\/4 -LCB- a-RCB- -LSB-1-RSB- \* *RRB* a\b", r"3/4 { a} [1] * ) a\b"),
        ("0 * ** *P *vraiment* well-known US$ @home <dash/>", None),
        ("a-b c-d e-f", None),
        ("1=2", None),
        ("0=1 is false", None),
        ("1=2 1=3", None),
    ],
)
def test_escapes_go_and_real_words_stay(tmp_path, leaves, words):
    tagged = "".join(f"(ID {leaf})" for leaf in leaves.split())
    (tmp_path / "a").write_text(f"( (IP (CODE {tagged})))")
    assert read_treebank(tmp_path)[0].words() == (words or leaves).split()


def test_leaves(tmp_path):
    (tmp_path / "a").write_text("(S (CD 5\xa0ml) (NC élu-LRB-e-RRB-s))", encoding="utf-8")
    assert read_treebank([tmp_path])[0].words() == ["5\xa0ml", "élu(e)s"]


@pytest.mark.parametrize("tree", [SENT, CLEAN, f"( {SENT})", f"(TOP {SENT})"])
@pytest.mark.parametrize("stray", ["", ")"])
def test_missing_bracket_names_its_tree(read, tree, stray):
    lines = [tree] * 40
    lines[2] = tree[:-1]
    lines[30] += stray
    with pytest.raises(DataError, match=r"trees.mrg, line 3: this tree lacks a '\)'"):
        read("\n".join(lines))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no trees"),
        ("(())\n( (-NONE- *))", "no trees"),
        (f"{SENT}\n(S (NP (chat)) (V dort))", r"line 2: \(chat\) lacks a word or a tag"),
        (f"(ROOT\n {SENT}\n\n{CLEAN})", "line 1: this tree lacks"),
        ("(X " * MAX_DEPTH + "x" + ")" * MAX_DEPTH, "levels deep"),
        (f"{SENT}\n(S (VP (VB 0=range) (PRT 2=bien)) (NP 1=tout))", "line 2: .* discontinuous"),
        ("(S (VP (VB 1=range) (PRT 3=bien)) (NP 2=tout))", "discontinuous"),
        (f"{SENT}\n/* a note\n{SENT}", "line 2: end this comment"),
        (f"/* a note */ {SENT}\n{SENT}", "line 1: end this comment"),
        ("<text><SENT/></text>", r"named \*.xml"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(DataError, match=message):
        read(text)
    assert gc.isenabled()


def test_failed_parses_are_kept_for_scoring(tmp_path):
    path = tmp_path / "predicted"
    path.write_text(f"(ROOT )\n(())\n{SENT}\n()\n(TOP (S ))\n", encoding="utf-8")
    empty = "(ROOT )"
    assert list(map(str, Treebank([path]))) == [empty, empty, CLEAN, empty, empty]
    with pytest.raises(DataError, match="4 of 5 trees can't be used"):
        read_treebank(path)


def test_what_is_left_out_is_counted(tmp_path, caplog):
    caplog.set_level("INFO")
    (tmp_path / "a.mrg").write_text(f"{SENT}\n(())\n{SENT}\n", encoding="utf-8")
    for name in ["b.mrg", "a.mrg.bak", "renumber.sh", ".DS_Store"]:
        (tmp_path / name).write_text("# no trees")
    assert len(read_treebank(tmp_path)) == 2
    assert "1 of 3 trees can't be used: 1 with no words (first: tree 2)" in caplog.text
    assert "1 of 2 files hold no trees" in caplog.text
    assert "backups: 2, such as a.mrg.bak" in caplog.text


def test_trees_come_one_at_a_time(tmp_path):
    path = tmp_path / "trees"
    path.write_text(f"{SENT}\n(S\n", encoding="utf-8")
    trees = stream_treebank(path)
    assert str(next(trees)) == CLEAN
    with pytest.raises(DataError, match="line 2"):
        next(trees)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("(S (C 0) (N a))\n(IP-MAT (N b))", "(S (N a))"),
        ("(SENT (N à_cause))\n(SENT (P à))", "(SENT (MWN (P à) (N cause)))"),
        ("(SENT (N à_cause))\n(SENT (MWN (N a) (N b)))", "(SENT (N à_cause))"),
    ],
)
def test_a_later_tree_decides_the_conventions_even_of_a_pipe(text, first):
    reader, writer = os.pipe()
    with os.fdopen(reader), os.fdopen(writer, "w", encoding="utf-8") as stream:
        stream.write(text)
        stream.close()
        assert str(next(stream_treebank(f"/dev/fd/{reader}"))) == f"(ROOT {first})"


def test_folder(tmp_path):
    (tmp_path / "b").mkdir()
    for name in ["c.txt", "b/2.mrg", "b/1", "a.tree", "notice.mrg"]:
        (tmp_path / name).write_text(f"(N {name})")
    for name in ["LICENSE.txt", "README", "readme.md", ".DS_Store", "a.tree~"]:
        (tmp_path / name).write_text("(c) someone")
    words = [tree.words()[0] for tree in read_treebank([tmp_path])]
    assert words == ["a.tree", "b/1", "b/2.mrg", "c.txt", "notice.mrg"]

    (tmp_path / "d.mrg").write_text("damaged (N a)")
    with pytest.raises(DataError, match=r"d\.mrg, line 1"):
        read_treebank([tmp_path])


@pytest.mark.parametrize(("folder", "count"), [("craft", 30_830), ("gum/const", 4_636)])
def test_real_folders(corpora, folder, count):
    trees = read_treebank([corpora / folder])
    labels = {node.label for tree in trees for node in tree.nodes()}
    assert len(trees) == count
    assert {label for label in labels if "-" in label or "=" in label} == {"-LRB-", "-RRB-"}
