"""The migration from format 1, that of release 0.1.0, to format 2.

Format 1 left the language's tables to the code, had a field for each source of evidence, and stored
each weight under an English sentence that stated its fact.
"""

import json
import re
from importlib.resources import files
from typing import Any

import msgspec

from tsg.mwe.sources.known import Known, KnownTable
from tsg.pipeline.model.format_1_facts import weights_by_identity
from tsg.words.indexes import build_index

_Map = dict[str, Any]

_AS_IF_LISTED = [9, 0, 2, 0]
"""The counts that format 1 gave an expression from a user's list."""
_COMPLEMENT = re.compile(r"(.*); (?:\['(\w+)'\])?")


def to_format_2(model: _Map) -> _Map:
    settings = model["settings"]
    # What format 1 called neutral had the tables and the tokeniser of English.
    language = "french" if settings["language"] == "french" else "english"
    tables = json.loads((files("tsg.lang") / language / "format-1.json").read_bytes())
    symbols = model["grammar"]["pcfg"]["symbols"]
    tags = list(dict.fromkeys(labels[0] for kind, labels, *_ in symbols if kind == "tag"))
    word_model = {"type": settings["lexicon"]}
    if model["tagger"]:
        word_model |= {"tags": tags, "linear": _linear(model["tagger"])}
    spans, finder = model["span_model"], model["finder"]
    unchanged = ("provenance", "words", "common_words", "dictionary", "grammar", "traces")
    return {name: model[name] for name in unchanged} | {
        "settings": settings | {"evidence": _renamed(settings["evidence"]), "language": language},
        "tables": tables,
        "word_model": word_model,
        "span_scorer": spans and {"type": "linear", "linear": _linear(spans)},
        "finder": finder and _finder(finder, tags, tables),
    }


def _renamed(sources: list[str]) -> list[str]:
    """What format 1 called `context` is now two sources."""
    return [*sources, "details"] if "context" in sources else sources


def _linear(linear: _Map) -> _Map:
    return {
        "templates": linear["templates"],
        "features": linear["keys"],
        "weights": linear["weights"],
    }


def _finder(finder: _Map, tags: list[str], tables: _Map) -> _Map:
    evidence = finder["evidence"]
    known, pairs, compounds = evidence["known"], evidence["pairs"], evidence["compounds"]
    counted = {"frequencies": evidence["frequencies"]}
    entries = msgspec.convert([_known(*entry) for entry in known["entries"]], list[Known])
    sources = {
        "training": known | {"entries": KnownTable.of(entries)},
        "pairs": pairs and _pairs(pairs, tags),
        "dictionary": compounds
        and {
            "classes": compounds["classes"],
            "entries": compounds["entries"],
            "edge_words": compounds["parts"],
            "plural_letters": tables["plural_letters"],
        },
        "grammar": {},
        "ngrams": counted,
        "association": counted,
        "dependencies": counted,
        "context": {},
        "details": {},
    }
    labels = {_outline(name, tags): value for name, value in evidence["labels"].items()}
    return {
        "sources": [
            {"type": name, **fields}
            for name, fields in sources.items()
            if fields is not None and name in _renamed(evidence["names"])
        ],
        "weights": weights_by_identity(finder["weights"], tags),
        "labeller": {"usual": labels},
    }


def _known(*entry: Any) -> list[Any]:
    *unchanged, seen = entry
    if seen == _AS_IF_LISTED:
        return [*unchanged, [[0, 0], [0, 0]], True]
    return [*unchanged, [seen[:2], seen[2:]], False]


def _pairs(pairs: _Map, tags: list[str]) -> _Map:
    seen = {_pair(name, tags): counts for name, counts in pairs["seen"].items()}
    return {
        "right": build_index({pair: right for pair, (right, _) in seen.items()}),
        "wrong": build_index({pair: wrong for pair, (_, wrong) in seen.items()}),
        "labels": {_pair(name, tags): labels for name, labels in pairs["labels"].items()},
    }


def _pair(name: str, tags: list[str]) -> tuple[str, str, str]:
    """From `avoir lieu`, `avoir + noun`, `verb + lieu`, `agir se/CLR` or `agir + CLR`."""
    verb, plus, other = name.partition(" + ")
    if plus and verb != "verb":
        return verb, "", "" if other == "noun" else other
    if not plus:
        verb, _, other = name.partition(" ")
    partner, _, tag = other.rpartition("/")
    if tag not in tags:
        partner, tag = other, ""
    return "" if plus else verb, partner, tag


def _outline(name: str, tags: list[str]) -> tuple[str, str, str, str]:
    """From `P NC; ['preposition']`, `preposition, noun; `, `preposition` or the empty string."""
    if not (match := _COMPLEMENT.fullmatch(name)):
        return "", name, "", ""
    start, complement = match[1], match[2] or ""
    if set(start.split(" ")) <= set(tags):
        return start, "", "", complement
    first, _, last = start.partition(", ")
    return "", first, last, complement
