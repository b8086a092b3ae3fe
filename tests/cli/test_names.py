"""A name's `.gz` and its format suffix mean what they say, and any bytes may be a name."""

import gzip
import json
import os
import re
import shutil
from pathlib import Path

import pytest

import tsg
from tsg.formats.ftb import read_ftb
from tsg.pipeline.train.reading import layers_beside

PARSE = "parse text.txt -m my.tsg"


@pytest.mark.parametrize(
    ("command", "name", "option"),
    [
        (PARSE, "page.html", "--format html"),
        (PARSE, "PAGE.HTM", "--format html"),
        (PARSE, "out.jsonl", "--format jsonl"),
        (PARSE, "out.cupt", "--format cupt"),
        (PARSE, "out.mrg", "--format tree"),
        (PARSE, "out.txt", "--format text"),
        (f"{PARSE} --format tree", "out.html", ""),
        (f"{PARSE} --format jsonl", "out.json", ""),
        ("fragments -m my.tsg", "out.tsv", "--format tsv"),
        ("fragments -m my.tsg", "out.jsonl", "--format jsonl"),
        ("convert trees.mrg", "out.tok", "--format tokens"),
        ("eval trees.mrg trees.mrg --resamples 0", "out.json", "--json"),
        ("export -m my.tsg", "out.scfg", "--format cdec"),
        ("lexicon text.txt -m my.tsg", "out.tsv", ""),
        ("graft trees.mrg --list text.txt", "out.mrg", ""),
        ("explore -m my.tsg", "out.html", ""),
    ],
)
def test_the_name_chooses_the_format_and_the_compression(call, workplace, command, name, option):
    call(f"{command} {option} -o expected")
    call(f"{command} -o {name}")
    assert Path(name).read_bytes() == Path("expected").read_bytes()
    call(f"{command} -o {name}.gz")
    assert gzip.decompress(Path(f"{name}.gz").read_bytes()) == Path(name).read_bytes()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (f"{PARSE} -o out.json", "says json, but the output is text or tree or jsonl.* --format"),
        (f"{PARSE} -o out.tsg", "says model"),
        (f"{PARSE} -o out.txt.xz", "end the name in .gz"),
        ("fragments -m my.tsg -o out.mrg", "says tree"),
        ("convert trees.mrg -o out.xml.gz", "says xml"),
        ("lexicon text.txt -o out.csv", "the output is tsv; choose another name$"),
        ("train trees.mrg --no-mwes -o out.cupt", "says cupt, but the output is model"),
    ],
)
def test_a_name_that_would_mislead_is_refused(call, workplace, command, message):
    assert re.search(message, call(command, 2))
    assert not list(workplace.glob("*out*"))


def test_an_empty_name_is_refused(run, workplace):
    assert "is empty" in run("convert", "trees.mrg", "-o", "", status=2).stderr


def test_a_compressed_model_reads_back_and_depends_on_no_name_or_date(call, workplace):
    call("train trees.mrg --preset paper --jobs 1 -o new.tsg.gz")
    packed = Path("new.tsg.gz").read_bytes()
    assert gzip.decompress(packed) == tsg.Model.read("new.tsg.gz").to_bytes()
    assert packed[3:8] == bytes(5)  # These are the header's flags, as for a name, and its date.
    Path("cut.tsg.gz").write_bytes(packed[:-20])
    assert "truncated" in call("report cut.tsg.gz", 1)


def test_a_plain_model_under_a_gzip_name_still_opens(workplace):
    shutil.copy("my.tsg", "old.tsg.gz")
    assert tsg.Model.read("old.tsg.gz").to_bytes() == tsg.Model.read("my.tsg").to_bytes()


def test_a_plot_is_compressed_and_always_the_same(call, workplace):
    pytest.importorskip("matplotlib")
    call("report my.tsg --plot a.svg")
    call("report my.tsg --plot b.svg.gz")
    assert gzip.decompress(Path("b.svg.gz").read_bytes()) == Path("a.svg").read_bytes()


@pytest.fixture
def latin(workplace):
    """A name as a system that uses Latin-1 saved it."""
    name = os.fsdecode("été".encode("latin-1"))
    try:
        shutil.copy("text.txt", f"{name}.txt")
    except OSError:
        pytest.skip("this file system takes only UTF-8 names")
    return name


@pytest.mark.parametrize("suffix", ["jsonl", "cupt", "html"])
def test_a_latin_1_name_as_input_source_and_output(call, latin, suffix):
    call(f"parse {latin}.txt -m my.tsg -o {latin}.{suffix}")
    text = Path(f"{latin}.{suffix}").read_text("utf-8")
    assert r"\xe9t\xe9.txt" in (json.loads(text)["source"] if suffix == "jsonl" else text)


def test_a_latin_1_name_in_provenance_and_in_a_checkpoint(call, latin):
    shutil.copy("trees.mrg", f"{latin}.mrg")
    call(f"train {latin}.mrg --preset paper --sweeps 2 --jobs 1 -o {latin}.tsg")
    assert tsg.Model.read(f"{latin}.tsg").provenance.sources == (r"\xe9t\xe9.mrg",)


def test_gz_in_capitals_hides_no_format(call, workplace):
    Path("ud.CONLLU.GZ").write_bytes(gzip.compress(Path("ud.conllu").read_bytes()))
    assert "--input conllu" in call("parse ud.CONLLU.GZ -m my.tsg -o out", 2)
    assert layers_beside(["gold.mrg.GZ"]) == [Path("gold.cupt")]
    Path("one.xml.GZ").write_bytes(gzip.compress(b'<t><SENT nb="7"><w cat="N">a</w></SENT></t>'))
    assert [name for name, _ in read_ftb("one.xml.GZ")] == ["one-7"]
