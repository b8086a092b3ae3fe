"""Facts: what the sources of evidence say about a candidate.

A fact is a tuple of a template and its values, such as `(Says.TIMES_AN_MWE, kind, 3)`. A value is a
small number, or a tag, lemma or label of the language, or a tuple of these. No value is English
prose: the words that a person reads are in `tsg.explore.explain.wording`, and can change freely.

A model stores each weight under the fact's *identity*, an integer made by `tsg._mwe.identity`.
So a template's number, and the order and meaning of its values, are part of the model format.
Give a new or changed template a number that was never used.
"""

from bisect import bisect_left
from enum import IntEnum, unique

Fact = tuple[object, ...]


@unique
class Says(IntEnum):
    """The templates, each with its values. A *count* is a number from `roughly`."""

    KIND = 1  # kind
    LENIENCY = 3  # corpus, whether it is known, whether it is verbal; in training only
    LISTED_BY_USER = 2  # it has no weight of its own, but lifts the others

    # The source `grammar`.
    POSTERIOR = 10  # a measure
    LOG_ODDS = 11  # kind; a measure
    PARSED_AS = 12  # label
    PHRASE_ENDS_INSIDE = 13  # a measure
    PHRASE_GOES_ON = 14  # role of the last word; a measure

    # The source `training`.
    SHARE_OF_MWES = 20  # kind; a measure
    TIMES_AN_MWE = 21  # kind, count
    TIMES_NOT_AN_MWE = 22  # kind, count
    LIKENESS = 23  # kind, likeness
    LIKENESS_AND_CATEGORY = 24  # kind, likeness, category
    SAME_ROLES = 25  # kind, whether they are
    CATEGORY = 26  # kind, category
    EDGE_WORD_IN_MWES = 27  # edge, role, count
    WORDS_MET = 28  # kind, whether it has two words, count

    # The source `dictionary`.
    ALSO_A_COMPOUND = 40  # kind
    ALL_CODES = 41  # kind, codes
    CODE = 42  # code
    CODE_AND_COMPLEMENT = 43  # whether it is known, code, role of the complement
    CODE_IN_ANOTHER_NUMBER = 44  # code
    EDGE_WORD_IN_COMPOUNDS = 45  # edge, role, count

    # The source `pairs`. A *link* is the dependent's relation, and whether it comes first.
    LINKED = 60  # kind
    LINK = 61  # whether it is known, link
    VERB_TAG_AND_LINK = 62  # tag, link
    VERB = 63  # lemma, clitic's tag
    VERB_AND_LINK = 64  # lemma, clitic's tag, link
    PARTNER = 65  # lemma, clitic's tag
    PARTNER_ENDING = 66  # three letters
    NOUN_CLASSES = 67  # the dictionary's categories
    PAIR_SHARE = 68  # whether it is known, partner's role, what is counted; a measure
    PAIRS_THAT_WERE_MWES = 69  # whether it is known, partner's role, what is counted, count
    PAIRS_THAT_WERE_NOT = 70  # whether it is known, partner's role, what is counted, count

    # The sources `context` and `details`. *Ends* are the roles of the first and last words.
    TAGS = 80  # tags
    KIND_AND_TAGS = 81  # kind, tags
    LENGTH = 82  # kind, count
    LEMMAS = 83  # lemmas, whether it has a gap
    LEMMAS_AND_NEXT = 84  # lemmas, neighbour
    FIRST_LEMMA = 85  # lemma, ends
    LAST_LEMMA = 86  # lemma, ends
    LAST_LETTERS = 87  # three letters, ends
    PREVIOUS = 88  # ends, neighbour
    NEXT = 89  # ends, neighbour
    KIND_AND_NEXT = 90  # kind, neighbour
    CAPITALS = 91  # kind, whether each of the first three words has one
    KIND_AND_SUBTREES = 92  # kind, count
    SUBTREES = 93  # ends, count
    HEADS_PHRASE = 94  # ends, label
    LAST_WORD_DEPENDENTS = 95  # ends, count
    HAS_LEMMA = 96  # lemma
    VERB_ENDING = 97  # kind, three letters
    VERB_BEGINNING = 98  # kind, two letters
    VERB_DEPENDENT = 99  # kind, relation, whether it comes first
    GAP_LENGTH = 100  # kind, count
    GAP_TAGS = 101  # ends, tags
    GAP_WORD = 102  # ends, neighbour

    # The sources that count lemmas. A *measure* value is a place in `Measures`.
    NGRAM_TAGS = 120  # tags
    COUNTED_AS_NGRAM = 121
    NGRAM_MEASURE = 122  # measure; a measure
    COUNTED_AS_DEPENDENCY = 123
    DEPENDENCY_MEASURE = 124  # measure; a measure

    # The source `lists`. A *shape* is that of the entry that fits best.
    IN_LISTS = 140  # whether it is known, shape, the lists' names
    NUMBER_OF_LISTS = 141  # whether it is known, category, number
    MAIN_WORDS = 142  # whether it is known, shape, count
    ATTACHMENT = 143  # attachment
    CATEGORY_AND_ENDS = 144  # category, ends
    CATEGORY_AND_COMPLEMENT = 145  # category, role of the complement
    CHANGE = 146  # whether it is known, shape, change
    LISTED_AS = 147  # whether it is known, list's name, category, trait
    LIST_AND_FIT = 148  # whether it is known, list's name, shape, trait, whether the fit is close
    GRADE = 149  # whether it is known, shape, grade, whether the fit is close
    GRADE_AND_CATEGORY = 150  # whether it is known, grade, category

    # The source `rivals`. A *strength* says how well an expression is known.
    RIVAL_AND_STRENGTH = 160  # overlap, the rival's strength, its own strength
    RIVAL_AND_ROLE = 161  # overlap, the rival's strength, role of its first word

    # The source `usage`. A *sort* is a category, from training or else from a list.
    SORT_AND_ASPECT = 170  # sort, aspect, its value
    USES_ALIKE = 171  # aspect, count of the uses with this value, count of all uses
    LEMMAS_AND_ASPECT = 172  # lemmas, aspect, its value
    GOVERNOR = 173  # whether it is a verb, role of the link, how often it takes the link (0 to 4)
    SURPRISE = 174  # aspect; a measure
    GOVERNOR_SHARE = 175  # whether it is a verb, whether the link comes again; a measure

    # The source `neighbours`.
    CLASS_BEFORE = 180  # build, role of the first word, neighbour
    CLASS_AFTER = 181  # build, role of the last word, neighbour
    LEMMA_BEFORE = 182  # the first lemma, the one before it
    LEMMA_AFTER = 183  # the last lemma, the one after it
    OUTER_HEAD = 184  # the first lemma, that of the word on which the candidate depends
    OUTER_DEPENDENT = 185  # build, role of the head, relation, whether the dependent comes first

    # The source `meaning`. All are measures.
    TOPIC = 190  # build, coordinate
    MEANING_BEFORE = 191  # build, coordinate
    COHESION = 192  # build

    # The source `arcs`. The first value of most is whether the candidate's lemmas are known.
    GROUP_SHARE = 200  # known, view, role of the word in view; a measure
    GROUPS_THAT_WERE_MWES = 201  # known, view, role, count
    GROUPS_THAT_WERE_NOT = 202  # known, view, role, count
    RIVAL = 203  # known, rivalry, whether arcs join the rival's words
    SHAPE = 204  # known, links or relations
    GROUP_SUBTREES = 205  # known, count, whether it has a gap
    WORD_IN_SHAPE = 206  # lemma, links
    WORD_ENDING = 207  # role, three letters
    OTHER_DEPENDENT = 208  # role, the dependent's relation, its role
    FUNCTION_WORD = 209  # role, the dependent's lemma
    UNINFLECTED = 210  # role, whether it is
    WORD_FEATURE = 211  # role, feature

    # A user's lists in a language that has no patterns.
    BAG_IN_LISTS = 220  # origin, their names
    BAG_LISTED_AND_FIT = 221  # origin, name, count of subtrees, whether it has a gap
    BAG_LISTED_AND_SHAPE = 222  # origin, name, links

    # The source `encoder`. All are measures.
    MARKED = 230  # whether it is known
    WEAKEST_MARK = 231  # whether it is known
    MEAN_MARK = 232  # whether it is known
    WORDS_BELONG = 233  # whether it is known
    JOINED_TO_A_NEIGHBOUR = 234

    # The source `conventions`, which only an adapted model has.
    YOUR_WORDS = 250  # lemmas
    YOUR_CATEGORY = 251  # category
    IGNORED_BY_YOU = 252


