"""Reading the English sentences under which format 1 stored its weights back into facts."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from tsg._mwe import identity
from tsg.lang.tables import ROLES
from tsg.mwe.candidates import Kind, Origin
from tsg.mwe.facts import Counted, Edge, Likeness, Says
from tsg.mwe.weights import Weights

# Each `{field}` is one of a fact's values, and the fields stand in the order of those values.
_SENTENCES = {
    Says.KIND: "prior: {kind}",
    Says.POSTERIOR: "grammar: posterior",
    Says.LOG_ODDS: "grammar: {kind}, log odds",
    Says.PARSED_AS: "grammar: {label}",
    Says.PHRASE_ENDS_INSIDE: "grammar: a phrase ends inside it",
    Says.PHRASE_GOES_ON: "grammar: a phrase from inside it goes on, {role}",
    Says.SHARE_OF_MWES: "training: {kind}, share of MWEs",
    Says.TIMES_AN_MWE: "training: {kind}, an MWE {count} times",
    Says.TIMES_NOT_AN_MWE: "training: {kind}, not an MWE {count} times",
    Says.LIKENESS: "training: {kind}, {likeness}",
    Says.LIKENESS_AND_CATEGORY: "training: {kind}, {likeness}, {category}",
    Says.SAME_ROLES: "training: {kind}, {same} word classes",
    Says.CATEGORY: "training: {kind}, {category}",
    Says.EDGE_WORD_IN_MWES: "training: its {edge} {role} is so in {count} MWEs",
    Says.WORDS_MET: "training: {kind}, its {two}words met {count} times",
    Says.ALSO_A_COMPOUND: "dictionary: {kind}, and listed",
    Says.ALL_CODES: "dictionary: {kind}, just {text}",
    Says.CODE: "dictionary: {code}",
    Says.CODE_AND_COMPLEMENT: "dictionary: {known} {code}, before {complement}",
    Says.CODE_IN_ANOTHER_NUMBER: "dictionary: {code} in another number",
    Says.EDGE_WORD_IN_COMPOUNDS: "dictionary: its {edge} {role} is so in {count} entries",
    Says.LINKED: "pairs: linked, {kind}",
    Says.LINK: "pairs: {known}, {link}",
    Says.VERB_TAG_AND_LINK: "pairs: {tag}, {link}",
    Says.PARTNER: "pairs: verb + {lemma}{slashed_tag}",
    Says.VERB: "pairs: {lemma} + {clitic_tag}",
    Says.VERB_AND_LINK: "pairs: {lemma} + {clitic_tag}, {link}",
    Says.PARTNER_ENDING: "pairs: partner ends in -{text}",
    Says.NOUN_CLASSES: "pairs: noun is {text}",
    Says.PAIR_SHARE: "pairs: {known} {role}, share of MWEs for the {counted}",
    Says.PAIRS_THAT_WERE_MWES: "pairs: {known} {role}, the {counted} is in {count} MWEs",
    Says.PAIRS_THAT_WERE_NOT: "pairs: {known} {role}, the {counted} is in {count} others",
    Says.HAS_LEMMA: "context: it has {text}",
    Says.LEMMAS_AND_NEXT: "context: the words {text}, before {neighbour}",
    Says.LEMMAS: "context: the words {text}{apart}",
    Says.FIRST_LEMMA: "context: starts with {text}, {ends}",
    Says.LAST_LETTERS: "context: ends in -{text}, {ends}",
    Says.LAST_LEMMA: "context: ends with {text}, {ends}",
    Says.TAGS: "context: {tags}",
    Says.KIND_AND_TAGS: "context: {kind}, {tags}",
    Says.LENGTH: "context: {kind}, {count} words",
    Says.PREVIOUS: "context: {ends}, after {neighbour}",
    Says.NEXT: "context: {ends}, before {neighbour}",
    Says.KIND_AND_NEXT: "context: {kind}, before {neighbour}",
    Says.CAPITALS: "context: {kind}, capitals {capitals}",
    Says.KIND_AND_SUBTREES: "context: {kind}, {count} subtrees",
    Says.SUBTREES: "context: {ends}, {count} subtrees",
    Says.HEADS_PHRASE: "context: {ends}, heads {label}",
    Says.LAST_WORD_DEPENDENTS: "context: {ends}, last word has {count} other dependents",
    Says.VERB_ENDING: "context: {kind}, its verb ends in -{text}",
    Says.VERB_BEGINNING: "context: {kind}, its verb starts with {text}-",
    Says.VERB_DEPENDENT: "context: {kind}, its verb has {label} {before} it",
    Says.GAP_LENGTH: "context: {kind}, gap of {count}",
    Says.GAP_WORD: "context: {ends}, gap holds {neighbour}",
    Says.GAP_TAGS: "context: {ends}, gap {tags}",
    Says.NGRAM_TAGS: "ngrams: {tags}",
    Says.COUNTED_AS_NGRAM: "association: counted",
    Says.NGRAM_MEASURE: "association: {measure}",
    Says.COUNTED_AS_DEPENDENCY: "dependencies: counted",
    Says.DEPENDENCY_MEASURE: "dependencies: {measure}",
}
_ORIGINS = {
    "known": Origin.KNOWN,
    "listed": Origin.COMPOUND,
    "word": Origin.HYPHENATED,
    "nearly listed": Origin.COMPOUND_IN_ANOTHER_NUMBER,
    "parsed": Origin.CHART,
    "n-gram": Origin.NGRAM,
    "verb and noun": Origin.VERB_AND_NOUN,
    "verb and clitic": Origin.VERB_AND_CLITIC,
}


class _Field(NamedTuple):
    pattern: str
    value: Callable[[str], object] = str


def weights_by_identity(weights: Mapping[str, float], tags: Sequence[str]) -> Weights:
    fields = _fields(tags)
    by_source = defaultdict(list)
    for template, sentence in _SENTENCES.items():
        # The segments alternate between literal text and the names of fields.
        segments = re.split(r"[{}]", sentence)
        used = [fields[name] for name in segments[1::2]]
        segments[::2] = map(re.escape, segments[::2])
        segments[1::2] = [f"({field.pattern})" for field in used]
        pattern = re.compile("".join(segments))
        by_source[sentence.partition(":")[0]].append((template, pattern, used))

    def fact(sentence: str) -> tuple[object, ...]:
        for template, pattern, used in by_source[sentence.partition(":")[0]]:
            if match := pattern.fullmatch(sentence):
                texts = zip(used, match.groups(), strict=True)
                return template, *[field.value(text) for field, text in texts]
        raise ValueError(f"no fact reads {sentence[:60]!r}")

    return Weights.of({identity(fact(sentence)): weight for sentence, weight in weights.items()})


def _fields(tags: Sequence[str]) -> dict[str, _Field]:
    tag, role = _one_of(tags).pattern, _one_of([*ROLES, *tags]).pattern
    kinds = {name: Kind(origin, False) for name, origin in _ORIGINS.items()}
    kinds |= {f"{name} with a gap": Kind(origin, True) for name, origin in _ORIGINS.items()}
    complements = {"other": "", "preposition": "preposition", "subordinator": "subordinator"}
    return {
        "text": _Field(".*?"),
        "lemma": _Field(".+?"),
        "label": _Field(r"\S+"),
        "code": _Field(r"\S+(?: less its preposition)?"),
        "category": _Field(r"no label|\S*", lambda text: "" if text == "no label" else text),
        "neighbour": _Field(".+", lambda text: "" if text == "nothing" else text),
        "tag": _Field(tag),
        "tags": _Field(f"(?:{tag})(?: (?:{tag}))*"),
        "clitic_tag": _Field(f"noun|{tag}", lambda text: "" if text == "noun" else text),
        "slashed_tag": _Field(f"/(?:{tag})|", lambda text: text[1:]),
        "role": _Field(role),
        "ends": _Field(f"(?:{role}) to (?:{role})", lambda text: tuple(text.split(" to "))),
        "link": _Field(r"\S+ (?:before|after)", lambda t: (t.split()[0], t.endswith("before"))),
        "capitals": _Field("[Xx]+", lambda text: tuple([letter == "X" for letter in text])),
        "kind": _table(kinds),
        "complement": _table(complements),
        "count": _numbered(["0", "1", "2", "3-4", "5-9", "10-30", "31-100", "over 100"]),
        "measure": _numbered(["log relative frequency", "Dice", "PMI", "t-score"]),
        "edge": _table({"first": Edge.FIRST, "last": Edge.LAST}),
        "likeness": _table(dict(zip(["same words", "same lemmas", "akin"], Likeness, strict=True))),
        "counted": _table(dict(zip(["pair", "verb", "partner"], Counted, strict=True))),
        "known": _table({"known": True, "new": False}),
        "same": _table({"same": True, "other": False}),
        "two": _table({"two ": True, "": False}),
        "apart": _table({" apart": True, "": False}),
        "before": _table({"before": True, "after": False}),
    }


def _one_of(texts: Sequence[str]) -> _Field:
    return _Field("|".join(map(re.escape, texts)))


def _table(values: Mapping[str, object]) -> _Field:
    return _Field(_one_of(list(values)).pattern, values.__getitem__)


def _numbered(texts: Sequence[str]) -> _Field:
    return _table({text: number for number, text in enumerate(texts)})
