import pytest

from tsg.errors import DataError, SettingError
from tsg.formats.brackets import parse_tree
from tsg.metrics.evaluate import evaluate

GOLD = [
    "(ROOT (S (MWN (N a) (N b)) (VP (V c) (MWADV (P d) (N e))) (PONCT .)))",
    "(ROOT (S (MWN (N f) (N g))))",
]
PREDICTED = [
    "(ROOT (S (MWP (N a) (A b)) (VP (V c) (MWADV (P d) (N e)) (N .))))",
    "(ROOT (S (NP (N f) (N g))))",
]


def trees(texts):
    return map(parse_tree, texts)


def counts(score):
    return score.correct, score.gold, score.predicted


def write(path, lines):
    path.write_text("".join(line + "\n" for line in lines), "utf-8")
    return path


def cupt(path, *sentences):
    """Each word is written form/lemma/mark."""
    lines = ["# global.columns = ID FORM LEMMA PARSEME:MWE"]
    for sentence in sentences:
        words = enumerate(sentence.split(), 1)
        lines += [*(f"{number}/{word}".replace("/", "\t") for number, word in words), ""]
    return write(path, lines)


def test_every_measure_of_trees():
    train = trees(["(ROOT (MWN (N A) (N B)))"])
    result = evaluate(trees(GOLD), trees(PREDICTED), train=train)
    lineages = [2 * 3 / 4 + 3 + 2 / 3, 2 * 3 / 4]
    assert {name: score.value for name, score in result.scores.items()} == pytest.approx(
        {
            "mwe": 80,
            "mwe_labelled": 40,
            "mwe_weighted": 100 / 3,
            "mwe_seen": 100,
            "mwe_unseen": 200 / 3,
            "brackets": 50,
            "exact_match": 0,
            "leaf_ancestor_words": 100 * sum(lineages) / 8,
            "leaf_ancestor_sentences": 50 * (lineages[0] / 6 + lineages[1] / 2),
            "tags": 75,
        }
    )
    assert (result["mwe"].precision, result["mwe"].recall) == pytest.approx((100, 200 / 3))
    labels = {label: counts(score) for label, score in result.labels.items()}
    assert labels == {"MWN": (0, 2, 0), "MWADV": (1, 1, 1), "MWP": (0, 0, 1)}


def test_gold_tags_decide_what_punctuation_is():
    only_marks = ["(ROOT (S (PONCT !)))"]
    result = evaluate(trees(GOLD + only_marks), trees(PREDICTED + only_marks), punctuation=False)
    assert counts(result["brackets"]) == (4, 6, 6)
    assert result["tags"].value == pytest.approx(600 / 7)
    assert result["exact_match"].value == 0


def test_the_length_limit_counts_punctuation():
    assert evaluate(trees(GOLD), trees(GOLD), max_length=5, punctuation=False).sentences == 1
    assert evaluate(trees(GOLD), trees(GOLD), max_length=6).sentences == 2
    with pytest.raises(DataError, match="raise the limit"):
        evaluate(trees(GOLD), trees(GOLD), max_length=1)


def test_nothing_to_count_is_no_score():
    plain = ["(S (N a))"]
    result = evaluate(trees(plain), trees(plain), against=trees(plain), resamples=0)
    assert (result["mwe"].value, result["mwe_weighted"].value) == (None, None)
    assert (result["brackets"].value, result["brackets"].interval) == (100, None)
    assert "mwe" not in result.against


@pytest.mark.parametrize("failed", ["", "()", "(())", "(ROOT )"])
@pytest.mark.parametrize(("index", "found"), [(0, 2), (1, 4)])
def test_a_failed_parse_misses_everything(tmp_path, failed, index, found):
    lines = [failed if number == index else tree for number, tree in enumerate(GOLD)]
    result = evaluate(write(tmp_path / "gold", GOLD), write(tmp_path / "system", [*lines, ""]))
    assert (result.no_parse, counts(result["brackets"])) == (1, (found, 6, found))
    assert result["exact_match"].value == result["leaf_ancestor_sentences"].value == 50


