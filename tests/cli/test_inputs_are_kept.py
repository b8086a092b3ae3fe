"""No command changes what it reads, however the input and the output are named."""

import gzip
import shutil
from pathlib import Path

import click
import pytest

import tsg
from tsg import cli
from tsg.pipeline import model as model_module

PARALLEL = "--source {file} --target {file} --links {file} --sure-links {file}"
COMMANDS = [
    "convert {path} {path} --ids {file} -o {out}",
    "eval {path} {path} --train {path} --against {path} -o {out}",
    "explain mot -m {named} --lexicon {named} -o {out}",
    "explore -m {named} --treebank {path} -o {out}",
    "export -m {named} --terminals {file} -o {out}",
    "export --restore {file} --tokens {file} -o {out}",
    "export -m {named} --format cdec -o other --weights {out}",
    "fragments -m {named} --treebank {path} --compare {named} -o {out}",
    "generate -m {named} -o {out}",
    "graft {path} --layer {path} -o {out}",
    "graft {path} --list {file} -o other --report {out}",
    "lexicon {file} -m {named} --lexicon {named} -o {out}",
    "morph eval {file} {file} -m {named} -o {out}",
    f"morph project {PARALLEL} --extra-text {{file}} {{file}} -o {{out}}",
    "morph tag {file} -m {named} -o {out}",
    "morph train {file} --embeddings {named} --parser {named} -o {out}",
    f"morph validate {PARALLEL} -o {{out}}",
    "parse {file} {file} -m {named} --lexicon {named} --input conllu --format cupt -o {out}",
    "report {named} -o {out}",
    "report {named} -o other --plot {out}",
    "score {path} {path} -m {named} --ids {file} -o {out}",
    "train {path} --config {file} --mwes {file} --ids {file} -o {out}",
    "train {path} -o other --derivations {out}",
    "train {path} --from {named} -o {out}",
    "train {path} --word-list {named} -o {out}",
    "train {path} --lexicon {named} --text {named} -o {out}",
]
"""An input is a `{named}` file, a `{file}` that may also be `-`, or a `{path}`, even a folder."""

WAYS = [
    # The input, the output, and the kinds of input that can be named in this way.
    ("data/in", "data/in", "named file path"),
    ("data/in", "./data/../data/in", "named file path"),
    ("data/in", "{here}/data/in", "named file path"),
    ("data/in", "missing/../data/in", "named file path"),
    ("data/in", "data/in/", "named file path"),
    ("data/in", "soft", "named file path"),
    ("soft", "data/in", "named file path"),
    ("data/in", "hard", "named file path"),
    ("data/in", "shortcut/in", "named file path"),
    ("data/in", "-", "named file path"),
    ("data/in", "/dev/fd/{appending}", "named file path"),
    ("/dev/fd/{reading}", "data/in", "named file path"),
    ("-", "data/in", "file path"),
    ("-", "-", "file path"),
    ("data", "data/in", "path"),
    ("data", "data/new", "path"),
    ("data", "shortcut/new", "path"),
    ("data", "hard", "path"),
    ("data", "-", "path"),
    ("links", "data/new", "path"),
    ("links", "not-yet", "path"),
]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def redirected(workplace):
    """Standard streams as `< data/in >> data/in` gives them, and many other names for that file."""
    Path("data").mkdir()
    Path("data/in").write_text("(S (N a))\n")
    Path("soft").symlink_to("data/in")
    Path("hard").hardlink_to("data/in")
    Path("shortcut").symlink_to("data")
    Path("links").mkdir()
    for name, target in {"data": "../data", "dangling": "../not-yet", "circle": "."}.items():
        Path("links", name).symlink_to(target)
    with Path("data/in").open() as stdin, Path("data/in").open("a") as stdout:
        yield {"stdin": stdin, "stdout": stdout}


@pytest.mark.parametrize("command", COMMANDS)
def test_no_input_can_be_named_as_the_output(call, workplace, redirected, command):
    before, words = contents(workplace), command.split()
    descriptors = {
        "reading": redirected["stdin"].fileno(),
        "appending": redirected["stdout"].fileno(),
    }
    others = dict.fromkeys(("named", "file", "path"), "text.txt")
    cases = [
        " ".join([*words[:place], source, *words[place + 1 :]]).replace("{out}", output)
        for place, word in enumerate(words)
        for source, output, kinds in WAYS
        if word.strip("{}") in kinds.split()
    ]
    assert cases
    for case in cases:
        message = call(case.format(here=workplace, **others, **descriptors), 2, **redirected)
        assert "is an input too" in message or "is in the input folder" in message, case
    assert contents(workplace) == before


@pytest.mark.parametrize(
    "command",
    [
        "convert s.xml -o s.xml",
        "convert traces.tree -o traces.tree",
        "eval gold/ trees.mrg --resamples 0 -o gold/a.mrg",
        "convert gold/ -o gold/a.mrg",
        "convert gold/ -o gold/all.mrg",
        "graft traces.tree --layer layers/ -o layers/a.cupt",
        "train trees.mrg --preset paper --jobs 1 --config c.toml -o c.toml",
    ],
)
def test_a_command_that_could_succeed_is_refused_all_the_same(call, workplace, command):
    for name, source in {"gold/a.mrg": "trees.mrg", "layers/a.cupt": "gold.cupt"}.items():
        Path(name).parent.mkdir()
        shutil.copy(source, name)
    Path("s.xml").write_text('<text><SENT nb="1"><w cat="V" lemma="rire">rit</w></SENT></text>')
    Path("traces.tree").write_text("( (S (NP-SBJ (-NONE- *)) (PP (IN En) (NN effet))))")
    Path("c.toml").write_text("sweeps = 2\n")
    before = contents(workplace)
    assert "input" in call(command, 2)
    assert contents(workplace) == before


