"""The manual's examples run and print what it shows, and its links lead somewhere.

In a `console` block, the lines under a `$ ` command are its whole output, standard error included.
White space is ignored, and `...` stands for any text. A command with no lines under it need only
succeed. A page's `python` blocks run as one script, which must print any comment that follows a
`print`. Its `pycon` blocks run as a doctest.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MANUAL = sorted(ROOT.glob("docs/*.md"))
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("grammars/**/*.md")]
TOPICS = ("tutorial", "explain", "lexicon", "report", "fragments", "explorer", "parsing")
TOPICS += ("likelihood", "any-trees", "grafting", "treebanks")
RUNNABLE = ("README.md", *[f"docs/{topic}.md" for topic in TOPICS])
"""The other pages' Python needs files or extras that only a reader has."""


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def commands(text):
    """Each command of the console blocks, with the output that is shown for it."""
    session = "".join(blocks(text, "console")).replace("\\\n", "")
    return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE)


def is_shown(shown, printed):
    parts = [re.escape(" ".join(part.split())) for part in shown.split("...")]
    return not shown or re.fullmatch(".*".join(parts), " ".join(printed.split())) is not None


def prose(text):
    return re.sub(r"^ *```.*?^ *```$", "", text, flags=re.MULTILINE | re.DOTALL)


def links(text):
    without_code = re.sub(r"`[^`\n]*`", "", prose(text))
    return re.findall(r"\]\((?!https?:)([^)\s]+)\)", without_code)


def anchors(text):
    """The names that GitHub gives to the headings."""
    headings = re.findall(r"^#+ (.*)", prose(text), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(read(target)))


def test_commands_are_read_with_their_output():
    text = "```sh\n$ make\n```\n```console\n$ a \\\n  b\none\n\ntwo\n$ c\n```\n"
    assert commands(text) == [("a   b", "one\n\ntwo\n"), ("c", "")]


def test_only_white_space_and_dots_excuse_a_difference():
    assert is_shown("a  ...\n...\nc\n", "a\t0.5\nb\nc\n")
    assert not any(is_shown("a ... [c]\n", wrong) for wrong in ("a b c", "a b [c] d", "z a [c]"))


def test_a_link_needs_its_file_and_its_heading():
    found = links("[`a`](limits.md#text) [b](limits.md#no) [c](no.md) `[d](e)` [f](https://g)")
    assert [resolves(link, ROOT / "docs/model.md") for link in found] == [True, False, False]


def test_links_resolve():
    broken = [
        f"{page.relative_to(ROOT)}: {link}"
        for page in PAGES
        for link in links(read(page))
        if not resolves(link, page)
    ]
    assert not broken, "\n".join(broken)


def test_the_readme_lists_every_page():
    table = read("README.md").partition("\n## Manual\n")[2].partition("\n## ")[0]
    assert {f"docs/{page.name}" for page in MANUAL} - set(links(table)) == set()


def test_the_files_that_the_architecture_names_exist():
    named = set(re.findall(r"`([\w/]+\.pyx?)`", read("docs/architecture.md")))
    named -= {"cext/NAME.pyx", "mwe/sources/pauses.py"}
    folders = ROOT, ROOT / "tsg", ROOT / "tsg/pipeline/train"
    assert named
    assert {name for name in named if not any((f / name).exists() for f in folders)} == set()


def test_every_page_with_a_command_is_run():
    with_commands = {f"docs/{page.name}" for page in MANUAL if commands(read(page))}
    assert with_commands <= set(RUNNABLE)


@pytest.mark.parametrize(
    "page", [page for page in MANUAL if blocks(read(page), "pycon")], ids=lambda page: page.name
)
def test_python_sessions_print_what_is_shown(page):
    session = "".join(blocks(read(page), "pycon"))
    test = doctest.DocTestParser().get_doctest(session, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


@pytest.mark.parametrize("page", RUNNABLE)
def test_examples_print_what_is_shown(page, tmp_path):
    def output_of(*program):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        result = subprocess.run(
            program,
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            input="",
            capture_output=True,
            encoding="utf-8",
        )
        assert result.returncode == 0, f"{program[-1]}\n{result.stderr}"
        return result.stdout + result.stderr

    shutil.copytree(ROOT / "docs/examples", tmp_path / "docs/examples")
    text = read(page)
    for command, shown in commands(text):
        printed = output_of("bash", "-e", "-o", "pipefail", "-c", command)
        assert is_shown(shown, printed), f"$ {command}\n{printed}"
    if script := "\n".join(blocks(text, "python")):
        printed = output_of(sys.executable, "-c", script)
        for shown in re.findall(r"print\(.*\)  # (.*)", script):
            assert shown in printed
