import pytest

from tsg.errors import DataError
from tsg.formats.treebank import read_treebank
from tsg.pipeline.graft.grafting import graft_layer, graft_list
from tsg.trees.graft import Obstacle
from tsg.trees.sentence import bracketed_mentions
from tsg.trees.tree import ROOT, Tree


def flat(*sentences):
    return [Tree(ROOT, tuple(Tree("T", word=word) for word in text.split())) for text in sentences]


def mentions(result):
    return [bracketed_mentions(tree) for tree in result.trees]


def obstacles(result):
    return [(skipped.text, skipped.obstacle) for skipped in result.skipped]


@pytest.fixture
def layer(tmp_path):
    """A file with these columns, from sentences whose rows are separated by commas."""

    def write(columns, *sentences):
        body = "\n\n".join(sentences).replace(", ", "\n").replace(" ", "\t")
        (tmp_path / "layer").write_text(f"# global.columns = ID FORM {columns}\n{body}", "utf-8")
        return [tmp_path / "layer"]

    return write


@pytest.mark.parametrize(
    ("features", "relation", "label"),
    [("ExtPos=CCONJ", "case", "MWC"), ("_", "case", "MWP"), ("_", "root", "MWADV")],
)
def test_fixed_and_its_label(layer, features, relation, label):
    rows = f"1 as ADV {features} 0 {relation}, 2 well X _ 1 fixed, 3 as X _ 2 fixed:x"
    result = graft_layer(flat("as well as"), layer("UPOS FEATS HEAD DEPREL", rows))
    assert mentions(result) == [[(label, (0, 1, 2))]]


@pytest.mark.parametrize(
    ("relations", "expected"),
    [
        ([], []),
        (["compound"], [("MWN", (0, 1)), ("MWV", (2, 3))]),
        (["compound:prt"], [("MWV", (2, 3))]),
    ],
)
def test_chosen_relations(layer, relations, expected):
    rows = "1 ice X 2 compound, 2 cream NOUN 3 nsubj, 3 ran VERB 0 root, 4 out X 3 compound:prt"
    paths = layer("UPOS HEAD DEPREL", rows)
    assert mentions(graft_layer(flat("ice cream ran out"), paths, relations=relations)) == [
        expected
    ]


@pytest.mark.parametrize(
    ("words", "tokens"),
    [("( lors du bal", (1, 2)), ("-LSB- lors de le bal", (1, 2)), ("[ lo rs du bal", (1, 2, 3))],
)
def test_other_tokenisations(layer, words, tokens):
    rows = "1 [ *, 2 lors 1:ADP, 3-4 du *, 3 de 1, 4 le *, 5 bal *"
    assert mentions(graft_layer(flat(words), layer("PARSEME:MWE", rows))) == [[("MWP", tokens)]]


def test_a_noun_with_its_preposition_is_adverbial(layer):
    paths = layer("UPOS HEAD DEPREL PARSEME:MWE", "1 by ADP 2 case 1, 2 heart NOUN 0 root 1")
    assert mentions(graft_layer(flat("by heart"), paths)) == [[("MWADV", (0, 1))]]


def test_sentences_in_another_order_and_repeated(layer):
    paths = layer("PARSEME:MWE", "1 a 1:VID, 2 b 1", "1 c 1:MWN, 2 d 1", "1 a *, 2 b *")
    result = graft_layer(flat("c d", "a b", "a b"), paths)
    assert mentions(result) == [[("MWN", (0, 1))], [("MWV", (0, 1))], []]


def test_what_gets_no_bracket_is_reported(layer):
    paths = layer(
        "PARSEME:MWE",
        "1 a 1:VID, 2 b 2:NPP|NE-LOC|_, 3 c 1;2",
        "1 d 1:X;2:X, 2 e 1;2, 3 f 2",
        "1 g 1:X, 2 h 1, 3 i 2:X, 4 j 2, 5 k *",
        "1 y 1:X, 2 z 1",
    )
    result = graft_layer(flat("a b c", "d e f", "gh i jk"), paths)
    assert result.bracketed == 1
    assert dict(obstacles(result)) == {
        "a c": Obstacle.GAP,
        "b c": Obstacle.NAME,
        "d e": Obstacle.OVERLAP,
        "g h": Obstacle.ONE_WORD,
        "i j": Obstacle.INSIDE_WORD,
        "y z": Obstacle.ABSENT,
    }


def test_a_tree_without_annotation_is_not_taken_to_have_no_mwes(layer):
    trees, paths = flat("a", "b", "c"), layer("PARSEME:MWE", "1 a *", "1 b _")
    with pytest.raises(DataError, match="tree 2, 'b', is not annotated"):
        graft_layer(trees, paths)
    assert graft_layer(trees, paths, unmatched="keep").trees == trees
    assert graft_layer(trees, paths, unmatched="drop").trees == trees[:1]
    with pytest.raises(DataError, match=r"2 of 2 sentences .* 1 with no tree .* 1 with _"):
        graft_layer(trees[1:], paths, unmatched="keep")


@pytest.mark.parametrize(
    ("rows", "message"),
    [("1 a _ _, 2 b _ _", "no dependencies"), ("1 a 0 root, 2 b 9 fixed", "HEAD of word 2")],
)
def test_bad_dependencies(layer, rows, message):
    with pytest.raises(DataError, match=message):
        graft_layer(flat("a b"), layer("HEAD DEPREL", rows))


def test_list(tmp_path):
    path = tmp_path / "list"
    path.write_text("d’abord\tADV\ntout d'abord\na part\nmise en œuvre\tMWN", encoding="utf-8")
    result = graft_list(flat("Tout d' abord apart", "d' abord MISE EN OEUVRE"), path)
    assert mentions(result) == [[("MWE", (0, 1, 2))], [("MWADV", (0, 1)), ("MWN", (2, 3, 4))]]
    assert obstacles(result) == [("d’abord", Obstacle.OVERLAP), ("a part", Obstacle.ABSENT)]


def test_a_layer_that_is_mostly_of_other_sentences_stops_the_run(layer):
    with pytest.raises(DataError, match="2 of 3 sentences can't be used"):
        graft_layer(flat("a"), layer("PARSEME:MWE", "1 a *", "1 b *", "1 c *"))


def test_expressions_of_which_none_can_have_a_bracket_stop_the_run(layer, tmp_path):
    with pytest.raises(DataError, match="1  has a gap"):
        graft_layer(flat("a b c"), layer("PARSEME:MWE", "1 a 1:VID, 2 b *, 3 c 1"))
    (tmp_path / "list").write_text("a\nb")
    with pytest.raises(DataError, match="2  is one word"):
        graft_list(flat("a b c"), tmp_path / "list")


def test_a_layer_with_split_contractions_and_no_ranges(layer):
    paths = layer("PARSEME:MWE", "1 lors 1:ADP, 2 de 1, 3 le *, 4 bal *")
    assert mentions(graft_layer(flat("lors du bal"), paths)) == [[("MWP", (0, 1))]]


def test_gum(corpora):
    trees = read_treebank([corpora / "gum/const"])
    result = graft_layer(trees, [corpora / "gum/dep"])
    assert [tree.leaves() for tree in result.trees] == [tree.leaves() for tree in trees]
    assert sum(map(len, mentions(result))) == result.bracketed == 306
    assert obstacles(result) == [("due to", Obstacle.GAP)]
