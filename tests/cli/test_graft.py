TREE = "(ROOT (PP (IN out) (IN of) (NP (NN town))))\n"
GRAFTED = "(ROOT (PP (MWP (IN out) (IN of)) (NP (NN town))))\n"


def test_list_and_report(run, tmp_path):
    (tmp_path / "list").write_text("out of\tMWP\nof town\n")
    result = run("graft", "--list", "list", "--report", "report", stdin=TREE, cwd=tmp_path)
    assert result.stdout == GRAFTED
    assert "bracketed: 1, not bracketed: 1" in result.stderr
    expected = "list, line 2: 'of town' overlaps another bracket (tree 1)\n"
    assert (tmp_path / "report").read_text() == expected


def test_folder_of_conllu(run, tmp_path):
    rows = [
        "1 out _ ADP _ _ 3 case _ _",
        "2 of _ ADP _ _ 1 fixed _ _",
        "3 town _ NOUN _ _ 0 root _ _",
    ]
    (tmp_path / "a.conllu").write_text("\n".join(rows).replace(" ", "\t"))
    (tmp_path / "LICENSE.txt").write_text("Free.")
    assert run("graft", "--layer", tmp_path, stdin=TREE).stdout == GRAFTED
    assert run("graft", "--layer", tmp_path, "--relations", "flat,x", stdin=TREE).stdout == TREE


def test_needs_one_source(run):
    assert "--layer or --list" in run("graft", stdin=TREE, status=2).stderr
