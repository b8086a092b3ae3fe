"""The words in which facts are shown to a person. No model depends on them.

Each template has a phrase, in which `{0}`, `{1}` and so on are the fact's values. A format after a
colon names a table below, which turns a number into words, and `{last_two}` gives it two values.
Facts that differ only in a value that the phrase leaves out, such as the kind of candidate, are
shown as one.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from string import Formatter
from typing import Any, get_args

from tsg._mwe import Change
from tsg.lang.headwords import Grade, Trait
from tsg.lang.tables import Role
from tsg.mwe.candidates import Kind, Origin
from tsg.mwe.facts import COUNT_LIMITS, Aspect, Fact, Says

PHRASES: dict[str, dict[Says, str]] = {
    "prior": {Says.KIND: "{0:kind}", Says.LENIENCY: "how readily its corpus marks such MWEs"},
    "your list": {Says.LISTED_BY_USER: "it counts as an expression, whatever else is known"},
    "grammar": {
        Says.POSTERIOR: "its share of the parses",
        Says.LOG_ODDS: "its share of the parses",
        Says.PARSED_AS: "parsed as {0}",
        Says.PHRASE_ENDS_INSIDE: "an earlier phrase ends inside it",
        Says.PHRASE_GOES_ON: "a phrase that starts inside it goes on after it",
    },
    "training": {
        Says.SHARE_OF_MWES: "the share of its matches that were MWEs",
        Says.TIMES_AN_MWE: "matches that were MWEs: {1:count}",
        Says.TIMES_NOT_AN_MWE: "matches that were not: {1:count}",
        Says.LIKENESS: "it has {1:likeness} as in training",
        Says.LIKENESS_AND_CATEGORY: "it has {1:likeness} as in training",
        Says.SAME_ROLES: "its words have {1:same} word classes",
        Says.CATEGORY: "its category is {1:or_none}",
        Says.EDGE_WORD_IN_MWES: "known MWEs with the same {0:edge} word: {2:count}",
        Says.WORDS_MET: "training sentences with its words side by side: {2:count}",
    },
    "lists": {
        Says.IN_LISTS: "the lists that agree on it",
        Says.NUMBER_OF_LISTS: "the lists that agree on it",
        Says.MAIN_WORDS: "its number of fixed words: {2:count}",
        Says.ATTACHMENT: "the parse {0:attachment}",
        Says.CATEGORY_AND_ENDS: "it is listed as {0:category}",
        Says.CATEGORY_AND_COMPLEMENT: "it is listed as {0:category}",
        Says.CHANGE: "{2:change}",
        Says.LISTED_AS: "{1} has it{3:trait}",
        Says.LIST_AND_FIT: "{1} has it{3:trait}",
        Says.GRADE: "{2:grade}",
        Says.GRADE_AND_CATEGORY: "{1:grade}",
        Says.BAG_IN_LISTS: "the lists that agree on it",
        Says.BAG_LISTED_AND_FIT: "{1} has it",
        Says.BAG_LISTED_AND_SHAPE: "{1} has it",
    },
    "your corpus": {
        Says.YOUR_WORDS: "how it marks these very words",
        Says.YOUR_CATEGORY: "how readily it marks {0}",
        Says.IGNORED_BY_YOU: "it does not annotate this category",
    },
    "usage": {
        Says.SORT_AND_ASPECT: "{last_two:setting}",
        Says.LEMMAS_AND_ASPECT: "{last_two:setting}",
        Says.USES_ALIKE: "uses in training where {0:aspect} was the same: {1:count}, of {2:count}",
        Says.SURPRISE: "how unusual {0:aspect} is for it",
        Says.GOVERNOR: "the word before it {2:often} takes its {1} for its own",
        Says.GOVERNOR_SHARE: "how often the word before it takes such a complement",
    },
    "neighbours": {
        Says.CLASS_BEFORE: "it comes after {2:neighbour}",
        Says.CLASS_AFTER: "it comes before {2:neighbour}",
        Says.LEMMA_BEFORE: "it comes after {1:neighbour}",
        Says.LEMMA_AFTER: "it comes before {1:neighbour}",
        Says.OUTER_HEAD: "it depends on {1:neighbour}",
        Says.OUTER_DEPENDENT: "its {1} has {2} {3:side} it",
    },
    "meaning": {
        Says.TOPIC: "what the nouns nearby are about",
        Says.MEANING_BEFORE: "what the word before it means",
        Says.COHESION: "how much its nouns are like those nearby",
    },
    "rivals": {
        Says.RIVAL_AND_STRENGTH: "it {0:overlap} another expression",
        Says.RIVAL_AND_ROLE: "it {0:overlap} another expression",
    },
    "dictionary": {
        Says.ALSO_A_COMPOUND: "it is a compound too",
        Says.ALL_CODES: "listed as {1}",
        Says.CODE: "listed as {0}",
        Says.CODE_AND_COMPLEMENT: "listed as {1}",
        Says.CODE_IN_ANOTHER_NUMBER: "listed as {0}, in another number",
        Says.EDGE_WORD_IN_COMPOUNDS: "compounds with the same {0:edge} word: {2:count}",
    },
    "pairs": {
        Says.LINKED: "the parse links its two words",
        Says.LINK: "it has {1:link}",
        Says.VERB_TAG_AND_LINK: "it has {1:link}",
        Says.VERB: "the verb is “{0}”",
        Says.VERB_AND_LINK: "the verb is “{0}”",
        Says.PARTNER: "the verb's partner is “{0}”",
        Says.PARTNER_ENDING: "the verb's partner ends in “{0}”",
        Says.NOUN_CLASSES: "the noun can be {0:or_none}",
        Says.PAIR_SHARE: "the share of MWEs among the pairs with {2:counted}",
        Says.PAIRS_THAT_WERE_MWES: "MWEs with {2:counted}: {3:count}",
        Says.PAIRS_THAT_WERE_NOT: "other pairs with {2:counted}: {3:count}",
    },
    "arcs": {
        Says.GROUP_SHARE: "the share of MWEs among the groups with {1:view}{2:role}",
        Says.GROUPS_THAT_WERE_MWES: "MWEs with {1:view}{2:role}: {3:count}",
        Says.GROUPS_THAT_WERE_NOT: "other groups with {1:view}{2:role}: {3:count}",
        Says.RIVAL: "it shares a word with {1:rivalry}",
        Says.SHAPE: "its shape is: {1}",
        Says.GROUP_SUBTREES: "separate subtrees in it: {1:count}",
        Says.WORD_IN_SHAPE: "it has “{0}” in this shape",
        Says.WORD_ENDING: "its {0} ends in “{1}”",
        Says.OTHER_DEPENDENT: "its {0} has a further dependent, {1}",
        Says.FUNCTION_WORD: "its {0} has “{1}” for a dependent",
        Says.UNINFLECTED: "its {0} is {1:inflected}",
        Says.WORD_FEATURE: "its {0} has {1}",
    },
    "context": {
        Says.KIND_AND_TAGS: "its tags are {1}",
        Says.LENGTH: "its number of words: {1:count}",
        Says.LEMMAS: "its lemmas are “{0}”",
        Says.KIND_AND_NEXT: "it comes before {1:neighbour}",
        Says.KIND_AND_SUBTREES: "separate subtrees in it: {1:count}",
        Says.GAP_LENGTH: "words in its gap: {1:count}",
        Says.GAP_TAGS: "the tags in its gap are {1}",
        Says.GAP_WORD: "its gap holds “{1}”",
    },
    "details": {
        Says.TAGS: "its tags are {0}",
        Says.LEMMAS_AND_NEXT: "it comes before {1:neighbour}",
        Says.FIRST_LEMMA: "it starts with “{0}”",
        Says.LAST_LEMMA: "it ends with “{0}”",
        Says.LAST_LETTERS: "its last letters are “{0}”",
        Says.PREVIOUS: "it comes after {1:neighbour}",
        Says.NEXT: "it comes before {1:neighbour}",
        Says.CAPITALS: "it has {1:capitals}",
        Says.SUBTREES: "separate subtrees in it: {1:count}",
        Says.HEADS_PHRASE: "it heads a {1}",
        Says.LAST_WORD_DEPENDENTS: "other words that depend on its last: {1:count}",
        Says.HAS_LEMMA: "it has “{0}”",
        Says.VERB_ENDING: "its verb ends in “{1}”",
        Says.VERB_BEGINNING: "its verb starts with “{1}”",
        Says.VERB_DEPENDENT: "its verb has {1} {2:side} it",
    },
    "encoder": {
        Says.MARKED: "how much its words look like one expression",
        Says.WEAKEST_MARK: "how much its words look like one expression",
        Says.MEAN_MARK: "how much its words look like one expression",
        Says.WORDS_BELONG: "how much its words look like those of some expression",
        Says.JOINED_TO_A_NEIGHBOUR: "a neighbour seems to belong with it",
    },
    "ngrams": {Says.NGRAM_TAGS: "its tags are {0}"},
    "association": {
        Says.COUNTED_AS_NGRAM: "its lemmas were seen together more than once",
        Says.NGRAM_MEASURE: "its {0:measure}",
    },
    "dependencies": {
        Says.COUNTED_AS_DEPENDENCY: "its lemmas were linked more than once",
        Says.DEPENDENCY_MEASURE: "its {0:measure}",
    },
}
"""By source of evidence."""

_ORIGINS = {
    Origin.KNOWN: "a known expression",
    Origin.COMPOUND: "a compound of the dictionary",
    Origin.HYPHENATED: "a hyphenated word",
    Origin.COMPOUND_IN_ANOTHER_NUMBER: "a compound of the dictionary, in another number",
    Origin.CHART: "a span that the grammar proposes",
    Origin.NGRAM: "a frequent sequence of lemmas",
    Origin.VERB_AND_NOUN: "a verb with a noun",
    Origin.VERB_AND_CLITIC: "a verb with a clitic",
    Origin.LISTED_PHRASE: "a listed phrase",
    Origin.LISTED_VERB: "a listed verb with its complement",
    Origin.LISTED_PRONOMINAL: "a listed verb with its clitic",
    Origin.KNOWN_IN_ANY_ORDER: "the words of a known expression",
    Origin.LISTED_WORDS: "the words of a listed expression",
    Origin.MARKED: "words that the encoder's network marks",
    Origin.GROUP: "words that hang together",
}
_TRAITS = {
    Trait.PRONOMINAL: "a pronominal verb",
    Trait.ONE_SENSE: "an entry with one sense",
    Trait.SEVERAL_SENSES: "an entry with several senses",
    Trait.VARIANT: "a variant of another entry",
    Trait.SYNONYM: "a synonym of another entry",
    Trait.SPECIES: "a species or a breed",
    Trait.TECHNICAL: "a technical term",
    Trait.EVERYDAY_COMPOUND: "an everyday compound",
    Trait.RARER_COMPOUND: "a less common compound",
    Trait.SPECIALISED_COMPOUND: "a specialised compound",
    Trait.EVERYDAY_EPITHET: "an everyday noun with an adjective",
    Trait.RARER_EPITHET: "a less common noun with an adjective",
    Trait.SPECIALISED_EPITHET: "a specialised noun with an adjective",
    Trait.PREDICATE: "a predicate",
    Trait.FIXED_SUBJECT: "an idiom with a fixed subject",
    Trait.FIXED_OBJECT: "an idiom with a fixed object",
    Trait.FIXED_COMPLEMENT: "an idiom with a fixed complement",
    Trait.WITH_HAVE: "a phrase with “to have”",
    Trait.WITH_BE: "a phrase with “to be”",
    Trait.BASIC_SUPPORT_VERB: "a noun with its usual light verb",
    Trait.OTHER_SUPPORT_VERB: "a noun with a less usual light verb",
}
_GRADES = {
    Grade.NEARLY_ALWAYS: "its entry is graded as nearly always an MWE",
    Grade.SOMETIMES: "its entry is graded as often literal",
    Grade.HARDLY_EVER: "its entry is graded as hardly ever an MWE",
}
_CHANGES: dict[int, str] = {
    Change.FINAL_MISSING: "the entry's complement does not follow",
    Change.INFLECTED: "a word is inflected",
    Change.MODIFIED: "a word has a modifier",
    Change.OTHER_DETERMINER: "its determiner is not the entry's",
    Change.FRONTED: "its noun comes before its verb",
    Change.DETERMINER_ADDED: "it has a determiner that the entry lacks",
    Change.DETERMINER_MISSING: "it lacks the entry's determiner",
    Change.POSSESSIVE_MISSING: "it lacks the entry's possessive",
    Change.NEGATION_MISSING: "it lacks the entry's negation",
    Change.CAPITAL_MISSING: "it lacks the entry's capital",
}
_COUNTS = (
    *(
        str(most) if most == fewer + 1 else f"{fewer + 1} to {most}"
        for fewer, most in pairwise((-1, *COUNT_LIMITS))
    ),
    f"over {COUNT_LIMITS[-1]}",
)


def describe_kind(kind: Kind) -> str:
    return _ORIGINS[kind.origin] + (", with a gap" if kind.has_gap else "")


def _by_number(*words: str) -> Callable[[int], str]:
    return words.__getitem__


def _with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def _link(link: tuple[str, bool]) -> str:
    relation, comes_first = link
    return f"{relation} {'before' if comes_first else 'after'} its head"


def _neighbour(text: str) -> str:
    """A word is named by its role, or else by itself."""
    if text in get_args(Role):
        return "a verb that is not finite" if text == "other verb" else _with_article(text)
    return f"“{text}”" if text else "no word"


def _setting(setting: tuple[Aspect, str]) -> str:
    aspect, value = setting
    match aspect:
        case Aspect.FOLLOWER:
            return f"it comes before {_neighbour(value)}"
        case Aspect.PREDECESSOR:
            return f"it comes after {_neighbour(value)}"
        case Aspect.COMPLEMENT:
            link, _, start = value.partition(" ")
            return f"“{link}” and {_neighbour(start)} follow it"
        case Aspect.VERB_COMPLEMENTS:
            return f"its verb also has {value}" if value else "its verb has no other complement"
        case Aspect.SUBJECT:
            return f"its verb has the clitic “{value}”" if value else "its verb has no other clitic"


def _capitals(capitals: Sequence[bool]) -> str:
    return "capitals" if all(capitals) else "a capital" if any(capitals) else "no capital"


_FORMATS: dict[str, Callable[[Any], str]] = {
    "": str,
    "kind": describe_kind,
    "link": _link,
    "capitals": _capitals,
    "or_none": lambda text: text or "none",
    "neighbour": _neighbour,
    "setting": _setting,
    "trait": lambda trait: f" as {_TRAITS[trait]}" if trait in _TRAITS else "",
    "grade": lambda grade: _GRADES.get(grade, "its entry is too rare to have been graded"),
    "category": lambda name: "an expression" if name == "unknown" else _with_article(name),
    "change": _CHANGES.__getitem__,
    "attachment": _by_number("joins its words", "nearly joins its words", "keeps its words apart"),
    "aspect": _by_number(
        *("the next word", "the start of its complement", "the previous word"),
        *("what completes its verb", "its subject pronoun"),
    ),
    "often": _by_number("hardly ever", "seldom", "sometimes", "often", "very often"),
    "overlap": _by_number("lies inside", "holds", "starts inside", "ends inside"),
    "count": _by_number(*_COUNTS),
    "edge": _by_number("first", "last"),
    "side": _by_number("after", "before"),
    "same": _by_number("other", "their usual"),
    "likeness": _by_number("the same words", "the same lemmas", "related words"),
    "counted": _by_number("these two words", "this verb", "this partner"),
    "role": lambda role: f" for its {role}" if role else "",
    "inflected": _by_number("inflected", "uninflected"),
    "view": _by_number(
        *("these lemmas", "these lemmas and relations", "this shape", "these relations"),
        *("the same lemma", "this shape and the same lemma", "these relations and the same lemma"),
    ),
    "rivalry": _by_number(
        *("a longer known expression", "a shorter known expression"),
        *("a better match of its lemmas", "a worse match of its lemmas", "a known expression"),
    ),
    "measure": _by_number("frequency", "Dice coefficient", "mutual information", "t-score"),
}
_SOURCE_AND_PHRASE = {
    template: (source, phrase)
    for source, phrases in PHRASES.items()
    for template, phrase in phrases.items()
}


class _Wording(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        return _FORMATS[format_spec](value)


def describe(fact: Fact) -> tuple[str, str]:
    """The name of a fact's source, and the fact in words.

    >>> describe((Says.TIMES_AN_MWE, Kind(Origin.KNOWN, False), 3))
    ('training', 'matches that were MWEs: 3 to 4')
    """
    template, *values = fact
    assert isinstance(template, Says)
    source, phrase = _SOURCE_AND_PHRASE[template]
    return source, _Wording().format(phrase, *values, last_two=values[-2:])
