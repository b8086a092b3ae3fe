"""A list of expressions has its own encoding, and every given file serves or is refused."""

import json

import pytest

TEXT = "Le chat éléphant dort."
ENTRY = "chat éléphant\tMWN\n"


@pytest.fixture(params=["utf-8", "cp1252"])
def listed(request, tmp_path):
    """A list and its options, beside text and a tree in cp1252."""
    (tmp_path / "text").write_text(TEXT, "cp1252")
    (tmp_path / "tree").write_text("(NP (NC chat) (NC éléphant))", "cp1252")
    (tmp_path / "list").write_text(ENTRY, request.param)
    own = [] if request.param == "utf-8" else ["--list-encoding", request.param]
    return [tmp_path / "list", "--encoding", "cp1252", *own]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("parse text --lexicon", "[MWN chat éléphant]"),
        ("lexicon text --lexicon", "\tlist\t"),
        ("graft tree --list", "(MWN (NC chat) (NC éléphant))"),
    ],
)
def test_a_list_does_not_take_the_encoding_of_the_text(
    run_here, tmp_path, listed, command, expected
):
    assert expected in run_here(*command.split(), *listed, cwd=tmp_path).stdout


def test_verbal(run_here):
    text = "La réunion du conseil général a eu lieu."
    record = json.loads(run_here("parse", "--verbal", "--format", "jsonl", stdin=text).stdout)
    assert [mwe["text"] for mwe in record["mwes"]] == ["eu lieu"]
    assert "brackets" in run_here("parse", "--verbal", "--format", "tree", status=2).stderr


@pytest.mark.parametrize(
    ("option", "content"), [("--text", "a b"), ("--mwes", "1\ta" + "\t_" * 8 + "\t1:VID")]
)
def test_a_file_that_too_few_trees_would_leave_unused(run_here, tmp_path, option, content):
    (tmp_path / "tree").write_text("(SENT (NC a))")
    (tmp_path / "given").write_text(content)
    arguments = ["tree", "-o", "model", "--set", "evidence=training,ngrams", option, "given"]
    assert "and 5 trees; drop it" in run_here("train", *arguments, cwd=tmp_path, status=2).stderr


def test_raw_text_with_no_words(run_here, tmp_path, demo_treebank):
    (tmp_path / "text").write_text("\n")
    arguments = [demo_treebank, "-o", "model", "--preset", "ngram", "--text", "text"]
    assert "text: no text" in run_here("train", *arguments, cwd=tmp_path, status=1).stderr


@pytest.mark.parametrize(
    "content",
    [
        "Locution;Catégorie\nchat triste;MWN",
        "chat triste;mwn",
        "chat triste;MWN\nchien gai",
        "chat triste\t3",
    ],
    ids=["French header", "lower case", "a row with no separator", "counts"],
)
def test_an_entry_is_found_with_a_real_label(run_here, tmp_path, content):
    (tmp_path / "list.csv").write_text(content, "utf-8")
    result = run_here("parse", "--lexicon", "list.csv", stdin="Le chat triste dort.", cwd=tmp_path)
    assert result.stdout == "Le [MWN chat triste] dort.\n"


@pytest.mark.parametrize(("word", "code"), [("z", "1:VID"), ("a", "_")])
def test_annotations_that_teach_nothing_stop_training(run_here, tmp_path, word, code):
    (tmp_path / "a.mrg").write_text("(SENT (NC a))\n" * 6)
    (tmp_path / "all.cupt").write_text("1\ta" + "\t_" * 8 + "\t*\n")
    (tmp_path / "own.cupt").write_text(f"1\t{word}" + "\t_" * 8 + f"\t{code}\n")
    arguments = ["a.mrg", "--mwes", "all.cupt", "--mwes", "own.cupt", "-o", "model", "--jobs", 1]
    result = run_here("train", *arguments, cwd=tmp_path, status=1)
    assert "own.cupt: 1 of 1 sentences can't be used" in result.stderr
