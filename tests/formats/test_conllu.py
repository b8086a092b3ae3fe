from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tsg.errors import DataError, SettingError
from tsg.formats.conllu import (
    as_cupt,
    as_cupt_file,
    read_annotated,
    read_blocks,
    read_conllu_sentences,
)
from tsg.formats.cupt import CUPT_HEADER
from tsg.formats.files import read_lines
from tsg.lang.french.profile import FRENCH
from tsg.trees.sentence import Expression, Mention, ParsedSentence, Sentence
from tsg.trees.tree import ROOT, Tree


def tabbed(text):
    """Rows are written here with spaces."""
    lines = text.split("\n")
    return "\n".join(line if line.startswith("#") else line.replace(" ", "\t") for line in lines)


UD = tabbed("""\
# sent_id = s1
# text = Il dort  au moins.
1 Il il PRON CLS _ 2 nsubj _ _
2 dort dormir VERB _ _ 0 root _ _
2.1 dort dormir VERB _ _ _ _ 2:conj _
3-4 au _ _ _ _ _ _ _ _
3 à à ADP P _ 2 advmod _ _
4 le le DET DET _ 3 fixed _ _
5 moins _ ADV ADV _ 3 fixed _ SpaceAfter=No
6 . . PUNCT PONCT _ 2 punct _ _

""")
PLUS = "# global.columns = ID FORM PARSEME:MWE\n"


def blocks(text):
    return list(read_blocks(text.split("\n"), "f"))


def sentences(text, **options):
    return list(read_conllu_sentences(text.split("\n"), "f", **options))


def parsed(sentence, *mwes, tag="X"):
    return ParsedSentence(
        **asdict(sentence),
        tags=(tag,) * len(sentence.tokens),
        lemmas=tuple(token.lower() for token in sentence.tokens),
        tree=Tree(ROOT),
        status="ok",
        mwes=tuple(Expression(label, "", "", at, (), 1.0, *rest) for label, at, *rest in mwes),
    )


def plain(text, offsets, source="f"):
    tokens = tuple(text[start:end] for start, end in offsets)
    return Sentence(source=source, id="7", start=0, text=text, tokens=tokens, offsets=offsets)


def last_fields(cupt):
    return [line.split("\t")[-1] for line in cupt.split("\n") if "\t" in line]


def test_a_block_gives_its_parts_and_comes_back_unchanged():
    first, second = blocks(UD + UD)
    assert (first.line, second.line) == (1, 12)
    assert first.column("HEAD") == ["2", "0", "2", "3", "3", "2"]
    assert ("au", 2, 4) in [(row[1], start, end) for row, start, end in first.tokens()]
    assert "2.1" in [row[0] for row in first.rows]
    assert (first.comment("sent_id"), first.comment("newdoc")) == ("s1", None)
    assert str(first) == UD


def test_one_column_changes_and_the_original_stays():
    (block,) = blocks(UD)
    changed = block.with_column("MISC", list("abcdef"))
    assert last_fields(str(changed)) == list("ab__cdef")
    assert str(block) == UD


@pytest.mark.parametrize(
    "saved",
    [UD.rstrip(), "\n\n" + UD + "\n", UD.replace("\n", "\r\n"), UD.replace("_\n", "_ \t\n")],
)
def test_loose_spacing_changes_nothing(saved):
    assert [str(block) for block in blocks(saved)] == [UD]


@pytest.mark.parametrize(
    ("rows", "line", "problem"),
    [
        ("1 a", 2, "3 fields are due, not 2"),
        ("1  *", 2, "FORM is empty"),
        ("1 a *\n1 b *", 3, "blank line"),
        ("1 a *\n# text = b", 3, "blank line"),
        ("# text = a\r1 a *", 2, "CR alone"),
        ("x a *", 2, "word 1 is due"),
        ("2-3 a *", 2, "word 1 is due"),
        ("1-2 a *\n1 a *\n2-3 b *", 4, "word 2 is due"),
        ("1-2 a *\n1 a *", 3, "stops before word 2"),
        ("0.1 a *", 2, "stops before word 1"),
        ("1 a *\n2 b VID", 3, "no PARSEME:MWE value"),
        ("# global.columns = FORM", 2, "must name ID and FORM"),
    ],
)
def test_bad_input_names_its_line(rows, line, problem):
    with pytest.raises(DataError, match=f"f, line {line}: .*{problem}"):
        [block.mentions() for block in blocks(PLUS + tabbed(rows))]


