"""The commands and the Python in the README and the tutorial run as they are written."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TOPICS = ("tutorial", "explain", "lexicon", "report", "fragments", "explorer", "parsing")
TOPICS += ("likelihood", "any-trees")
PAGES = ("README.md", *[f"docs/{topic}.md" for topic in TOPICS])


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def programs(text):
    """Each `$ ` command of the console blocks, and then the Python blocks as one script."""
    session = "".join(blocks(text, "console")).replace("\\\n", "")
    for command in re.findall(r"^\$ (.*)", session, re.MULTILINE):
        yield ["bash", "-e", "-o", "pipefail", "-c", command]
    if script := "\n".join(blocks(text, "python")):
        yield [sys.executable, "-c", script]


def test_only_prompted_lines_and_python_are_run():
    text = "```sh\n$ make\n```\n```console\n$ a \\\n  b\noutput\n$ c\n```\n```python\nd\n```\n"
    assert [program[-1] for program in programs(text)] == ["a   b", "c", "d\n"]


@pytest.mark.parametrize("page", PAGES)
def test_page_runs(page, tmp_path):
    found = list(programs((ROOT / page).read_text(encoding="utf-8")))
    if not found:
        pytest.skip("the page has no console or python block")
    shutil.copytree(ROOT / "docs/examples", tmp_path / "docs/examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for program in found:
        result = subprocess.run(
            program,
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            input="",
            capture_output=True,
            encoding="utf-8",
        )
        assert result.returncode == 0, f"{program[-1]}\n{result.stderr}"
    if page == "docs/tutorial.md":
        assert "\tnew\t" in (tmp_path / "new.tsv").read_text(encoding="utf-8")