OF_THE_USE = frozenset(
    {
        *(Says.PHRASE_ENDS_INSIDE, Says.PHRASE_GOES_ON, Says.SAME_ROLES, Says.LEMMAS_AND_NEXT),
        *(Says.PREVIOUS, Says.NEXT, Says.LAST_WORD_DEPENDENTS, Says.GAP_LENGTH, Says.GAP_TAGS),
        *(Says.GAP_WORD, Says.ATTACHMENT, Says.CHANGE, Says.RIVAL_AND_ROLE),
        *(Says.GROUP_SUBTREES, Says.RIVAL, Says.OTHER_DEPENDENT),
        *(Says.SORT_AND_ASPECT, Says.LEMMAS_AND_ASPECT, Says.GOVERNOR, Says.SURPRISE),
        Says.GOVERNOR_SHARE,
        *(Says.CLASS_BEFORE, Says.CLASS_AFTER, Says.LEMMA_BEFORE, Says.LEMMA_AFTER),
        *(Says.OUTER_HEAD, Says.OUTER_DEPENDENT, Says.TOPIC, Says.MEANING_BEFORE, Says.COHESION),
    }
)
"""The templates that tell how some words are used here, and not what they are in general."""


class Aspect(IntEnum):
    """Something about the setting in which an expression is used."""

    FOLLOWER = 0
    COMPLEMENT = 1
    PREDECESSOR = 2
    VERB_COMPLEMENTS = 3
    SUBJECT = 4


