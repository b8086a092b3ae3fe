"""The table of everyday French in docs/accuracy.md.

Usage: python benchmarks/everyday.py [MODEL...]
With no argument, it trains the shipped model's recipe without Sequoia's dev part, and then `best`
on Sequoia's train part alone. Every model is given words alone, at its default threshold.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from corpora import corpus, print_table
from labelled import write_corpora

import tsg
from tsg import Model, Parser
from tsg.formats.conllu import as_cupt_file, read_annotated, read_blocks
from tsg.lang.universal import is_verbal, universal_tag

Words = Sequence[tuple[int, str]]
"""The words of an expression, each with its place in the sentence."""

_ARTICLES = "le la les l un une des du de d à au aux"
_POSSESSIVES = "mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs"
_DISPUTED = frozenset(f"{_ARTICLES} {_POSSESSIVES} ne n pas".split())
_WORD = re.compile(r"\w+")


def french_corpora(folder: Path, *parts: str) -> list[Path]:
    """What the shipped model learns from, given some parts of Sequoia-MWE."""
    universal = corpus("ud-french")
    return [
        *[corpus("sequoia-mwe") / f"{part}.mrg" for part in parts],
        *write_corpora(folder, Model.read().tokeniser()),
        corpus("parseme") / "FR" / "train.cupt",
        universal / "Rhapsodie" / "fr_rhapsodie-ud-train.conllu",
        universal / "FQB" / "fr_fqb-ud-test.conllu",
        universal / "fr_gsd-ud-dev.conllu",
    ]


def undisputed(words: Words) -> frozenset[int]:
    """The places of the words that every convention counts as a part of an expression."""
    kept = [(place, word) for place, word in words if word not in _DISPUTED] or words
    ends_in_que = len(kept) > 2 and kept[-1][1] in ("que", "qu")
    return frozenset(place for place, _ in kept[: len(kept) - ends_in_que])


def everyday_scores(parser: Parser) -> dict[str, float]:
    """The share of each kind of expression that is found, and of look-alikes that are marked."""
    marked = defaultdict(list)
    for line in (corpus("everyday") / "open.tsv").read_text("utf-8").splitlines()[1:]:
        kind, text, expression, answer = line.split("\t")
        pieces = [rf"(?<!\w)({re.escape(p)})(?!(?<=\w)\w)" for p in expression.split(" ... ")]
        wanted = re.search(".*?".join(pieces), text).regs[1:]
        (sentence,) = parser.parse(text, input="lines")
        found = [_words_at(sentence.text, mwe.offsets) for mwe in sentence.mwes]
        is_found = undisputed(_words_at(text, wanted)) in map(undisputed, found)
        for name in (
            ("Everyday: recall", f"of which {kind}") if answer == "yes" else ("Look-alikes marked",)
        ):
            marked[name].append(100.0 * is_found)
    return {name: mean(values) for name, values in marked.items()}


def _words_at(text: str, spans: Sequence[tuple[int, int]]) -> Words:
    return [(m.start(), m[0].lower()) for span in spans for m in _WORD.finditer(text, *span)]


def parseme_f1(parser: Parser, name: str, compared: Callable[[str, Words], object]) -> float:
    """F1 over what `compared` makes of each MWE's category and words, unless it is None."""
    gold = corpus("parseme") / "FR" / f"{name}.cupt"
    with TemporaryDirectory() as folder:
        predicted = Path(folder, "predicted.cupt")
        parsed = parser.parse_files(gold, input="conllu")
        predicted.write_text("".join(as_cupt_file(parsed)), "utf-8")
        wanted, found = (set(_mwes(path, compared)) for path in (gold, predicted))
    return 200 * len(wanted & found) / (len(wanted) + len(found))


def _mwes(path: Path, compared: Callable[[str, Words], object]) -> Iterator[tuple[int, object]]:
    with path.open(encoding="utf-8") as lines:
        for number, block in enumerate(read_blocks(lines, path.name)):
            forms = [form.lower().rstrip("'’") for form in block.column("FORM")]
            for category, words in block.mentions():
                if (mwe := compared(category, [(word, forms[word]) for word in words])) is not None:
                    yield number, mwe


def spoken_tags(parser: Parser) -> float:
    """AUX counts as VERB, and a contraction as its preposition. NUM is always missed."""
    right = []
    for gold in read_annotated(corpus("ud-french") / "Rhapsodie" / "fr_rhapsodie-ud-test.conllu"):
        for tag, upos in zip(parser.parse_tokens(gold.tokens).tags, gold.tags, strict=True):
            if upos != "PUNCT":
                right.append(universal_tag(tag) == upos.partition("+")[0].replace("AUX", "VERB"))
    return 100 * mean(right)


def scores(model: Model) -> dict[str, float]:
    parser = tsg.load(model)
    train, dev = (tsg.read_treebank(corpus("sequoia-mwe") / f"{p}.mrg") for p in ("train", "dev"))
    parsed = [parser.parse_tokens(tree.words()).tree for tree in dev]
    sequoia = tsg.evaluate(dev, parsed, train=train, resamples=0)
    return everyday_scores(parser) | {
        "PARSEME, all types: loose F1": parseme_f1(parser, "all-types", lambda _, w: undisputed(w)),
        "PARSEME dev: verbal F1": parseme_f1(
            parser, "dev", lambda category, words: tuple(words) if is_verbal(category) else None
        ),
        "Sequoia-MWE dev: MWE F1": sequoia["mwe"].value,
        "of which unseen": sequoia["mwe_unseen"].value,
        "Rhapsodie test: tags": spoken_tags(parser),
    }


def main() -> None:
    models = {Path(path).name: Model.read(path) for path in sys.argv[1:]}
    if not models:
        with TemporaryDirectory() as folder:
            models["Shipped recipe"] = tsg.train(french_corpora(Path(folder), "train"), jobs=None)
        models["Sequoia alone"] = tsg.train(corpus("sequoia-mwe") / "train.mrg", jobs=None)
    columns = list(map(scores, models.values()))
    print_table(["Measure", *models], [[name, *[c[name] for c in columns]] for name in columns[0]])


if __name__ == "__main__":
    main()
