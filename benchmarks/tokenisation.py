"""Accuracy and speed of tokenising and sentence splitting.

Usage: python benchmarks/tokenisation.py CORPORA_FOLDER
"""

import sys
import time
from itertools import accumulate, pairwise
from pathlib import Path

from tsg.formats.files import read_lines
from tsg.formats.records import as_jsonl, as_text, as_tree
from tsg.formats.text import read_running_text, read_sentence_lines, read_token_lines
from tsg.lang.french.tokens import RULES
from tsg.lang.keys import normalise, sentence_keys
from tsg.lang.tokenise import Tokeniser
from tsg.trees.sentence import Expression, ParsedSentence, Sentence
from tsg.trees.tree import ROOT, Tree

TIMED_SENTENCES = 100_000


def spans(pieces: list[str]) -> set[tuple[int, int]]:
    """Where each piece lies in the whole text, white space apart."""
    return set(pairwise(accumulate([len("".join(piece.split())) for piece in pieces], initial=0)))


def report(name: str, gold: list[str], found: list[str]) -> None:
    if "".join("".join(gold).split()) != "".join("".join(found).split()):
        sys.exit(f"{name}: the characters differ")
    right = 100 * len(spans(gold) & spans(found))
    print(
        f"{name}: {len(gold)} gold, precision {right / len(found):.2f},"
        f" recall {right / len(gold):.2f}, F1 {2 * right / (len(gold) + len(found)):.2f}"
    )


def flat_analysis(sentence: Sentence) -> ParsedSentence:
    """Something for the writers to write: a flat tree, and the first token as an expression."""
    tokens, offsets = sentence.tokens, sentence.offsets
    return ParsedSentence(
        **{name: getattr(sentence, name) for name in Sentence.__slots__},
        tags=("X",) * len(tokens),
        lemmas=tokens,
        tree=Tree(ROOT, tuple(Tree("X", word=token) for token in tokens)),
        status="ok",
        mwes=(Expression("MWN", tokens[0], tokens[0], (0,), offsets[:1], 0.5),),
    )


def report_speed(lines: list[str], known: set[str]) -> None:
    many = lines * (TIMED_SENTENCES // len(lines) + 1)
    parsed = list(map(flat_analysis, read_sentence_lines(lines, "", Tokeniser(RULES, known))))
    count = sum(len(sentence.tokens) for sentence in parsed)
    repeats = len(many) // len(lines)
    jobs = {
        "text, first reading": (read_running_text(lines, "", Tokeniser(RULES, known)), 1),
        "text": (read_running_text(many, "", Tokeniser(RULES, known)), repeats),
        "lines": (read_sentence_lines(many, "", Tokeniser(RULES, known)), repeats),
        "tokens": (read_token_lines([" ".join(s.tokens) for s in parsed] * repeats, ""), repeats),
        "keys": ((sentence_keys(s.tokens) for s in parsed * repeats), repeats),
    }
    for write in (as_text, as_tree, as_jsonl):
        jobs[write.__name__] = (map(write, parsed * repeats), repeats)
    for name, (results, times) in jobs.items():
        began = time.process_time()
        for _ in results:
            pass
        print(f"{name}: {1e6 * (time.process_time() - began) / (count * times):.2f} µs a token")


def main(corpora: Path) -> None:
    def words(name: str) -> list[str]:
        return [word for line in read_lines(corpora / name) for word in line.split()]

    known = {normalise(word).lower() for word in words("sequoia-mwe/train.tok")}
    tokeniser = Tokeniser(RULES, known)
    raw = read_lines(corpora / "sequoia-mwe/dev.txt")
    found = [token for line in raw for token in tokeniser.tokens(line)]
    report("Sequoia-MWE dev tokens", words("sequoia-mwe/dev.tok"), found)

    rows = read_lines(corpora / "ud-french/fr_gsd-ud-dev.conllu")
    gold = [row.removeprefix("# text = ") for row in rows if row.startswith("# text = ")]
    found = [sentence.text for sentence in read_running_text([" ".join(gold)], "", tokeniser)]
    report("UD French GSD dev sentences", gold, found)
    report_speed(gold, known)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