class Build(IntEnum):
    """What an expression is made of, broadly."""

    VERB = 0
    VERB_WITH_NOUN = 1
    NOMINAL = 2
    OTHER = 3
    OTHER_WITH_NOUN = 4


class Overlap(IntEnum):
    """Where a candidate lies in relation to another."""

    INSIDE = 0
    AROUND = 1
    ACROSS_ITS_END = 2
    ACROSS_ITS_START = 3


class Edge(IntEnum):
    FIRST = 0
    LAST = 1


class Likeness(IntEnum):
    """How closely a match resembles the expression as training had it."""

    SAME_WORDS = 0
    SAME_LEMMAS = 1
    AKIN = 2


class Counted(IntEnum):
    """What is counted of a verb and its partner."""

    PAIR = 0
    VERB = 1
    PARTNER = 2


class View(IntEnum):
    """What a group of words must share with another to be counted as like it."""

    LEMMAS = 0
    LEMMAS_AND_RELATIONS = 1
    SHAPE = 2
    RELATIONS = 3
    WORD = 4
    WORD_AND_SHAPE = 5
    WORD_AND_RELATIONS = 6


class Rivalry(IntEnum):
    """What a known expression is to a candidate with which it shares a word."""

    LONGER = 0
    SHORTER = 1
    BETTER_MATCH = 2
    WORSE_MATCH = 3
    OVERLAPPING = 4


COUNT_LIMITS = (0, 1, 2, 4, 9, 30, 100)
"""The largest count of each range but the last."""


def roughly(count: int) -> int:
    """The number of the range that holds a count, so that similar counts share a weight.

    >>> [roughly(count) for count in (0, 1, 3, 4, 1000)]
    [0, 1, 3, 3, 7]
    """
    return bisect_left(COUNT_LIMITS, count)
