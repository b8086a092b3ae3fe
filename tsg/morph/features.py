"""The binary features of each word, in groups. A space follows a feature's name."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from tsg.morph.analysis import Arcs, ParsedBlock

Features = Iterator[list[str]]
"""A list for each word."""

OUTSIDE = "<none>"
_CHAIN = 4
# Dependents that share their head's case and number, or its tense, in a language that marks them.
_AGREEING = frozenset({"amod", "det", "nummod", "case", "flat", "conj", "appos", "aux", "cop"})
_MARKERS = frozenset({"case", "det", "aux", "cop", "mark", "nummod"})


def features(sentence: ParsedBlock, groups: Iterable[str]) -> list[list[str]]:
    found = zip(*[GROUPS[group](sentence) for group in groups], strict=True)
    return [[feature for group in word for feature in group] for word in found]


def _beside(name: str, items: Sequence[str]) -> Features:
    padded = [OUTSIDE, *items, OUTSIDE]
    for word in range(len(items)):
        yield [f"{name}-1 {padded[word]}", f"{name}+1 {padded[word + 2]}"]


def _chains(name: str, labels: Sequence[str], shortest: int = 1) -> list[str]:
    return [f"{name} {' '.join(labels[:end])}" for end in range(shortest, len(labels) + 1)]


def _constituency(sentence: ParsedBlock) -> Features:
    for tag, above in zip(sentence.tags, sentence.ancestors, strict=True):
        parent, grandparent, *_ = *above, OUTSIDE
        chains = _chains("phrases", (tag, *above[:_CHAIN]), 2)
        yield [f"parent {parent}", f"grandparent {grandparent}", *chains]


def _dependency(sentence: ParsedBlock) -> Features:
    assert sentence.given is not None
    heads, relations = sentence.given
    words, tags = [*sentence.words, OUTSIDE], [*sentence.tags, OUTSIDE]
    children: list[list[str]] = [[] for _ in words]
    for word, relation in enumerate(relations):
        if relation.partition(":")[0] in ("det", "case"):
            children[heads[word]].append(f"child {relation} {words[word]}")
    for word, head in enumerate(heads):
        path = [word]
        while len(path) < _CHAIN and heads[path[-1]] >= 0:
            path.append(heads[path[-1]])
        yield [
            f"head {words[head]}",
            f"head-tag {tags[head]}",
            *_chains("tags", [tags[step] for step in path], 2),
            *_chains("relations", [relations[step] for step in path]),
            *children[word],
        ]


def _government(sentence: ParsedBlock, *, derived: bool) -> Features:
    """What decides a word's form: the role and markers of its phrase, and of the phrase above.

    An adjective is genitive because of a preposition that hangs from its noun, which none of the
    paper's features reaches.
    """
    arcs = sentence.derived if derived else sentence.given
    assert arcs is not None
    heads, relations = arcs
    words, tags = [*sentence.words, OUTSIDE], [*sentence.tags, OUTSIDE]
    markers, dependents = _dependents(arcs, words, tags)
    roles = [
        " ".join([relation, *[m for m in markers[word] if m.startswith(("case ", "mark "))][:2]])
        for word, relation in enumerate(relations)
    ] + [OUTSIDE]
    prefix = "tree-" if derived else ""
    for word, head in enumerate(heads):
        top = _agreement_source(word, arcs)
        above, role, tag = heads[top], roles[top], tags[word]
        found = [
            f"own {relations[word]} {tag}",
            f"own-role {roles[word]}",
            f"role {role}",
            f"role-tag {role} {tag}",
            f"role-side {role} {top < above}",
            f"role-under-tag {role} {tags[above]}",
            f"role-under-word {role} {words[above]}",
            f"role-under-role {role} {roles[above]}",
            f"head-role {relations[word]} {roles[head]}",
            f"head-tag {relations[word]} {tags[head]}",
            f"top-tag {tags[top]}",
            f"above-role {roles[above]}",
            *[f"marker {marker}" for marker in markers[word]],
            *[f"dependent {dependent}" for dependent in dependents[word]],
            *[f"head-dependent {dependent}" for dependent in dependents[head] if top != word],
            *[f"head-marker {marker}" for marker in markers[head] if top != word],
        ]
        yield [prefix + feature for feature in found]


def _dependents(
    arcs: Arcs, words: Sequence[str], tags: Sequence[str]
) -> tuple[list[list[str]], list[list[str]]]:
    """For each word, its first few function words, and the kinds of its first few dependents."""
    markers: list[list[str]] = [[] for _ in words]
    dependents: list[list[str]] = [[] for _ in words]
    for word, (head, relation) in enumerate(zip(*arcs, strict=True)):
        if head >= 0 and len(dependents[head]) < 12:
            dependents[head].append(f"{relation} {tags[word]}")
            if relation.partition(":")[0] in _MARKERS or relation == "advmod":
                markers[head].append(f"{relation} {words[word]}")
    return markers, dependents


def _agreement_source(word: int, arcs: Arcs) -> int:
    for _ in range(_CHAIN):
        relation = arcs.relations[word].partition(":")[0]
        if arcs.heads[word] < 0 or not (relation in _AGREEING or relation == "compound"):
            break
        word = arcs.heads[word]
    return word


def _spelling(sentence: ParsedBlock) -> Features:
    for word, form in zip(sentence.words, sentence.block.column("FORM"), strict=True):
        shape = "digit" if form[0].isdigit() else "capital" if form[0].isupper() else "small"
        yield [f"shape {shape}", f"prefix {word[:2]}", f"suffix {word[-2:]}", f"suffix {word[-4:]}"]


GROUPS: dict[str, Callable[[ParsedBlock], Features]] = {
    "tag": lambda sentence: ([f"tag {tag}"] for tag in sentence.tags),
    "word": lambda sentence: ([f"word {word}"] for word in sentence.words),
    "tag-context": lambda sentence: _beside("tag", sentence.tags),
    "word-context": lambda sentence: _beside("word", sentence.words),
    "constituency": _constituency,
    "dependency": _dependency,
    "spelling": _spelling,
    "government": partial(_government, derived=False),
    "tree-government": partial(_government, derived=True),
}
NEED_DEPENDENCIES = ("dependency", "government")
