"""What users bring, from end to end. The shipped model is asked only what any good one would do."""

import gzip
import json
import os
import re
import signal
import unicodedata
from pathlib import Path

import pytest

from tsg.formats.brackets import parse_tree
from tsg.formats.treebank import read_treebank
from tsg.pipeline.parse.pieces import MAX_TOKENS

PLAIN = [
    "Il part d'ores et déjà.",
    "La réunion du conseil général a eu lieu aujourd'hui.",
    'Elle a dit : " Tout à fait ! "',
    "La mise en oeuvre est au coeur du sujet - en effet...",
    "Peut-être viendra-t-elle là-haut ?",
    "Il agit au nom du maire, à cause de l'été.",
]
RETYPINGS = {
    "curly apostrophes": lambda text: text.replace("'", "’"),
    "modifier apostrophes": lambda text: text.replace("'", "ʼ"),
    "NFD": lambda text: unicodedata.normalize("NFD", text),
    "guillemets": lambda text: text.replace(' " ', " «\xa0").replace(' "', "\u202f»"),
    "no-break spaces": lambda text: re.sub(" (?=[:!?])", "\u202f", text).replace(" ", "\xa0"),
    "ligatures": lambda text: text.replace("oe", "œ").replace("ff", "ﬀ"),
    "ellipses and dashes": lambda text: text.replace("...", "…").replace(" - ", " — "),
    "no-break hyphens": lambda text: text.replace("-", "\u2011"),
    "soft hyphens": lambda text: re.sub(r"(\w\w)(?=\w)", "\\1\xad", text),
    "zero-width characters": lambda text: re.sub(r"(\w\w)(?=\w)", "\\1\u200b\u2060", text),
    "capitals": str.upper,
    "line separators": lambda text: text.replace(" ", "\u2028", 1).replace(" ", "\u2029\t", 1),
}


@pytest.fixture(scope="module")
def parse(run_here):
    def records(text, kind="lines", *arguments):
        command = ("parse", "--input", kind, "--format", "jsonl", "--jobs", 1, *arguments)
        output = run_here(*command, stdin=text).stdout
        return [json.loads(line) for line in output.split("\n")[:-1]]

    return records


def analysis(record):
    """A record without the user's characters."""
    shape = re.sub(r" [^()]+\)", ")", record["tree"])
    mwes = [(mwe["label"], mwe["lemma"], mwe["tokens"]) for mwe in record["mwes"]]
    return shape, mwes, record["status"]


def texts(record):
    return [mwe["text"] for mwe in record["mwes"]]


def assert_whole(record):
    tree = parse_tree(record["tree"])
    assert (tree.words(), tree.tags()) == (record["tokens"], record["tags"])
    for mwe in record["mwes"]:
        assert mwe["text"] == " ".join(record["text"][start:end] for start, end in mwe["offsets"])


@pytest.fixture(scope="module")
def plain(parse):
    return parse("\n".join(PLAIN))


def test_the_plain_forms(plain):
    assert {"conseil général", "eu lieu", "aujourd'hui"} <= set(texts(plain[1]))
    assert plain[4]["tokens"] == ["Peut-être", "viendra", "-t-elle", "là-haut", "?"]
    assert plain[5]["tokens"][:6] == ["Il", "agit", "au", "nom", "du", "maire"]
    assert {record["status"] for record in plain} == {"ok"}


@pytest.mark.parametrize("retype", RETYPINGS.values(), ids=RETYPINGS)
def test_typography_changes_no_analysis(parse, plain, retype):
    lines = list(map(retype, PLAIN))
    assert lines != PLAIN
    records = parse("\n".join(lines))
    assert [record["text"] for record in records] == lines
    assert list(map(analysis, records)) == list(map(analysis, plain))
    for record in records:
        assert_whole(record)


def test_running_text(parse):
    text = "M. J. Roux lit exemple.fr. Il rit. Il vient en tout\ncas\n\nRends-lui ses porte-clés."
    records = parse(text, "text")
    assert [record["text"] for record in records] == re.split(r"(?<=fr\.) |(?<=t\.) |\n\n", text)
    assert all(text.startswith(record["text"], record["start"]) for record in records)
    assert texts(records[2]) == ["en tout\ncas"]
    assert records[3]["tokens"] == ["Rends", "-lui", "ses", "porte-clés", "."]


