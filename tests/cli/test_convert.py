def test_trees_and_tokens(run):
    given = "( (SENT (NP-SUJ (NC élu-LRB-e-RRB-)\n (ADV+ (P en) (NC bref)))))"
    expected = "(ROOT (SENT (NP (NC élu-LRB-e-RRB-) (MWADV (P en) (NC bref)))))\n"
    assert run("convert", stdin=given).stdout == expected
    assert run("convert", "--format", "tokens", stdin=given).stdout == "élu(e) en bref\n"


def test_part_of_the_ftb(run, tmp_path):
    xml, ids = tmp_path / "a.cat.xml", tmp_path / "ids"
    sentences = "".join(f'<SENT nb="{n}"><w cat="N">w{n}</w></SENT>' for n in (1, 2))
    xml.write_text(f"<text>{sentences}</text>")
    ids.write_text("a.cat-2\n")
    assert run("convert", xml, "--ids", ids, "--part", "test").stdout == "(ROOT (SENT (N w2)))\n"
    assert "--ids" in run("convert", xml, "--part", "test", status=2).stderr


def test_encoding_and_an_untouched_output(run, tmp_path):
    source, output = tmp_path / "in.mrg", tmp_path / "out.mrg"
    source.write_bytes("(N a)\n(N été)".encode("latin-1"))
    output.write_text("old")
    assert "in.mrg, line 2" in run("convert", source, "-o", output, status=1).stderr
    assert output.read_text() == "old"
    run("convert", source, "-o", output, "--encoding", "latin-1")
    assert output.read_text("utf-8") == "(ROOT (N a))\n(ROOT (N été))\n"


def test_a_word_with_a_space_stays_one_token(run_here, tmp_path):
    rows = ["1|10 000|_|NUM|_|_|2|nummod|_|_", "2|euros|_|NOUN|_|_|0|root|_|_"]
    (tmp_path / "a.conllu").write_text("\n".join(rows).replace("|", "\t"))
    written = run_here("convert", tmp_path / "a.conllu", "--format", "tokens").stdout
    assert written == "10\N{NO-BREAK SPACE}000 euros\n"
