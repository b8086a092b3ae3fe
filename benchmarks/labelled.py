"""Turn the project's model-labelled sentences, in labels/, into a cupt file to train on."""

import gzip
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from corpora import corpus

from tsg.formats.conllu import read_annotated
from tsg.formats.conllu_blocks import CUPT_COLUMNS, UNSET, declaration
from tsg.formats.cupt import mwe_codes
from tsg.lang.keys import key_of
from tsg.lang.tokenise import Tokeniser
from tsg.trees.sentence import Mention

LABELS = Path(__file__).parent / "labels"

_VERBAL = {"VID": "VID", "IRV": "IRV", "MVC": "MVC", "LVC": "LVC.full", "CAUSE": "LVC.cause"}
_PLACE = re.compile(r"(\w+):(\d+)(?::(\d+)-(\d+))?")


def write_cupt(labels: Path, output: Path, tokeniser: Tokeniser) -> None:
    """A line of `labels` is a sentence or its place in a corpus, a tab, and its MWEs."""
    lines = [declaration(CUPT_COLUMNS)]
    for row in labels.read_text("utf-8").splitlines():
        sentence, _, marks = row.partition("\t")
        tokens = sentence_tokens(sentence, tokeniser)
        codes = mwe_codes(list(mentions(marks, tokens)), len(tokens))
        for number, (token, code) in enumerate(zip(tokens, codes, strict=True), 1):
            lines.append("\t".join([str(number), token, *[UNSET] * 8, code]))
        lines.append("")
    output.write_text("\n".join(lines) + "\n", "utf-8")


def sentence_tokens(sentence: str, tokeniser: Tokeniser) -> Sequence[str]:
    """`gsd:7` is a sentence of PARSEME's corpus, and `novels:7:0-80` a stretch of a text's line."""
    if place := _PLACE.fullmatch(sentence):
        source, number, start, end = place.groups()
        if source == "gsd":
            return _parseme()[int(number) - 1]
        sentence = _text(source)[int(number) - 1][int(start) : int(end)]
    return tokeniser.tokens(sentence)


def mentions(marks: str, tokens: Sequence[str]) -> Iterator[Mention]:
    """The MWEs of `IRV s' souvient | ADV tout à fait`, each over its closest set of tokens."""
    taken = set()
    for mark in filter(None, marks.split(" | ")):
        label, *words = mark.split()
        places = set(_places(list(map(_bare, words)), list(map(_bare, tokens)), 0)) - taken
        if not places:
            raise ValueError(f"{mark!r} is not in {' '.join(tokens)!r}")
        closest = min(places, key=lambda place: (place[-1] - place[0], place))
        taken.add(closest)
        yield Mention(_VERBAL.get(label, f"MW{label}"), closest)


def _places(words: Sequence[str], tokens: Sequence[str], first: int) -> Iterator[tuple[int, ...]]:
    """Each way to find some words in order. A word may be several tokens, as `l'eau` is."""
    if not words:
        yield ()
        return
    for start in range(first, len(tokens)):
        end, rest = start, words[0]
        while rest and end < len(tokens) and rest.startswith(tokens[end]):
            end, rest = end + 1, rest.removeprefix(tokens[end])
        if not rest and tokens[start]:
            for later in _places(words[1:], tokens, end):
                yield (*range(start, end), *later)


def _bare(word: str) -> str:
    return key_of(word).lower().replace("-", "")


@cache
def _text(name: str) -> list[str]:
    packed = (corpus("french-text") / f"{name}.txt.gz").read_bytes()
    return gzip.decompress(packed).decode().split("\n")


@cache
def _parseme() -> list[tuple[str, ...]]:
    return [each.tokens for each in read_annotated(corpus("parseme") / "FR" / "train.cupt")]