@pytest.mark.parametrize(
    ("gold", "predicted"),
    [
        (GOLD, ["", GOLD[0], "", GOLD[1], ""]),
        (GOLD, [tree.replace(" (", "\n (") + "\n" for tree in GOLD]),
        ([GOLD[0], "", GOLD[1]], [GOLD[0], "(ROOT )", GOLD[1]]),
    ],
)
def test_spacing_is_no_failed_parse(tmp_path, gold, predicted):
    result = evaluate(write(tmp_path / "gold", gold), write(tmp_path / "system", predicted))
    assert (result.sentences, result.no_parse, result["brackets"].value) == (2, 0, 100)


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        (GOLD[:1], r"sentence 2: 'f g' of .* is missing \(2 gold sentences, 1 predicted\)"),
        (GOLD[1:], "sentence 1: word 1 is 'f', not 'a' as in the gold trees"),
        (GOLD * 2, "sentence 3: 'a b c d e .' is not in"),
        ([GOLD[0], "(S (N f))"], "sentence 2: word 2 is nothing"),
    ],
)
def test_scoring_stops_at_the_first_difference(predicted, message):
    with pytest.raises(DataError, match=message):
        evaluate(trees(GOLD), trees(predicted))


def test_the_paired_test():
    same = evaluate(trees(GOLD * 20), trees(PREDICTED * 20), against=trees(PREDICTED * 20))
    assert (same.against["mwe"].interval, same.against["mwe"].p_value) == ((0, 0), 1)
    better = evaluate(trees(GOLD * 20), trees(GOLD * 20), against=trees(PREDICTED * 20))
    assert (better.against["mwe"].second, better.against["mwe"].difference) == (80, 20)
    assert better.against["exact_match"].p_value == 1 / 1001


def test_parseme_measures(tmp_path):
    gold = cupt(tmp_path / "gold", "as/a/1:VID;2:IRV b/b/1;2 c/c/3:VID d/d/* e/e/3 f/f/4:X")
    system = cupt(tmp_path / "system", "as/_/1:VID b/_/1 c/_/2:IRV d/_/2 e/_/2 f/_/_")
    train = cupt(tmp_path / "train", "b/b/1:VID a/a/1")
    result = evaluate(gold, system, train=train)
    expected = {
        "mwe": (1, 4, 2),
        "mwe_gappy": (0, 1, 0),
        "mwe_seen": (0, 0, 0),
        "parseme_mwe": (1, 3, 2),
        "parseme_tokens": (4, 5, 5),
        "parseme_continuous": (1, 2, 2),
        "parseme_one_token": (0, 1, 0),
        "parseme_seen": (1, 1, 1),
        "parseme_unseen": (0, 2, 1),
    }
    assert {name: counts(result[name]) for name in expected} == expected
    assert counts(result.labels["VID"]) == (1, 2, 1)
    assert counts(result.label_tokens["VID"]) == (2, 4, 2)


def test_what_cupt_refuses(tmp_path):
    gold, blind = cupt(tmp_path / "gold", "a/a/*"), cupt(tmp_path / "blind", "a/a/_")
    assert evaluate(gold, blind).no_parse == 1
    with pytest.raises(DataError, match=r"blind, line 1: .*unannotated"):
        evaluate(blind, gold)
    with pytest.raises(DataError, match="other, line 1, sentence 1: word 1 is 'b'"):
        evaluate(gold, cupt(tmp_path / "other", "b/b/*"))
    with pytest.raises(DataError, match="no PARSEME:MWE column"):
        evaluate(gold, write(tmp_path / "ud", ["1\ta" + "\t_" * 8]))
    with pytest.raises(DataError, match="trees can't be scored against cupt"):
        evaluate(gold, trees(GOLD))
    with pytest.raises(SettingError):
        evaluate(gold, gold, punctuation=False)


