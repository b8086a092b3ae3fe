import shutil

import pytest

CUPT = "1\tEn\t_\t_\t_\t_\t_\t_\t_\t_\t*\n2\teffet\t_\t_\t_\t_\t_\t_\t_\t_\t*\n\n"


@pytest.fixture
def folder(tmp_path, demo_treebank, demo_model):
    shutil.copy(demo_treebank, tmp_path / "trees.mrg")
    shutil.copy(demo_model("pa-pcfg"), tmp_path / "my.tsg")
    (tmp_path / "text.txt").write_text("En effet .\n")
    (tmp_path / "words.cupt").write_text(CUPT)
    (tmp_path / "link.txt").symlink_to("text.txt")
    return tmp_path


@pytest.mark.parametrize(
    "command",
    [
        "parse text.txt -m my.tsg -o my.tsg",
        "parse text.txt -m my.tsg -o link.txt",
        "parse words.cupt -m my.tsg --input conllu -o words.cupt",
        "lexicon text.txt -m my.tsg -o text.txt",
        "eval trees.mrg trees.mrg -o trees.mrg",
        "report my.tsg -o my.tsg",
        "explore -m my.tsg --treebank trees.mrg -o trees.mrg",
        "convert trees.mrg --format tokens -o trees.mrg",
        "graft trees.mrg --list text.txt --report text.txt",
        "export -m my.tsg --format cdec --weights my.tsg",
        "morph project --source - --target - --extra-text - text.txt -o text.txt",
    ],
)
def test_no_output_destroys_an_input(run, folder, command):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert "is an input too" in run(*command.split(), cwd=folder, status=2).stderr
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("parse -m my.tsg --input conllu --format cupt", "words.cupt"),
        ("convert", "trees.mrg"),
        ("graft --list text.txt", "trees.mrg"),
    ],
)
def test_a_file_can_be_rewritten_in_place(run, folder, command, name):
    expected = run(*command.split(), name, cwd=folder).stdout
    run(*command.split(), name, "-o", name, cwd=folder)
    assert (folder / name).read_text(encoding="utf-8") == expected


@pytest.mark.parametrize("command", ["parse", "lexicon", "export --terminals"])
def test_columns_are_not_taken_for_text(run, folder, command):
    result = run(*command.split(), "words.cupt", "-m", "my.tsg", cwd=folder, status=2)
    assert "add --input conllu" in result.stderr


def test_invisible_characters_are_no_sentence_to_explain(run, folder):
    assert "no words" in run("explain", "\u200b", "-m", "my.tsg", cwd=folder, status=2).stderr
