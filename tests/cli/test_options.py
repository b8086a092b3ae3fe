import shutil

import pytest

CUPT = "1\tEn\t_\t_\t_\t_\t_\t_\t_\t_\t*\n2\teffet\t_\t_\t_\t_\t_\t_\t_\t_\t*\n\n"


@pytest.fixture
def folder(tmp_path, demo_model):
    shutil.copy(demo_model("pa-pcfg"), tmp_path / "my.tsg")
    (tmp_path / "words.cupt").write_text(CUPT)
    return tmp_path


@pytest.mark.parametrize("command", ["parse", "lexicon", "export --terminals"])
def test_columns_are_not_taken_for_text(run_here, folder, command):
    result = run_here(*command.split(), "words.cupt", "-m", "my.tsg", cwd=folder, status=2)
    assert "add --input conllu" in result.stderr


def test_invisible_characters_are_no_sentence_to_explain(run_here, folder):
    assert "no words" in run_here("explain", "\u200b", "-m", "my.tsg", cwd=folder, status=2).stderr


@pytest.mark.parametrize("command", ["graft --list -", "export --restore - --tokens -"])
def test_standard_input_serves_one_input_only(run_here, command):
    assert "only one file" in run_here(*command.split(), status=2).stderr