@pytest.mark.parametrize("root", ["S1", "TOP", "VROOT"])
def test_the_root_is_no_bracket(tmp_path, root):
    renamed = [tree.replace("ROOT", root) for tree in GOLD]
    for predicted in (trees(renamed), write(tmp_path / "system", renamed)):
        assert evaluate(trees(GOLD), predicted)["brackets"].value == 100


def test_a_pair_of_verbal_brackets_is_one_mwe():
    pair = ["(SENT (PONCT -) (VN (MWV (V va)) (PONCT ,) (ADV là) (MWV (A bon) (N train))))"]
    linked = [pair[0].replace("MWV", "MWV-LINK1")]
    assert counts(evaluate(trees(linked), trees(pair), punctuation=False)["mwe"]) == (1, 1, 1)


@pytest.mark.parametrize(
    ("gold", "predicted", "expected"),
    [
        ("MWN MWADV VID", "NID AdvID VID", {"MWN": 1, "MWADV": 1, "VID": 1}),
        ("NID AdvID VID", "MWN MWADV VID", {"NID": 1, "AdvID": 1, "VID": 1}),
        ("MWN MWP VID", "NID AdvID LVC.full", {"MWN": 1}),
        ("MWV MWV", "VID IRV", {"MWV": 2}),
        ("MWCL VPC.full", "PronID IVPC.full", {"MWCL": 1, "VPC.full": 1}),
        ("MWCL MWPRO", "MWPRO MWCL", {}),
        ("NID NV.VID", "MWN MWN", {"MWN": 2}),
        ("NID NV.VID", "NV.VID NID", {}),
        ("VID IRV IRV", "MWV VID IRV", {"IRV": 1}),
    ],
)
def test_bracket_labels_match_their_categories(tmp_path, gold, predicted, expected):
    gold, predicted = (
        cupt(tmp_path / name, *[f"a/a/1:{label} b/b/1" for label in labels.split()])
        for name, labels in (("gold", gold), ("system", predicted))
    )
    result = evaluate(gold, predicted)
    assert {name: s.correct for name, s in result.labels.items() if s.correct} == expected
    assert result["mwe_labelled"].correct == sum(expected.values())


def test_a_folder_of_cupt(tmp_path):
    (tmp_path / "gold").mkdir()
    cupt(tmp_path / "gold/1.cupt", "a/a/1:VID")
    cupt(tmp_path / "gold/2.cupt", "b/b/1:VID")
    result = evaluate(tmp_path / "gold", cupt(tmp_path / "system", "a/a/1:VID", "b/b/*"))
    assert counts(result["mwe"]) == (1, 2, 1)


def test_what_is_left_out_is_counted(caplog):
    gold, second = trees([*GOLD, "(())"]), trees([GOLD[0], "(())"])
    assert evaluate(gold, trees(GOLD), against=second, max_length=5).sentences == 1
    assert "1 of 3 trees can't be used" in caplog.text
    assert "1 of 2 sentences have over 5 words" in caplog.text
    assert "1 of 1 sentences have no parse" in caplog.text
    with pytest.raises(DataError, match="2 of 3 trees can't be used"):
        evaluate(trees(["(())", "(())", GOLD[0]]), trees(GOLD[:1]))


def test_training_data_must_mark_its_mwes(tmp_path, caplog):
    gold = cupt(tmp_path / "gold", "a/a/1:VID")
    evaluate(gold, gold, train=cupt(tmp_path / "some", "a/a/1:VID", "b/b/_"))
    assert "1 of 2 sentences can't be used" in caplog.text
    with pytest.raises(DataError, match="blind: 1 of 1 sentences can't be used"):
        evaluate(gold, gold, train=[gold, cupt(tmp_path / "blind", "a/a/_")])
    with pytest.raises(DataError, match="no MWE to count as seen"):
        evaluate(trees(GOLD), trees(GOLD), train=trees(["(S (N a))"]))
