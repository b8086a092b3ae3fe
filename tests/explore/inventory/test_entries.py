import csv
import io
import math
from dataclasses import replace

import pytest

import tsg
from tsg.explore.inventory.entries import build_lexicon
from tsg.explore.inventory.table import COLUMNS, write_lexicon
from tsg.formats.expression_list import read_expression_list

TEXT = """\
Marie épluche une pomme de terre.
Les enfants mangent des pommes de terre.
En effet, le juge prend en compte la lettre.
Le potier achète un sac de terre.
Le gardien reçoit deux zorgs bleus.
"""


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "corpus.txt").write_text(TEXT, encoding="utf-8")
    return tmp_path / "corpus.txt"


@pytest.fixture
def entries(corpus, demo_model):
    return {entry.lemma: entry for entry in build_lexicon(corpus, demo_model())}


def test_uses_are_gathered_by_lemma(entries, corpus, demo_model):
    entry = entries["pomme de terre"]
    assert (entry.label, entry.count) == ("MWN", 2)
    assert {"dela", "training"} <= set(entry.known)
    assert entry.variants == {"pomme de terre": 1, "pommes de terre": 1}
    tokens = sum(len(sentence.tokens) for sentence in tsg.load(demo_model()).parse(TEXT))
    # pomme twice, de four times with des, and terre three times
    assert entry.association.pmi == pytest.approx(math.log2(2 * tokens**2 / (2 * 4 * 3)))
    assert entry.association.dice == pytest.approx(3 * 2 / (2 + 4 + 3))
    assert entries["en effet"].variants == {"en effet": 1}
    assert entries["prendre en compte"].example == "En effet, le juge [prend en compte] la lettre."
    assert entries["prendre en compte"].source == f"{corpus}:3"


def test_filters(corpus, demo_model):
    everything = build_lexicon(corpus, demo_model(), threshold=0)
    new = build_lexicon(corpus, demo_model(), threshold=0, new=True)
    assert new == [entry for entry in everything if entry.known == ()]
    assert 0 < len(new) < len(everything)
    assert [e.lemma for e in build_lexicon(corpus, demo_model(), min_count=2)] == ["pomme de terre"]


def test_a_model_with_no_list_calls_nothing_new(corpus, demo_model):
    assert {entry.known for entry in build_lexicon(corpus, demo_model("paper"))} == {None}
    with pytest.raises(tsg.SettingError, match="can't tell which are new"):
        build_lexicon(corpus, demo_model("paper"), new=True)


def test_round_trip(run, corpus, demo_model, tmp_path):
    table, options = tmp_path / "table.tsv", (corpus, "-m", demo_model())
    run("lexicon", *options, "--new", "--threshold", 0, "-o", table)
    listed = {entry.text for entry in read_expression_list(table)}
    rows = list(
        csv.DictReader(
            io.StringIO(run("lexicon", *options, "--lexicon", table).stdout), dialect="excel-tab"
        )
    )
    assert listed
    assert listed <= {row["lemma"] for row in rows if "list" in row["known"]}


@pytest.mark.parametrize(
    "text", ["=1+1", "+ ou -", "-t-il", "@ bord", "# un", "1-2", '"à" voir', "a;b,c", "l'on"]
)
def test_text_stays_text_in_a_spreadsheet_and_reads_back(entries, tmp_path, text):
    entry = replace(entries["en effet"], lemma=text, variants={text: 1}, example=text, source=text)
    path = tmp_path / "table.tsv"
    with path.open("w", encoding="utf-8") as stream:
        write_lexicon([entry], stream)
    header, row = csv.reader(path.read_text(encoding="utf-8").splitlines(), dialect="excel-tab")
    assert (tuple(header), len(row)) == (COLUMNS, len(COLUMNS))
    assert all(cell[0].isalpha() or cell[0] == "\xa0" for cell in (row[0], *row[-3:]))
    assert [listed[:2] for listed in read_expression_list(path)] == [(text, "MWADV")]


def test_a_long_sentence_gives_a_short_example(corpus, demo_model):
    around = "le chat dort sur la table , " * 5
    corpus.write_text(f"{around}Marie épluche une pomme de terre , {around}", encoding="utf-8")
    example = build_lexicon(corpus, demo_model())[0].example
    assert example.startswith("… ")
    assert example.endswith(" …")
    assert "une [pomme de terre] ," in example
    assert len(example) < 150


def test_workers_change_nothing(run, demo_model):
    one, two = (
        run("lexicon", "-m", demo_model(), "--jobs", jobs, stdin=TEXT * 150).stdout
        for jobs in (1, 2)
    )
    assert one == two
    assert "pomme de terre\tMWN\t300\t" in one


def test_parsed_sentences_give_what_their_file_does(corpus, demo_model):
    sentences = list(tsg.load(demo_model()).parse_files(corpus))
    assert build_lexicon(iter(sentences), demo_model()) == build_lexicon(corpus, demo_model())
    assert build_lexicon([replace(each, mwes=()) for each in sentences], demo_model()) == []
    assert build_lexicon(sentences, demo_model(), threshold=1) == []