@pytest.mark.parametrize("preset", [None, "paper", "splits"])
def test_any_tokens_get_a_tree_with_them_all(parse, demo_model, preset):
    lines = [
        "Les élu(e)s votent .",
        "Il écrit [NP] puis NP ROOT @NP <any> .",
        "Il doit 12 500 euros",
        "",
        "de de le .",
        "xqzt 你好 🙂 \u0301 \u200b",
        ") ( ) )",
        ".",
        ", " * MAX_TOKENS,
    ]
    records = parse("\n".join(lines), "tokens", *(["-m", demo_model(preset)] if preset else []))
    assert [record["tokens"] for record in records] == [line.split() for line in lines]
    assert [record["status"] == "empty" for record in records] == [not line for line in lines]
    assert "élu-LRB-e-RRB-s" in records[0]["tree"]
    for record in records:
        assert_whole(record)


@pytest.mark.parametrize("joint", [".", ",", "et", ""])
def test_a_long_line_is_parsed_in_pieces_and_keeps_its_mwes(parse, joint):
    line = f"la réunion du conseil général a eu lieu hier matin ici {joint} " * 60
    records = parse(f"Il part .\n{line}\nIl rit .", "tokens")
    assert [record["status"] for record in records] == ["ok", "partial", "ok"]
    assert records[1]["tokens"] == line.split()
    assert_whole(records[1])
    assert texts(records[1]).count("conseil général") == 60
    assert texts(records[1]).count("eu lieu") == 60


@pytest.mark.parametrize("output_format", ["text", "tree", "jsonl"])
def test_an_empty_line_keeps_its_place(run_here, output_format):
    arguments = ("parse", "--input", "lines", "--format", output_format)
    lines = run_here(*arguments, stdin="Il part.\n\nIl rit.\n").stdout.splitlines()
    assert [("part" in line, "rit" in line) for line in lines] == [(1, 0), (0, 0), (0, 1)]
    assert run_here(*arguments).stdout == ""


def test_markup_formulas_and_tabs_stay_text(run):
    cupt = run("parse", "--format", "cupt", stdin="Il tape <script>\t=1+1 ici.").stdout
    rows = [line.split("\t") for line in cupt.splitlines() if line[:1].isdigit()]
    assert {len(row) for row in rows} == {11}
    assert "".join(row[1] for row in rows) == "Iltape<script>=1+1ici."


CLEAN = "Il a déménagé.\n\nÀ peu près.\n"


@pytest.mark.parametrize(
    ("name", "data", "arguments"),
    [
        ("text", f"\ufeff{CLEAN}".encode(), []),
        ("text", CLEAN.replace("\n", "\r\n").encode(), []),
        ("text", CLEAN.rstrip().encode(), []),
        ("text.gz", gzip.compress(CLEAN.encode(), mtime=0), []),
        ("text", CLEAN.encode("latin-1"), ["--encoding", "latin-1"]),
        ("text", CLEAN.encode("utf-16"), ["--encoding", "utf-16"]),
    ],
    ids=["byte-order mark", "CRLF", "no final newline", "gzip", "Latin-1", "UTF-16"],
)
def test_files_as_they_are_saved_in_any_locale(run, run_here, tmp_path, name, data, arguments):
    (tmp_path / name).write_bytes(data)
    command = ("parse", "--input", "lines", "--format", "tree")
    locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    found = run(*command, tmp_path / name, *arguments, env=locale)
    assert found.stdout == run_here(*command, stdin=CLEAN).stdout


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_line_comes_after_all_before_it_and_spares_an_old_output(run, tmp_path, jobs):
    text, output = tmp_path / "text", tmp_path / "output"
    text.write_bytes(b"Il part.\n" * 1500 + "Il a déménagé.".encode("latin-1"))
    command = ("parse", "--input", "lines", "--jobs", jobs, text)
    result = run(*command, status=1)
    assert result.stdout.count("\n") == 1500
    assert re.search(f"{text}, line 1501: .* --encoding", result.stderr)
    output.write_text("old")
    run(*command, "-o", output, status=1)
    assert (output.read_text(), len(list(tmp_path.iterdir()))) == ("old", 2)


def test_jobs_and_hash_seeds_change_no_output(run):
    text = "".join(f"{line} Page {number}.\n" for number in range(150) for line in PLAIN)
    first, second = (
        run(*f"parse --format jsonl --jobs {n}".split(), stdin=text, env=environment).stdout
        for n in "13"
        for environment in [os.environ | {"PYTHONHASHSEED": n}]
    )
    assert first.splitlines() == second.splitlines()


@pytest.fixture
def endless(start):
    """A job on input without end, once it has given so many lines."""

    def job_after(lines):
        source = start("-c", "while True: print('Il part en effet.')").stdout
        job = start("-m", "tsg", "parse", "--jobs", 2, stdin=source)
        assert all("en effet]" in job.stdout.readline() for _ in range(lines))
        return job

    return job_after