def test_that_list_has_every_command():
    context = click.Context(cli.tsg)
    names = {*cli.tsg.list_commands(context), *cli.tsg.get_command(context, "morph").commands}
    assert names - {word for command in COMMANDS for word in command.split()[:2]} == {"corpus"}


@pytest.mark.parametrize("command", ["lexicon", "parse", "convert", "graft --list text.txt"])
def test_standard_input_counts_when_no_file_is_named(call, redirected, command):
    assert "(<stdin>)" in call(f"{command} -o data/in", 2, **redirected)


def test_standard_input_that_is_not_read_does_not_count(call, redirected):
    call("convert trees.mrg -o data/in", **redirected)
    assert len(tsg.read_treebank("data/in")) == 40


@pytest.mark.parametrize(
    "command", ["parse text.txt", "report", "fragments", "explore", "export --format nltk"]
)
def test_the_shipped_model_is_an_input(call, workplace, monkeypatch, command):
    monkeypatch.setattr(model_module, "shipped_model", lambda name: workplace / "my.tsg")
    assert "is an input too" in call(f"{command} -o my.tsg", 2)


def test_a_corpus_does_not_replace_its_sources(call, workplace):
    Path("sequoia-corpus+fct.mrg_strict").write_text("(S (N a))")
    Path("train.mrg").symlink_to("sequoia-corpus+fct.mrg_strict")
    assert "is an input too" in call("corpus sequoia-mwe --from . -o .", 2)


@pytest.mark.parametrize("output", ["trees.cupt", "hard", "soft"])
def test_python_spares_the_layer_that_it_finds_beside_a_treebank(workplace, output):
    shutil.copy("gold.cupt", "trees.cupt")
    Path("hard").hardlink_to("trees.cupt")
    Path("soft").symlink_to("trees.cupt")
    with pytest.raises(tsg.SettingError, match=r"is an input too"):
        tsg.train("trees.mrg", output)


def test_a_checkpoint_does_not_land_on_an_input(call, workplace):
    Path("new.checkpoint").mkdir()
    shutil.copy("trees.mrg", "new.checkpoint/run")
    assert "is an input too" in call("train new.checkpoint/run -o new", 2)
    assert "is in the input folder" in call("train new.checkpoint -o new", 2)


@pytest.mark.parametrize(
    "command",
    ["graft trees.mrg --list text.txt --report", "export --format cdec --weights", "report --plot"],
)
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("new", "new"),
        ("new", "./new"),
        ("not-yet", "links/dangling"),
        ("hard", "soft"),
        ("-", "hard"),
    ],
)
def test_two_outputs_are_two_files(call, workplace, redirected, command, first, second):
    before = contents(workplace)
    assert "are the same file" in call(f"{command} {second} -o {first}", 2, **redirected)
    assert contents(workplace) == before


ANNOTATE = "parse -m my.tsg --input conllu --format cupt"


@pytest.mark.parametrize(("name", "pack"), [("in", bytes), ("in.gz", gzip.compress)])
@pytest.mark.parametrize("last_column", ["MISC", "MY:NOTES"])
def test_conllu_gains_a_column_in_place_and_only_once(call, workplace, name, pack, last_column):
    text = Path("ud.conllu").read_text()
    header = f"# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS {last_column}\n"
    Path(name).write_bytes(pack((header + text).encode()))
    call(f"{ANNOTATE} {name} -o {name}")
    data = Path(name).read_bytes()
    lines = (gzip.decompress(data) if name.endswith(".gz") else data).decode().splitlines()
    assert set(text.splitlines()) <= {line.rsplit("\t", 1)[0] for line in lines}
    assert "is an input too" in call(f"{ANNOTATE} {name} -o {name}", 2)


@pytest.mark.parametrize(
    "command",
    [
        f"{ANNOTATE} gold.cupt -o gold.cupt",
        f"{ANNOTATE} mixed -o mixed",
        f"{ANNOTATE} commented -o commented",
        f"{ANNOTATE} ud.conllu gold.cupt -o ud.conllu",
        f"{ANNOTATE} ud.conllu --lexicon ud.conllu -o ud.conllu",
        f"{ANNOTATE} ud.conllu",
        f"{ANNOTATE} ud.conllu --format jsonl -o ud.conllu",
        "morph tag ud.conllu -m my.tsg -o ud.conllu",
        "convert trees.mrg -o trees.mrg",
        "graft trees.mrg --list text.txt -o trees.mrg",
    ],
)
def test_nothing_else_is_rewritten_in_place(call, workplace, command):
    conllu, cupt = Path("ud.conllu").read_text(), Path("gold.cupt").read_text()
    columns = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE"
    Path("mixed").write_text(f"{conllu}# global.columns = {columns}\n{cupt}")
    Path("commented").write_text(f"{conllu}# A last word.\n")
    before = contents(workplace)
    with Path("ud.conllu").open("a") as stdout:
        assert "is an input too" in call(command, 2, stdout=stdout)
    assert contents(workplace) == before
