"""Prague positional tags, read as UniMorph values."""

import re
from functools import lru_cache

_SHAPE = re.compile(r"[A-Z]\S[-A-Z0-9]{12}\S")
# For each position, from 1: the codes that have a value, and the ambiguous or unmarked ones.
_POSITIONS = {
    3: ({"F": "FEM", "N": "NEUT", "M": "MASC", "I": "MASC", "Y": "MASC"}, "QTZHX"),
    4: ({"S": "SG", "D": "DU", "P": "PL"}, "WX"),
    5: ({"1": "NOM", "2": "GEN", "3": "DAT", "4": "ACC", "5": "VOC", "6": "ESS", "7": "INS"}, "X"),
    8: ({"1": "1", "2": "2", "3": "3"}, "X"),
    9: ({"P": "PRS", "R": "PST", "F": "FUT"}, "HX"),
    10: ({"2": "CMPR", "3": "SPRL"}, "1"),
    11: ({"A": "POS", "N": "NEG"}, ""),
    12: ({"A": "ACT", "P": "PASS"}, ""),
}
_PASSIVE_PARTICIPLE = "Vs"
_CORE_TAGS = {"N": "NOUN", "A": "ADJ", "D": "ADV", "V": "VERB"}


def is_positional(tag: str) -> bool:
    return _SHAPE.fullmatch(tag) is not None


def core_tag(tag: str) -> str:
    """The universal tag of a content word's first position. Here a participle is still a verb."""
    return _CORE_TAGS.get(tag[0], "")


@lru_cache(maxsize=10_000)
def positional_values(tag: str) -> frozenset[str]:
    """The values of a tag such as `NNFS4-----A----`. A malformed one raises ValueError."""
    if not is_positional(tag):
        raise ValueError(f"{tag!r} is no Prague tag; write 15 positions, as in NNFS4-----A----")
    found = {"PST"} if tag.startswith(_PASSIVE_PARTICIPLE) and tag[8] == "X" else set()
    for position, (values, valueless) in _POSITIONS.items():
        code = tag[position - 1]
        if code in values:
            found.add(values[code])
        elif code not in f"-{valueless}":
            codes = " ".join([*values, *valueless, "-"])
            raise ValueError(f"{tag!r} has {code!r} in position {position}; write one of {codes}")
    return frozenset(found)
