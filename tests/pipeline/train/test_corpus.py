"""Training on CoNLL-U and cupt alone, in an invented verb-final language in Devanagari."""

import itertools

import pytest

import tsg
from tsg.formats.conllu import as_cupt_file, read_blocks

HEADER = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n"
NAMES = ("राम", "सीता", "मोहन", "गीता")
LIGHT_NOUNS = ("काम", "मदद", "बात", "कोशिश", "यात्रा")
THINGS = ("किताब", "घर", "फल", "पानी", "गाड़ी")


def block(name, noun, verb, *, is_mwe, gap=False):
    """`NAME+ने NOUN [आज] VERB।`, in which the name and its postposition are one token."""
    last = 4 + gap
    rows = [
        f"1-2 {name}ने _ _ _ _ _ _ _ _ *",
        f"1 {name} {name} PROPN _ _ {last} nsubj _ _ *",
        "2 ने ने ADP _ _ 1 case _ _ *",
        f"3 {noun} {noun} NOUN _ _ {last} obj _ _ {'1:VPC.full' if is_mwe else '*'}",
        *[f"4 आज आज ADV _ _ {last} advmod _ _ *"] * gap,
        f"{last} {verb} {verb[:-2]} VERB _ _ 0 root _ SpaceAfter=No {'1' if is_mwe else '*'}",
        f"{last}.1 {verb} _ _ _ _ _ _ _ _ *",
        f"{last + 1} । । PUNCT _ _ {last} punct _ _ *",
    ]
    return "\n".join(rows).replace(" ", "\t") + "\n\n"


def corpus():
    blocks = []
    for name, gap in itertools.product(NAMES, (False, True)):
        blocks += [block(name, noun, "करता", is_mwe=True, gap=gap) for noun in LIGHT_NOUNS]
        blocks += [block(name, noun, "देखता", is_mwe=False, gap=gap) for noun in THINGS]
        blocks += [block(name, f"{name}{'ता' * gap}ई", "करता", is_mwe=True, gap=gap)]  # seen once
        blocks += [block(name, "काम", "लिखता", is_mwe=False, gap=gap)]
    return HEADER + "".join(blocks)


def blanked(text, *columns):
    blocks = list(read_blocks(text.split("\n"), "corpus"))
    for column in columns:
        blocks = [each.with_column(column, ["_"] * len(each.words)) for each in blocks]
    return "".join(map(str, blocks))


def trained(folder, text, name="train.cupt", **options):
    (folder / name).write_text(text, "utf-8")
    tsg.train(folder / name, folder / "model.tsg", chains=1, **options)
    return tsg.load(folder / "model.tsg")


def found(sentence):
    return [(mwe.tokens, mwe.category) for mwe in sentence.mwes]


@pytest.fixture(scope="module")
def parser(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("corpus"), corpus())


def test_a_new_expression_is_found_across_a_gap_in_the_corpus_own_category(parser):
    text = HEADER + block("राम", "सफ़ाई", "करता", is_mwe=True, gap=True)
    sentences = parser.parse(blanked(text, "PARSEME:MWE"), input="conllu")
    written = "".join(as_cupt_file(sentences))
    assert [line for line in written.split("\n") if "\t" in line] == text.split("\n")[1:-2]


def test_the_mwe_column_is_never_read(parser):
    (sentence,) = parser.parse(block("राम", "घर", "देखता", is_mwe=True), input="conllu")
    assert sentence.mwes == ()


def test_given_columns_are_used_unless_declined(parser, tmp_path):
    text = block("राम", "काम", "करता", is_mwe=True).replace("काम\tNOUN\t_\t_\t4", "क\tADV\t_\t_\t1")
    (tmp_path / "a.cupt").write_text(text, "utf-8")
    (given,) = parser.parse_files(tmp_path / "a.cupt", input="conllu")
    (plain,) = parser.parse_files(tmp_path / "a.cupt", input="conllu", words_only=True)
    assert (given.lemmas[2], given.tags[2], given.heads[2]) == ("क", "ADV", 0)
    assert (plain.lemmas[2], plain.tags[2], plain.heads[2]) == ("काम", "NOUN", 3)


def test_raw_text_is_cut_tagged_and_lemmatised_as_the_corpus_is(parser):
    first, second = parser.parse("रामने मदद आज करता। सीताने फल खेलता।")
    assert first.tokens == ("राम", "ने", "मदद", "आज", "करता", "।")
    assert found(first) == [((2, 4), "VPC.full")]
    assert (second.lemmas[3], second.mwes) == ("खेल", ())
    (written,) = read_blocks("".join(as_cupt_file([first])).split("\n"), "output")
    assert written.comment("text") == "रामने मदद आज करता।"
    assert [row[:2] for row in written.rows[:3]] == [["1-2", "रामने"], ["1", "राम"], ["2", "ने"]]