@pytest.mark.parametrize(
    ("rows", "mentions", "is_annotated"),
    [
        ("1 a *", [], True),
        ("1 a _", [], False),
        ("1 a 1:VID;2:IRV\n2 b 2\n3 c 1", [("VID", (0, 2)), ("IRV", (0, 1))], True),
        ("1 a 1:X\n2-3 bc *\n2 b 1\n3 c *\n4 d *", [("X", (0, 1))], True),
        ("1-2 ab 1:X\n1 a *\n2 b *\n3 c 1", [("X", (0, 1))], True),
    ],
)
def test_mentions_lie_over_surface_tokens(tmp_path, rows, mentions, is_annotated):
    (tmp_path / "f").write_text(PLUS + tabbed(rows))
    (sentence,) = read_annotated(tmp_path / "f")
    assert (sentence.mentions, sentence.is_annotated) == (mentions, is_annotated)


def test_tags_and_lemmas_of_surface_tokens(tmp_path):
    (tmp_path / "f").write_text(UD, "utf-8")
    (sentence,) = read_annotated(tmp_path / "f")
    assert sentence.tokens == ("Il", "dort", "au", "moins", ".")
    assert sentence.tags == ("CLS", "VERB", "P+DET", "ADV", "PONCT")
    assert sentence.lemmas == ("il", "dormir", "à le", "moins", ".")
    assert not sentence.is_annotated


@pytest.mark.parametrize(
    ("comment", "text"),
    [
        ("Il dort  au moins.", "Il dort  au moins."),
        ("Il dort bien au moins.", "Il dort au moins."),
        ("Il dort  au moins. Oui", "Il dort au moins."),
        ("", "Il dort au moins."),
    ],
)
def test_the_text_is_the_comment_only_if_it_aligns(comment, text):
    (sentence,) = sentences(UD.replace("Il dort  au moins.", comment))
    assert (sentence.id, sentence.text) == ("s1", text)
    assert tuple(text[start:end] for start, end in sentence.offsets) == sentence.tokens


def test_tags_are_given_only_when_asked_for():
    assert sentences(UD)[0].given_tags is None
    assert sentences(UD, tag_column="XPOS")[0].given_tags == ("CLS", "", "", "ADV", "PONCT")
    with pytest.raises(SettingError):
        sentences(UD, tag_column="FEATS")
    with pytest.raises(DataError, match="no UPOS column"):
        sentences(PLUS + "1\ta\t*", tag_column="UPOS")


def test_the_words_under_each_token_are_marked():
    sentence = parsed(*sentences(UD), ("MWADV", (2, 3)), ("MWV", (1, 3), "VID"))
    expected = ["*", "1:VID", "*", "*", "2:AdvID", "2", "1;2", "*"]
    assert last_fields(as_cupt(sentence)) == expected


def test_other_columns_stay_and_old_marks_go():
    header = "# global.columns = FORM PARSEME:MWE ID NOTE\n"
    comments = "# source_sent_id = a b c\n# text = ab\n"
    text = header + comments + tabbed("ab _ 1-2 x\na 1:OLD 1 y\nb _ 2 z\n\n")
    written = "".join(as_cupt_file(map(parsed, sentences(text))))
    assert written == header + comments + tabbed("ab * 1-2 x\na * 1 y\nb * 2 z\n\n")


@pytest.mark.parametrize(
    ("given", "written"),
    [
        (["# sent_id = s1"], ["# original_sent_id = s1", "# source_sent_id = . f s1"]),
        (["#sent_id=a b"], ["#original_sent_id=a b", "# source_sent_id = . f a%20b"]),
        (
            ["# source_sent_id = a b c", "# sent_id = s1"],
            ["# source_sent_id = a b c", "# original_sent_id = s1"],
        ),
        (["# source_sent_id = c"], ["# original_source_sent_id = c", "# source_sent_id = . f c"]),
        (["# note = # sent_id"], ["# note = # sent_id", "# source_sent_id = . f 1"]),
    ],
)
def test_cupt_has_one_id_and_keeps_the_others_under_another_key(given, written):
    (sentence,) = sentences("\n".join(["# text = a", *given, "1\ta" + "\t_" * 8]))
    cupt = as_cupt(parsed(sentence))
    assert blocks(cupt)[0].comments == ["# text = a", *written]
    (again,) = sentences(cupt)
    assert (again.id, as_cupt(parsed(again))) == (sentence.id, cupt)


def test_columns_are_named_once_and_none_is_lost():
    short, full = sentences(PLUS + "1\ta\t_"), sentences(UD)
    written = "".join(as_cupt_file(map(parsed, full + short)))
    assert written.count("global.columns") == 1
    assert written.endswith(
        tabbed("# source_sent_id = . f 1\n# text = a\n1 a" + " _" * 8 + " *\n\n")
    )
    with pytest.raises(DataError, match=r"f s1: .* lacks LEMMA .* name this file first"):
        list(as_cupt_file(map(parsed, short + full)))