@pytest.mark.parametrize("lines", [1, 1000])
def test_a_reader_that_leaves_ends_the_job_quietly(endless, lines):
    job = endless(lines)
    job.stdout.close()
    assert (job.stderr.read(), job.wait()) == ("", 0)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_leaves_no_worker(endless, number):
    job = endless(1000)
    job.send_signal(number)
    # Workers hold the pipes too, so an orphan would keep this waiting.
    _, messages = job.communicate(timeout=60)
    assert (job.returncode, messages) == (-number, "Interrupted.\n" * (number != signal.SIGKILL))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_under_standard_output(start):
    with Path("/dev/full").open("w") as full:
        job = start("-m", "tsg", "parse", stdout=full)
    assert (job.communicate("Oui.")[1], job.returncode) == ("Error: No space left on device\n", 1)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda model: model[:-100], "truncated"),
        (lambda model: model[:12], "truncated"),
        (lambda model: model[:500] + bytes([model[500] ^ 1]) + model[501:], "damaged"),
        (lambda model: re.sub(rb"\d+", b"999", model, count=1), "newer than this tsg's"),
        (lambda model: b"(ROOT (N a))", "not a tsg model"),
        (lambda model: b"", "not a tsg model"),
    ],
)
def test_a_bad_model_gets_one_line(run_here, demo_model, tmp_path, damage, message):
    model = tmp_path / "model"
    model.write_bytes(damage(demo_model("paper").read_bytes()))
    (line,) = run_here("parse", "-m", model, stdin="Oui.", status=1).stderr.splitlines()
    assert line.startswith(f"Error: {model}: ")
    assert message in line


def conllu(*words):
    rows = [f"{n}\t{word}\t_\t_\t{tag}\t_\t_\t_\t_\t_\n" for n, (word, tag) in enumerate(words, 1)]
    return "".join(rows) + "\n"


def test_given_tags_count_only_when_asked_for(run_here, parse):
    text = conllu(("Il", "_"), ("part", "NC"), (".", "PONCT"))
    assert parse(text, "conllu")[0]["tags"] == ["CLS", "V", "PONCT"]
    assert parse(text, "conllu", "--tags", "XPOS")[0]["tags"][1:] == ["NC", "PONCT"]
    foreign = text.replace("NC", "VBZ")
    result = run_here("parse", "--input", "conllu", "--tags", "XPOS", stdin=foreign, status=1)
    assert "no tag 'VBZ'" in result.stderr


@pytest.mark.parametrize("rule", ["one header", "one id", "categories"])
def test_cupt_follows_the_rules_of_the_validator(run_here, tmp_path, rule):
    rows = conllu(*[(word, "_") for word in ["Le", "conseil", "général", "dort"]])
    columns = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
    (tmp_path / "a").write_text(f"{columns}\n# sent_id = s\n{rows}", "utf-8")
    fewer = f"# global.columns = ID FORM\n# sent_id = s\n{rows}".replace("\t_", "")
    (tmp_path / "b").write_text(fewer, "utf-8")
    cupt = run_here("parse", "--input", "conllu", "--format", "cupt", "a", "b", cwd=tmp_path).stdout
    pattern, expected = {
        "one header": (r"^# global.*", [f"{columns} PARSEME:MWE"]),
        "one id": (r"^# (?:source_)?sent_id = (.*)", [". a s", ". b s"]),
        "categories": (r"\t1:(.*)", ["NID", "NID"]),
    }[rule]
    assert re.findall(pattern, cupt, re.MULTILINE) == expected


def test_ud_comes_back_with_one_more_column(run, corpora):
    path = corpora / "ud-french/fr_gsd-ud-dev.conllu"
    output = run("parse", "--input", "conllu", "--format", "cupt", path).stdout
    output = output.replace("# original_sent_id", "# sent_id")
    given, found = (
        [
            line
            for line in text.split("\n")
            if not line.startswith(("# global.col", "# source_sent"))
        ]
        for text in (path.read_text(encoding="utf-8"), output)
    )
    rows = [line.rpartition("\t") if line[:1].isdigit() else (line, "", "") for line in found]
    assert [row[0] for row in rows] == given
    assert sum(":" in row[2] for row in rows) > 500


def test_all_of_craft_trains_and_its_longest_sentence_parses(run, parse, corpora, tmp_path):
    run("train", corpora / "craft", "-o", tmp_path / "model", "--preset", "paper", "--sweeps", 2)
    words = max((tree.words() for tree in read_treebank(corpora / "craft")), key=len)
    assert len(words) > MAX_TOKENS
    for model in (["-m", tmp_path / "model"], []):
        (record,) = parse(" ".join(words), "tokens", *model)
        assert (record["tokens"], record["status"]) == (words, "partial")
        assert_whole(record)
