"""Turn the project's model-labelled sentences, in labels/, into a cupt file to train on."""

import gzip
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from corpora import corpus

from tsg.formats.conllu import Annotated, read_annotated
from tsg.formats.conllu_blocks import CUPT_COLUMNS, UNSET, declaration
from tsg.formats.cupt import mwe_codes
from tsg.lang.keys import key_of
from tsg.lang.tokenise import Tokeniser
from tsg.lang.universal import is_verbal
from tsg.trees.sentence import Mention

LABELS = Path(__file__).parent / "labels"

_VERBAL = {"VID": "VID", "IRV": "IRV", "MVC": "MVC", "LVC": "LVC.full", "CAUSE": "LVC.cause"}
_PLACE = re.compile(r"(\w+):(\d+)(?::(\d+)-(\d+))?")


def write_corpora(folder: Path, tokeniser: Tokeniser) -> list[Path]:
    """Write the files to train on. The treebank is first, and has its MWEs in a file beside it."""
    paths = []
    for name in ("trees", "written", "random", "doubtful", "encyclopedia"):
        path, blocks, trees = folder / f"{name}.cupt", [declaration(CUPT_COLUMNS)], []
        for row in (LABELS / f"{name}.tsv").read_text("utf-8").splitlines():
            sentence, marks, *outline = row.split("\t")
            tokens = sentence_tokens(sentence, tokeniser)
            blocks.append(_block(tokens, _mwes(sentence, marks, tokens)))
            trees += [f"(ROOT {_with_words(each, tokens)})\n" for each in outline]
        path.write_text("\n".join(blocks) + "\n", "utf-8")
        if trees:
            path = path.with_suffix(".mrg")
            path.write_text("".join(trees), "utf-8")
        paths.append(path)
    return paths


def _mwes(sentence: str, marks: str, tokens: Sequence[str]) -> list[Mention]:
    """Where PARSEME's annotators marked the verbal MWEs, theirs replace the model's."""
    own = list(mentions(marks, tokens))
    source, _, number = sentence.partition(":")
    if source != "gsd":
        return own
    verbal = _parseme()[int(number) - 1].mentions
    taken = {mention.tokens for mention in verbal}
    return verbal + [each for each in own if not is_verbal(each.label) and each.tokens not in taken]


def _block(tokens: Sequence[str], mwes: Sequence[Mention]) -> str:
    rows = enumerate(zip(tokens, mwe_codes(mwes, len(tokens)), strict=True), 1)
    return "".join(
        ["\t".join([str(n), word, *[UNSET] * 8, f"{code}\n"]) for n, (word, code) in rows]
    )


def _with_words(outline: str, tokens: Sequence[str]) -> str:
    """`(NP (DET le) (NC chat))` for `(NP DET NC)`."""
    words = iter(tokens)
    return re.sub(r"(?<= )[^\s()]+", lambda tag: f"({tag[0]} {next(words)})", outline)


def sentence_tokens(sentence: str, tokeniser: Tokeniser) -> Sequence[str]:
    """`gsd:7` is a sentence of PARSEME's corpus, and `novels:7:0-80` a stretch of a text's line."""
    if place := _PLACE.fullmatch(sentence):
        source, number, start, end = place.groups()
        if source == "gsd":
            return _parseme()[int(number) - 1].tokens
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
def _parseme() -> list[Annotated]:
    return list(read_annotated(corpus("parseme") / "FR" / "train.cupt"))