@pytest.mark.parametrize(
    ("tag", "tokens", "codes"),
    [
        ("P+D", (1, 2), "* 1:AdpID * * 1 * * *"),
        ("P+D", (2, 3), "* * * * 1:AdpID 1 1 *"),
        ("P+D", (2,), "* * * * 1:AdpID 1 * *"),
        ("V", (1, 2), "* 1:AdpID * * 1 1 * *"),
    ],
)
def test_only_a_final_contraction_leaves_its_article_out(tag, tokens, codes):
    sentence = parsed(*sentences(UD), ("MWP", tokens), tag=tag)
    assert last_fields(as_cupt(sentence)) == codes.split()


def test_a_contraction_needs_no_range_row(tmp_path):
    split, join = UD.replace(tabbed("3-4 au" + " _" * 8 + "\n"), ""), FRENCH.contracted_words.find
    (found,), (expected,) = sentences(split, join=join), sentences(UD)
    assert asdict(found) | {"conllu": ""} == asdict(expected) | {"conllu": ""}
    assert last_fields(as_cupt(parsed(found, ("MWADV", (2, 3))))) == [*"***", "1:AdvID", *"11*"]
    (tmp_path / "f").write_text(PLUS + tabbed("1 lors 1:AdpID\n2 de 1\n3 les *\n4 bals *"))
    (annotated,) = read_annotated(tmp_path / "f", join=join)
    assert (annotated.tokens, annotated.mentions) == (("lors", "des", "bals"), [("AdpID", (0, 1))])


def test_fresh_rows_hold_only_what_the_format_allows():
    text = "e\u0301te\u0301 **a \n b**."
    sentence = plain(text, ((0, 5), (8, 13), (15, 16)), source="caf\udce9\n")
    (block,) = blocks(as_cupt(parsed(sentence)))
    assert block.comments == ["# source_sent_id = . caf%E9%0A 7", "# text = été a b."]
    assert block.column("FORM") == ["été", "a b", "."]
    assert block.column("MISC") == ["_", "SpaceAfter=No", "_"]


def test_fresh_rows():
    sentence = plain("D'\tabord\n!", ((0, 2), (3, 8), (9, 10)), source="my file")
    assert as_cupt(parsed(sentence, ("MWADV", (0, 1)))) == tabbed("""\
# source_sent_id = . my%20file 7
# text = D' abord !
1 D' d' X X _ 0 root _ _ 1:AdvID
2 abord abord X X _ 1 dep _ _ 1
3 ! ! X X _ 1 dep _ _ *

""")


def test_empty_sentences_leave_a_valid_file():
    assert "".join(as_cupt_file([parsed(plain("", ()))])) == CUPT_HEADER
    assert "".join(as_cupt_file([])) == CUPT_HEADER
    assert blocks(CUPT_HEADER) == []


@given(st.lists(st.text("a#_=\t\n\r\u2028 \xa0", min_size=1, max_size=3), min_size=1, max_size=5))
def test_any_tokens_stay_in_their_rows(tokens):
    ends = [len("".join(tokens[: index + 1])) for index in range(len(tokens))]
    sentence = plain("".join(tokens), tuple(zip([0, *ends[:-1]], ends, strict=True)))
    cupt = as_cupt(parsed(sentence, ("X", (0,))))
    (block,) = read_blocks(cupt.splitlines(), "f")
    assert block.column("MISC") == ["SpaceAfter=No"] * (len(tokens) - 1) + ["_"]
    assert block.mentions() == [Mention("NID", (0,))]


def test_ud_french_comes_back_with_its_columns_and_comments(corpora):
    path = corpora / "ud-french/fr_gsd-ud-dev.conllu"
    read = list(read_conllu_sentences(read_lines(path), "gsd"))
    cupt = "".join(as_cupt_file(parsed(sentence, ("MWN", (0,))) for sentence in read))
    header, *lines = cupt.split("\n")
    original = path.read_text("utf-8").split("\n")[1:]
    assert header + "\n" == CUPT_HEADER
    assert [
        line.replace("original_", "", 1) if line.startswith("#") else line.rpartition("\t")[0]
        for line in lines
        if not line.startswith("# source_sent_id")
    ] == original
    assert [f"# text = {s.text}" for s in read] == [x for x in original if x.startswith("# text =")]
    assert cupt.count("\t1:NID\n") == len(read)
