"""The sources of evidence. `source.py` has their contract, and each other module one or more."""

from typing import Literal, get_args

from tsg.mwe.sources.arcs import Arcs
from tsg.mwe.sources.association import Association, Dependencies, Ngrams
from tsg.mwe.sources.compounds import Compounds
from tsg.mwe.sources.context import Surroundings
from tsg.mwe.sources.conventions import Conventions
from tsg.mwe.sources.details import Details
from tsg.mwe.sources.encoded import EncodedWords
from tsg.mwe.sources.grammar import ChartSpans
from tsg.mwe.sources.listed import UserList
from tsg.mwe.sources.listed_bags import ListedBags
from tsg.mwe.sources.lists import Lists
from tsg.mwe.sources.meaning import Meaning
from tsg.mwe.sources.neighbours import Neighbours
from tsg.mwe.sources.pairs import Pairs
from tsg.mwe.sources.rivals import Rivals
from tsg.mwe.sources.training import KnownExpressions
from tsg.mwe.sources.usage import Usage

AnySource = (
    KnownExpressions
    | Lists
    | UserList
    | Pairs
    | Arcs
    | ListedBags
    | Compounds
    | ChartSpans
    | Ngrams
    | Association
    | Dependencies
    | Surroundings
    | Details
    | Rivals
    | Usage
    | Neighbours
    | Meaning
    | EncodedWords
    | Conventions
)
"""In the order in which they propose: a candidate takes its kind from the first."""

SourceName = Literal[
    "grammar",
    "training",
    "lists",
    "dictionary",
    "pairs",
    "arcs",
    "rivals",
    "usage",
    "neighbours",
    "meaning",
    "context",
    "details",
    "ngrams",
    "association",
    "dependencies",
    "encoder",
]
SOURCES: dict[SourceName, type[AnySource]] = {
    source.__struct_config__.tag: source for source in get_args(AnySource)
}
CUMULATIVE = (KnownExpressions, Pairs, Arcs, Usage)
"""The sources that add a further lesson to what they have learned, and so can be adapted."""
COUNTING: tuple[SourceName, ...] = ("ngrams", "association", "dependencies")
"""The sources that count lemmas, to which raw text can add."""
