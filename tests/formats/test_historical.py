import pytest

import tsg
from tsg.lang.languages import language_of

MCVF = """\
( (CODE <P_1>))
( (IP-MAT (NP-SBJ *pro*) (VJ dort) (CP-THT (C 0) (IP-SUB (NP-SBJ *T*-1) (VJ rit))) (PONFP .))
  (ID TOY,1.1))
( (CODE (NUM II) (PONFP .)) (ID TOY,1.2))
"""


@pytest.fixture
def write(tmp_path):
    def write_file(text, name="a.psd"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write_file


def test_only_words_remain(write, caplog):
    trees = tsg.read_treebank(write(MCVF))
    assert list(map(str, trees)) == ["(ROOT (IP (VJ dort) (CP (IP (VJ rit))) (PONFP .)))"]
    assert not caplog.text
    assert language_of(trees).name == "neutral"


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        # MCVF
        ("(PP (P d@) (CODE <P_2>) (NP (D @u) (NCS roi)))", "(PP (P+D du) (NP (NCS roi)))"),
        ("(P a@) (D @u@) (WPRO @quel) (ADV tres@) (Q tot)", "(P+D+WPRO auquel) (ADV tres) (Q tot)"),
        ("(PON <paren>) (PON <$$paren>) (PON <<)", "(PON -LRB-) (PON -RRB-) (PON «)"),
        ("(D un[e]) (P <bracket>a<$$bracket>) (PON <bracket>)", "(D une) (P a) (PON [)"),
        ("(NCS avant-garde) (PON -) (VJ vient)", "(NCS avant-garde) (PON -) (VJ vient)"),
        ("(NUM 0) (SYM *) (SYM $) (VJ *) (WNP-1 0) (NP )", "(NUM 0) (SYM *) (SYM $)"),
        # IcePaHC
        ("(NP-SBJ *con*-D) (N-N dagur$-dagur) (D-N $inn-hinn) (. .-.)", "(N+D dagurinn) (. .)"),
        ("(NUM-N 0-núll) (, ---) (NPR A<dash/>lið-a<dash/>lið)", "(NUM 0) (, -) (NPR A-lið)"),
        ('(" "-"-") (NPR Vestur-Ey-vestur-ey) (LB |-|)', '(" ") (NPR Vestur-Ey)'),
        # Keyaki
        ("(NP;*SBJ* (N 犬)) (NP-OB1 *を*) (NP-SBJ;{MAN} (N 人))", "(NP (N 犬)) (NP (N 人))"),
    ],
)
@pytest.mark.parametrize("frame", ["( (FRAG {}) (ID 1))", "( (IP-MAT {}))"])
def test_forms_read_the_same_when_converted(write, frame, given, expected):
    (tree,) = tsg.read_treebank(write(frame.format(given)))
    assert " ".join(map(str, tree.children[0].children)) == expected
    assert tsg.read_treebank(write(str(tree), "converted.mrg")) == [tree]


def test_each_file_of_a_folder_has_its_own_conventions(write):
    write("( (IP-MAT (C 0) (N hús-hús) (N menn-maður)) (ID 1))", "a.psd")
    write("( (IP-MAT (N avant-garde) (V vient)) (ID 1))", "b.psd")
    folder = write("( (S (NN 0) (NN *)))", "c.mrg").parent
    words = [tree.words() for tree in tsg.read_treebank(folder)]
    assert words == [["hús", "menn"], ["avant-garde", "vient"], ["0", "*"]]


def test_a_word_without_a_tag_is_refused(write):
    with pytest.raises(tsg.DataError, match=r"line 5: \(sem.* lacks a word or a tag"):
        tsg.read_treebank(write(f"{MCVF}( (IP-MAT (N a) (sem-sem)))"))


def test_a_model_parses_plain_words(write):
    gold = write(MCVF * 5)
    (parsed,) = tsg.load(tsg.train(gold, preset="paper", sweeps=0)).parse("dort rit.")
    assert tsg.evaluate(gold, [parsed.tree] * 5)["brackets"].value == 100