@pytest.mark.parametrize(
    "columns", [["LEMMA"], ["UPOS"], ["HEAD", "DEPREL"], ["LEMMA", "UPOS", "HEAD", "DEPREL"]]
)
def test_any_column_may_be_missing_in_training_or_in_parsing(parser, tmp_path, columns):
    text = block("गीता", "बात", "करता", is_mwe=True, gap=True)
    lacking = trained(tmp_path, blanked(corpus(), *columns))
    for model, given in ((lacking, text), (parser, blanked(text, *columns))):
        assert found(model.parse(given, input="conllu")[0]) == [((2, 4), "VPC.full")]


def test_relations_can_mark_the_expressions(tmp_path):
    lines = [line.rpartition("\t")[0] for line in corpus().split("\n")[1:]]
    parser = trained(tmp_path, "\n".join(lines), "train.conllu", relations=["case"])
    assert [mwe.tokens for mwe in parser.parse_tokens(["राम", "ने", "घर", "देखता", "।"]).mwes] == [
        (0, 1)
    ]


def test_heads_in_a_circle_are_reported_and_not_used(parser, caplog):
    text = block("राम", "काम", "करता", is_mwe=True).replace("0\troot", "3\troot")
    assert found(parser.parse(text, input="conllu")[0]) == [((2, 3), "VPC.full")]
    assert "line 1: the heads make no tree" in caplog.text


def test_a_blind_file_is_refused(tmp_path):
    with pytest.raises(tsg.DataError, match="96 with _ in PARSEME:MWE"):
        trained(tmp_path, blanked(corpus(), "PARSEME:MWE"))


def test_a_folder_with_a_test_part_is_refused(tmp_path):
    for name in ("train.cupt", "test.cupt"):
        (tmp_path / name).write_text(corpus(), "utf-8")
    with pytest.raises(tsg.DataError, match=r"test\.cupt: this folder holds a test part"):
        tsg.train(tmp_path)


def probability(parser, noun, verb, **options):
    """That a noun and its verb are an MWE."""
    (sentence,) = tsg.load(parser.model, threshold=0, **options).parse(f"रामने {noun} {verb}।")
    return next((mwe.probability for mwe in sentence.mwes if mwe.tokens == (2, 3)), 0)


def test_a_lexicon_is_trusted_in_any_inflection(parser):
    listed = tsg.load(parser.model, lexicon={"घर देख": "LVC.cause"})
    assert found(listed.parse("रामने घर आज देखता।")[0]) == [((2, 4), "LVC.cause")]


def test_training_learns_what_each_word_list_is_worth(tmp_path):
    nouns = [f"{name}{thing}" for name in NAMES for thing in THINGS + LIGHT_NOUNS]
    blocks = [block("राम", noun, "लेता", is_mwe=i % 2 == 0) for i, noun in enumerate(nouns)]
    for name, listed in (("good", [*nouns[::2], "जन्म"]), ("bad", [*nouns[1::2], "कलम"])):
        (tmp_path / name).write_text("".join(f"{noun} लेता\n" for noun in listed), "utf-8")
    parser = trained(tmp_path, "".join(blocks), word_lists=[tmp_path / "good", tmp_path / "bad"])
    assert probability(parser, "जन्म", "लेता") > 0.6 > 0.3 > probability(parser, "कलम", "लेता")


def test_adapting_teaches_mwes_and_their_absence(parser, tmp_path):
    blocks = [block(name, "फल", "देखता", is_mwe=True) for name in NAMES]
    blocks += [block(name, "मदद", "करता", is_mwe=False) for name in NAMES]
    (tmp_path / "mine.cupt").write_text("".join(blocks * 2), "utf-8")
    adapted = tsg.load(tsg.adapt(tmp_path / "mine.cupt", model=parser.model))
    pairs = [("फल", "देखता"), ("मदद", "करता"), ("बात", "करता")]
    assert [probability(parser, *pair) > 0.5 for pair in pairs] == [False, True, True]
    assert [probability(adapted, *pair) > 0.5 for pair in pairs] == [True, False, True]


@pytest.mark.parametrize(("options", "chains"), [((), 8), (("--chains", "32"), 32)])
def test_a_corpus_gets_few_chains_unless_more_are_asked_for(run_here, tmp_path, options, chains):
    (tmp_path / "train.cupt").write_text(corpus(), "utf-8")
    run_here("train", "train.cupt", "-o", "m", "--sweeps=1", "--jobs=1", *options, cwd=tmp_path)
    assert len(tsg.Model.read(tmp_path / "m").traces) == chains
