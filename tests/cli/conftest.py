import shutil
import sys

import click
import pytest

from tsg.cli import tsg

CONLLU = (
    "# note = kept\n1\tEn\t_\t_\t_\t_\t0\troot\t_\tA=b\n2\teffet\t_\t_\t_\t_\t1\tfixed\t_\t_\n\n"
)
CUPT = "1\tEn\t_\t_\t_\t_\t_\t_\t_\t_\t1:AdvID\n2\teffet\t_\t_\t_\t_\t_\t_\t_\t_\t1\n\n"


@pytest.fixture
def workplace(tmp_path, monkeypatch, demo_treebank, demo_model):
    """The current folder, with a small file of each kind."""
    shutil.copy(demo_treebank, tmp_path / "trees.mrg")
    shutil.copy(demo_model("paper"), tmp_path / "my.tsg")
    for name, text in {"text.txt": "En effet .\n", "ud.conllu": CONLLU, "gold.cupt": CUPT}.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def call(monkeypatch):
    """Run a command in this process, which is quick, and return its error message or ''.

    Unlike click's runner, this takes real files as standard streams, as a shell gives them.
    """

    def call_tsg(command, status=0, **streams):
        with monkeypatch.context() as patch:
            for name, stream in streams.items():
                patch.setattr(sys, name, stream)
            try:
                found, message = tsg.main(command.split(), standalone_mode=False) or 0, ""
            except click.ClickException as error:
                found, message = error.exit_code, error.message
        assert found == status, f"{command}: {message}"
        return message

    return call_tsg
