import csv
import json

import tsg


def test_rules_and_drawings(run_here, demo_model, demo_treebank):
    search = "fragments", "-m", demo_model(), "--pattern", "(MWN (NC coup) (P de) (NC))"
    result = run_here(*search, "--kind", "family", "--treebank", demo_treebank)
    assert "MWN → coup de NC\n" in result.stdout
    assert "[coup de main]" in result.stdout
    result = run_here(*search, "--format", "tree", "--limit", 1, "--compare", demo_model("paper"))
    assert "┌" in result.stdout
    assert "other model" in result.stdout
    assert result.stderr.startswith("1 of ")


def test_data_formats_list_everything_alike(run_here, demo_model, demo_treebank):
    search = "fragments", "-m", demo_model("paper"), "--treebank", demo_treebank, "--format"
    records = list(map(json.loads, run_here(*search, "jsonl").stdout.splitlines()))
    rows = list(csv.DictReader(run_here(*search, "tsv").stdout.splitlines(), delimiter="\t"))
    assert len(records) > 30
    assert [(r["tree"], r["count"], r["matches"]) for r in records] == [
        (r["tree"], float(r["count"]), int(r["matches"])) for r in rows
    ]


def test_nothing_found(run_here, demo_model):
    result = run_here("fragments", "-m", demo_model("paper"), "--word", "zzz", "--format", "tsv")
    assert result.stdout.startswith("rule\ttree\t")
    assert "No fragment" in result.stderr


def test_a_formula_stays_text(run_here, tmp_path):
    treebank, model = tmp_path / "sums.mrg", tmp_path / "sums.tsg"
    treebank.write_text("(ROOT (=A1 (N =1+1) (N \x1b[2J)))\n" * 3)
    tsg.train(treebank, model, preset="pa-pcfg")
    output = run_here("fragments", "-m", model, "--treebank", treebank, "--format", "tsv").stdout
    cells = output.replace("\n", "\t").split("\t")
    assert "N → =1+1" in cells
    assert "'=A1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "@")) or "\x1b" in cell]
