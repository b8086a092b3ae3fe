"""What Universal Dependencies (UD) tells of any language: word classes, phrases and their heads."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tsg.errors import require
from tsg.lang.keys import key_of
from tsg.lang.language import Language
from tsg.lang.neutral import NEUTRAL
from tsg.lang.tables import Role, Tables, by_tag
from tsg.lang.tokenise import Rules
from tsg.lang.universal import SUBTYPE, universal_tag
from tsg.trees.sentence import Given, Sentence

UNIVERSAL = replace(NEUTRAL, name="universal", title="Universal Dependencies")
"""A corpus fills in its tables and its token rules."""

# Each verb's tag covers all its forms. The two roles serve to keep auxiliaries apart.
_ROLES: dict[str, Role] = by_tag(
    {
        "finite verb": "VERB",
        "other verb": "AUX",
        "coordinator": "CCONJ",
        "subordinator": "SCONJ",
        "preposition": "ADP",
        "noun": "NOUN",
        "name": "PROPN",
        "adjective": "ADJ",
        "adverb": "ADV",
        "determiner": "DET",
        "pronoun": "PRON",
        "punctuation": "PUNCT",
    }
)
_PHRASES = by_tag(
    {"VP": "VERB", "NP": "NOUN PROPN PRON NUM SYM", "AP": "ADJ", "ADVP": "ADV", "XP": "X INTJ"}
)
_CLAUSE_RELATIONS = frozenset({"nsubj", "csubj", "cop"})
_LABELS = ("S", "PP", *dict.fromkeys(_PHRASES.values()))
# A dependent of these classes has a phrase of its own, so one that stands bare is the head.
_HEADS = (
    *("MWV", "VERB", "MWN", "NOUN", "PROPN", "MWA", "ADJ", "MWPRO", "PRON", "NUM", "SYM", "ADV"),
    *("X", "INTJ", "MWE", "MWADV", "MWI", "AUX", "DET", "MWD", "PART", "ADP", "MWP", "SCONJ"),
)
_LEAST_HOSTS = 3
"""A clitic or an elided word is cut from any word if the corpus joins it to so many."""


def fine_tag(tag: str, features: str, relation: str) -> str:
    """A word's tag, with a subtype if it is of a kind that makes expressions with verbs.

    >>> fine_tag("ADP", "_", "compound:prt"), fine_tag("PRON", "Case=Acc|Reflex=Yes", "obj")
    ('ADP:prt', 'PRON:refl')
    """
    if relation in ("compound:prt", "compound:lvc"):
        return f"{tag}{SUBTYPE}{relation.partition(':')[2]}"
    if tag == "PRON" and (relation == "expl:pv" or "Reflex=Yes" in features):
        return f"{tag}{SUBTYPE}refl"
    return tag


def coarse_tag(tag: str) -> str:
    """A tag without the subtype that `fine_tag` gave it."""
    return tag.partition(SUBTYPE)[0] or tag


def phrase_label(words: Sequence[Given], head: int, dependents: Sequence[int]) -> str | None:
    """The label of a word's phrase, or None for a function word that has no dependents."""
    tag = words[head].tag
    label = _PHRASES.get(universal_tag(tag))
    if not dependents:
        return label if tag == coarse_tag(tag) else None
    relations = {words[dependent].relation.partition(":")[0] for dependent in dependents}
    if relations & _CLAUSE_RELATIONS:
        return "S"
    return "PP" if "case" in relations and label != "VP" else label or "XP"


def tables_for(tags: Collection[str], labels: Collection[str]) -> Tables:
    """The tables for a corpus that has these tags, and these labels of MWEs."""
    roles = {tag: _ROLES[upos] for tag in sorted(tags) if (upos := universal_tag(tag)) in _ROLES}
    roles |= {tag: "clitic" for tag in roles if tag.endswith(f"{SUBTYPE}refl")}
    kinds = {tag: universal_tag(tag) for tag in tags} | {label: label for label in labels}
    ranked = [
        (name != coarse_tag(name), _HEADS.index(kind), name)
        for name, kind in kinds.items()
        if kind in _HEADS
    ]
    heads = tuple([name for _, _, name in sorted(ranked)])
    return Tables(
        roles=roles,
        heads=dict.fromkeys([*_LABELS, *sorted(labels)], heads),
        dictionary_categories={tag: coarse_tag(tag) for tag in sorted(tags)},
    )


@dataclass(frozen=True, kw_only=True)
class Profile:
    """How a model's corpus of CoNLL-U or cupt was annotated, and how it cut text into words."""

    tag_column: str
    """`UPOS` or `XPOS`, or the empty string if the corpus had no tags."""
    has_lemmas: bool
    has_heads: bool
    multiword_tokens: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The words of each token that mostly had a range row, by its key in lower case."""
    clitics: tuple[str, ...] = ()
    elisions: tuple[str, ...] = ()
    """These two are words that were joined to the end of another, and to its start."""

    def __post_init__(self) -> None:
        require(self.tag_column in ("", "UPOS", "XPOS"), "no such column of tags")
        split = [word for words in self.multiword_tokens.values() for word in words or [""]]
        require(all([*split, *self.clitics, *self.elisions]), "a word is empty")

    def adapt(self, language: Language) -> Language:
        """The language with the corpus's habits, unless it has token rules of its own."""
        if language.name != UNIVERSAL.name:
            return language
        rules = Rules(clitics=_any_of(self.clitics), elisions=_any_of(self.elisions))
        return replace(language, token_rules=rules)

    def words_of(self, token: str) -> Sequence[str]:
        """A token itself, or the words that the corpus splits it into."""
        words = self.multiword_tokens.get(key_of(token).lower())
        if words is None:
            return [token]
        return [words[0].capitalize() if token[0].isupper() else words[0], *words[1:]]

    def split_tokens(self, sentence: Sentence) -> Sentence:
        """A sentence of raw text with its multiword tokens as words, which share their offsets."""
        placed = [
            (word, offsets)
            for token, offsets in zip(sentence.tokens, sentence.offsets, strict=True)
            for word in self.words_of(token)
        ]
        if len(placed) == len(sentence.tokens):
            return sentence
        tokens, offsets = zip(*placed, strict=True)
        return replace(sentence, tokens=tokens, offsets=offsets)


NO_COLUMNS = Profile(tag_column="", has_lemmas=False, has_heads=False)


def usual_splits(tokens: Iterable[tuple[str, Sequence[str]]]) -> dict[str, tuple[str, ...]]:
    """Of tokens with their words, the most usual words of each token that is mostly split."""
    votes: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for token, words in tokens:
        votes[key_of(token).lower()][tuple([word.lower() for word in words])] += 1
    usual = {token: counts.most_common(1)[0][0] for token, counts in sorted(votes.items())}
    return {token: words for token, words in usual.items() if len(words) > 1}


def affixed_words(hosts: Mapping[str, Collection[str]]) -> tuple[str, ...]:
    """Of words with those that they were joined to, the ones that a tokeniser can safely cut off.

    Those have both letters and a mark, as `n't` and `l'` do. Letters alone may end any word.
    """
    return tuple(
        word
        for word, others in sorted(hosts.items())
        if len(others) >= _LEAST_HOSTS and re.fullmatch(r"[^\W\d]*['-][^\W\d]*", word) and word[1:]
    )


def _any_of(words: Sequence[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
