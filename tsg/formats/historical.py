"""The conventions of the Penn historical corpora and their kin: MCVF, IcePaHC, Keyaki and others.

These corpora write much else in the place of words: ids, comments, empty elements and lemmas.
In another treebank `0`, `*` and `well-known` are words like any other, so the rules here apply
only to a file that `is_historical`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from tsg.formats.conventions import below_root, category
from tsg.trees.graft import replace_leaves
from tsg.trees.tree import ROOT, Tree

_ID = "ID"
_MAIN_CLAUSE = "IP-MAT"
# Besides ids, these hold page numbers, the editors' comments and line breaks.
_NOTES = frozenset({_ID, "CODE", "COM", "METADATA", "LB"})
# Keyaki adds a referent or a function to a label, as in `NP;{MAN}` and `NP;*SBJ*`.
_LABEL_ADDITION = re.compile(r"(?<=.)[;{].*")

_STARRED = re.compile(r"(?:ICH)?\*")
_TAGS_OF_A_REAL_STAR = frozenset({"SYM", "LS", "PU", "PON", "PUNC", ",", "."})
_TAGS_OF_A_REAL_ZERO = frozenset({"NUM", "CD", "SYM", "LS"})

_NAMED_CHARACTER = re.compile(r"</?(\$\$)?([a-z_-]+?)(?:/|\$\$)?>")
# Of two characters, the second closes a pair: `<paren>` is `(`, and `<$$paren>` is `)`.
_CHARACTERS = {
    "apostrophe": "'",
    "at": "@",
    "bracket": "[]",
    "closeguillemets": "»",
    "closeparen": ")",
    "dash": "-",
    "ellipsis": "…",
    "hash": "#",
    "numbersign": "#",
    "openguillemets": "«",
    "openparen": "(",
    "paren": "()",
    "percent": "%",
    "slash": "/",
    "threedots": "…",
}
_GUILLEMETS = {"<<": "«", ">>": "»"}
_EDITORS_BRACKETS = str.maketrans("", "", "[]{}")
_SPLIT_MARKS = "$@"

_TELLING_LABEL = re.compile(rf"\(\s*(?:{_ID}\b|{_MAIN_CLAUSE})")


def may_be_historical(line: str) -> bool:
    """A quick test of a line. A file in which no line passes it is not historical."""
    return (_ID in line or _MAIN_CLAUSE in line) and bool(_TELLING_LABEL.search(line))


def is_historical(trees: Iterable[Tree]) -> bool:
    """Whether any of a file's trees has an id beside its sentence, or is an `IP-MAT`."""
    return any(
        top.label.startswith(_MAIN_CLAUSE) or (top.label == _ID and top.word and len(tops) > 1)
        for tops in map(below_root, trees)
        for top in tops
    )


def is_note(tree: Tree) -> bool:
    """Whether a tree is no sentence at all, but only a page number, a comment or the like."""
    tops = below_root(tree)
    return bool(tops) and all(category(top.label) in _NOTES for top in tops)


def without_annotations(tree: Tree) -> Tree:
    """A tree without its notes and its empty elements, such as `*pro*`, `*T*-1` and `0`."""
    return Tree(ROOT, _text_nodes(below_root(tree)))


def _text_nodes(nodes: Sequence[Tree]) -> tuple[Tree, ...]:
    kept = []
    for node in nodes:
        label = _LABEL_ADDITION.sub("", category(node.label))
        if label in _NOTES:
            continue
        if node.children:
            if children := _text_nodes(node.children):
                kept.append(Tree(label, children, link=node.link))
        elif not _is_empty_element(label, node.word):
            kept.append(Tree(label, (), node.word))
    return tuple(kept)


def _is_empty_element(tag: str, word: str | None) -> bool:
    if word is None:
        # `(NP )` is an empty phrase, but `(word )` lacks its tag and must be refused.
        return tag.isupper()
    if word == "0":
        return tag not in _TAGS_OF_A_REAL_ZERO
    return bool(_STARRED.match(word)) and tag not in _TAGS_OF_A_REAL_STAR


def has_lemmas(trees: Iterable[Tree]) -> bool:
    """No language hyphenates most of its words, so such hyphens lead to lemmas."""
    hyphenated = Counter("-" in word[1:-1] for tree in trees for word in tree.words())
    return hyphenated[True] > 2 * hyphenated[False]


def with_plain_words(tree: Tree, has_lemmas: bool) -> Tree:
    """A tree with each word as its text has it: whole, unescaped and without a lemma."""
    words = [_plain_word(leaf, has_lemmas) for leaf in tree.words()]
    return replace_leaves(tree, _rejoined(tree.tags(), words))


@lru_cache(maxsize=16384)
def _plain_word(leaf: str, has_lemma: bool) -> str:
    return _spelled_out(_form(leaf) if has_lemma else leaf)


def _form(leaf: str) -> str:
    """The word in `word-lemma`. Both may hold hyphens, so it ends at the one nearest the middle."""
    hyphens = [place for place in range(1, len(leaf) - 1) if leaf[place] == "-"]
    return leaf[: min(hyphens, key=lambda place: abs(2 * place + 1 - len(leaf)), default=None)]


def _spelled_out(word: str) -> str:
    """A word without escapes such as `<dash/>`, or brackets around letters that editors add."""

    def character(match: re.Match[str]) -> str:
        characters = _CHARACTERS.get(re.sub("[_-]", "", match[2]))
        return characters[-1 if match[1] else 0] if characters else match[0]

    word = _GUILLEMETS.get(word) or _NAMED_CHARACTER.sub(character, word)
    return word.translate(_EDITORS_BRACKETS) if any(map(str.isalpha, word)) else word


def _rejoined(tags: Sequence[str], words: Sequence[str]) -> list[list[Tree]]:
    """What takes each leaf's place, once the words that the annotators cut up are whole again.

    `(P d@) (D @u)` becomes `(P+D du)` in the first leaf's place, and `(N dag$) (D $inn)` becomes
    `(N+D daginn)`. Plain text has the whole words, so those are what a parser must learn.
    """
    places: list[list[Tree]] = []
    unfinished: list[Tree] = []  # the place of a word whose last segment ended in a mark
    for tag, word in zip(tags, words, strict=True):
        segment = word.strip(_SPLIT_MARKS) or word
        if unfinished and segment != word and word[0] in _SPLIT_MARKS:
            (start,) = unfinished
            unfinished[0] = Tree(f"{start.label}+{tag}", (), f"{start.word}{segment}")
            place = unfinished
            places.append([])
        else:
            place = [Tree(tag, (), segment)]
            places.append(place)
        unfinished = place if segment != word and word[-1] in _SPLIT_MARKS else []
    return places
