import re
from itertools import repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tsg.errors import DataError, SettingError
from tsg.formats.files import read_lines
from tsg.formats.text import (
    read_running_text,
    read_sentence_lines,
    read_token_lines,
    sentence_of_tokens,
)
from tsg.lang.english import tokens as english
from tsg.lang.french import tokens as french
from tsg.lang.keys import is_invisible
from tsg.lang.markup import view_of
from tsg.lang.tokenise import Tokeniser

FRENCH = Tokeniser(french.RULES, {"vice-", "-là"})
ENGLISH = Tokeniser(english.RULES)
READERS = {
    "text": lambda lines: read_running_text(lines, "in", FRENCH),
    "english": lambda lines: read_running_text(lines, "in", ENGLISH),
    "lines": lambda lines: read_sentence_lines(lines, "in", FRENCH),
    "tokens": lambda lines: read_token_lines(lines, "in"),
}
PIECES = [
    *" \n\r\t\xa0\u2028\u200b\xad\u0301\ufe0f.!…,'’\"«»()-–/@1hœÉ",
    *["l'", "-t-il", "vice-", "M.", "etc.", "Il", "n't", "www.", ". ", "\n\n", "-LRB-"],
    *["<i>", "</p>", "&apos;", "&nbsp;", "**", "_", "[1]", "³", "# ", "> ", "|", "-\n", "·e", "🎉"],
]
BROKEN = re.compile(r"[-‐‑‒−﹣－¬]\s*\n")
TEXTS = st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


def visible(text):
    return [char for char in text if not char.isspace() and not is_invisible(char)]


@pytest.mark.parametrize("kind", READERS)
@given(TEXTS)
def test_offsets_slice_the_source_and_only_markup_is_left_out(kind, source):
    sentences = list(READERS[kind](source.split("\n")))
    done = 0
    for number, sentence in enumerate(sentences, 1):
        assert (sentence.source, sentence.id) == ("in", str(number))
        assert source[sentence.start :].startswith(sentence.text)
        for token, (start, end) in zip(sentence.tokens, sentence.offsets, strict=True):
            assert sentence.text[start:end] == token
            assert done <= sentence.start + start < sentence.start + end
            done = sentence.start + end
    if all(view_of(line) == line for line in source.split("\n")) and not BROKEN.search(source):
        kept = "".join("".join(sentence.tokens) for sentence in sentences)
        assert visible(kept) == visible(source)


@pytest.mark.parametrize("kind", READERS)
def test_offsets_follow_text_mode(kind, tmp_path):
    path = tmp_path / "in.txt"
    path.write_bytes("\ufeff Été.\r\n\r\n\ufeffIl vient\r\nici. Oui".encode())
    source = path.read_text(encoding="utf-8-sig")
    sentences = list(READERS[kind](read_lines(path)))
    assert len(sentences) >= 3
    assert all(source[s.start : s.start + len(s.text)] == s.text for s in sentences)


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize(("text", "warns"), [("a\rb\r", True), ("a\r", False), ("a\rb\nc", False)])
def test_lines_that_all_end_in_cr_are_pointed_out(kind, text, warns, caplog):
    list(READERS[kind](text.split("\n")))
    assert ("in: lines end in CR alone" in caplog.text) == warns


@pytest.mark.parametrize("kind", READERS)
def test_readers_stream(kind):
    assert next(READERS[kind](repeat("Il rit ."))).tokens == ("Il", "rit", ".")


@pytest.mark.parametrize("kind", ["lines", "tokens"])
def test_each_line_is_a_record(kind):
    tokens = [sentence.tokens for sentence in READERS[kind](["Un . Deux", "", " ", "a\u2028b"])]
    assert tokens == [("Un", ".", "Deux"), (), (), ("a", "b")]


@pytest.mark.parametrize(
    "tokens",
    [
        ("Il", "doit", "12", "500", "euros"),
        ("Les", "élu(e)s", "votent", "."),
        ("l'eau,", "-LRB-", "12\xa0500", "5\u2009%", "etc."),
    ],
)
def test_given_tokens_are_kept(tokens):
    (sentence,) = read_token_lines([" ".join(tokens)], "<tokens>")
    assert sentence.tokens == tokens
    assert sentence == sentence_of_tokens(tokens)


def test_listed_tokens_may_hold_spaces():
    assert sentence_of_tokens(["a", " ", "b c"]).offsets == ((0, 1), (2, 3), (4, 7))


@pytest.mark.parametrize(("tokens", "problem"), [(["a", ""], "token 2"), ("a b", "a list")])
def test_bad_tokens_are_refused(tokens, problem):
    with pytest.raises(DataError, match=problem):
        sentence_of_tokens(tokens)


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize(
    "opening", [[], ["", "# a remark"], ["\ufeff# sent_id = 1"], ["# global.columns = ID FORM"]]
)
def test_conllu_is_refused(kind, opening):
    lines = [*opening, "1\tIl" + "\t_" * 8, ""]
    with pytest.raises(SettingError, match="in has a word a line, in columns; add --input conllu"):
        list(READERS[kind](lines))


@pytest.mark.parametrize("kind", ["lines", "tokens"])
@pytest.mark.parametrize("line", ["# Un titre", "", "1\tIl rit", "gé-"])
def test_a_line_is_answered_before_the_next_is_read(kind, line):
    lines = iter([line, "next"])
    assert next(READERS[kind](lines)).text == line
    assert list(lines) == ["next"]


def test_sentences_keep_what_stands_between_them():
    text = "\n# Un titre\n\n  Il pleut.  Il gé-\nnère.\n\n---\n\n- un\n- deux"
    sentences = list(read_running_text(text.split("\n"), "a.txt", FRENCH))
    assert len(sentences) > 3
    assert "".join(sentence.before + sentence.text for sentence in sentences) == text
