"""UniMorph tags: their dimensions, their source in UD features, and their place in CoNLL-U."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from tsg.errors import DataError
from tsg.formats.conllu_blocks import UNSET, Block
from tsg.formats.unused import Unused

Tag = frozenset[str]
"""At most one value of each dimension. No two dimensions share a value."""
Value = TypeVar("Value")

_FIELD = "UniMorph="
# Each dimension's UD feature, and the UniMorph value for each of the feature's values.
_FROM_UD = {
    "case": (
        "Case",
        """Nom:NOM Gen:GEN Dat:DAT Acc:ACC Voc:VOC Loc:ESS Ins:INS Abs:ABS Erg:ERG Abl:ABL Par:PRT
        Ben:BEN Com:COM Abe:PRIV Equ:EQTV Cmp:COMPV Tra:TRANS Ess:FRML Ter:TERM Lat:ALL
        Ine:IN+ESS Ill:IN+ALL Ela:IN+ABL Ade:AT+ESS All:AT+ALL Sup:ON+ESS Sub:ON+ALL Del:ON+ABL""",
    ),
    "tense": ("Tense", "Pres:PRS Past:PST Imp:PST Pqp:PST Fut:FUT"),
    "person": ("Person", "0:0 1:1 2:2 3:3 4:4"),
    "number": ("Number", "Sing:SG Coll:SG Dual:DU Plur:PL Ptan:PL Tri:TRI Pauc:PAUC"),
    "negation": ("Polarity", "Pos:POS Neg:NEG"),
    "grade": ("Degree", "Cmp:CMPR Sup:SPRL"),
    "voice": ("Voice", "Act:ACT Pass:PASS Mid:MID Cau:CAUS Antip:ANTIP"),
    "gender": ("Gender", "Fem:FEM Masc:MASC Neut:NEUT Com:MASC+FEM"),
}
DIMENSIONS = tuple(_FROM_UD)
_UD_VALUES = {
    f"{feature}={given}": (dimension, value)
    for dimension, (feature, pairs) in _FROM_UD.items()
    for given, value in (pair.split(":") for pair in pairs.split())
}
_DIMENSION_OF = {value: dimension for dimension, value in _UD_VALUES.values()}


def values_of(tag: Iterable[str]) -> tuple[str, ...]:
    """The value of each of `DIMENSIONS`, or ''."""
    found = {_DIMENSION_OF[value]: value for value in tag}
    return tuple([found.get(dimension, "") for dimension in DIMENSIONS])


def ungendered(tag: Tag) -> Tag:
    """A tag without its gender, which belongs to the source's word and not to the syntax."""
    return frozenset(value for value in tag if _DIMENSION_OF[value] != "gender")


def format_tag(tag: Tag) -> str:
    return ";".join(sorted(tag)) or UNSET


@lru_cache(maxsize=10_000)
def parse_tag(text: str) -> Tag:
    """The tag that `format_tag` wrote, in any order. A malformed one raises ValueError."""
    tag = frozenset(() if text == UNSET else text.split(";"))
    if unknown := sorted(tag - _DIMENSION_OF.keys()):
        raise ValueError(f"{unknown[0]!r} is no UniMorph value here; write ACC;FEM;SG, or _")
    return _checked(tag, text)


@lru_cache(maxsize=10_000)
def tag_of_features(features: str) -> Tag:
    """The tag of a FEATS field. An ambiguous value, as in `Gender=Masc,Neut`, gives none."""
    pairs = [] if features == UNSET else features.split("|")
    if not all("=" in pair for pair in pairs):
        raise ValueError(f"{features!r} are no UD features; write Case=Acc|Number=Sing, or _")
    return _checked(frozenset(_UD_VALUES[p][1] for p in pairs if p in _UD_VALUES), features)


def _checked(tag: Tag, text: str) -> Tag:
    if len({_DIMENSION_OF[value] for value in tag}) < len(tag):
        raise ValueError(f"{text!r} has two values of one dimension; keep one")
    return tag


def read_tags(block: Block) -> list[Tag | None]:
    """Each word's tag in MISC, or None where it has no annotation."""
    return read_column(block, "MISC", _tag_in)


def _tag_in(misc: str) -> Tag | None:
    texts = [item.removeprefix(_FIELD) for item in misc.split("|") if item.startswith(_FIELD)]
    if len(texts) > 1:
        raise ValueError(f"{misc!r} has two tags; keep one")
    return parse_tag(texts[0]) if texts else None


def with_tags(block: Block, tags: Sequence[Tag | None]) -> Block:
    """A copy with these tags in MISC, in place of any that it had."""
    block.place("MISC")  # A column added here would go undeclared after the first sentence.
    fields = []
    for misc, tag in zip(block.column("MISC"), tags, strict=True):
        items = [item for item in misc.split("|") if item != UNSET and not item.startswith(_FIELD)]
        if tag is not None:
            items.append(_FIELD + format_tag(tag))
        fields.append("|".join(items) or UNSET)
    return block.with_column("MISC", fields)


def read_column(block: Block, column: str, read: Callable[[str], Value]) -> list[Value]:
    """Each word's field through `read`, whose ValueError gains the line and the sentence."""
    values: list[Value] = []
    try:
        values.extend(map(read, block.column(column)))
    except ValueError as error:
        line = block.line + len(block.comments) + block.rows.index(block.words[len(values)])
        problem = f"{sentence_name(block)}, word {len(values) + 1}: {error}"
        raise DataError.at(block.source, line, problem) from None
    return values


def sentence_name(block: Block) -> str:
    """What messages call a sentence: its id, or else its first words."""
    opening = " ".join(block.column("FORM")[:5])
    return f"sentence {block.comment('sent_id') or repr(opening)}"


def report_untagged(source: str, lines: Sequence[int], total: int) -> None:
    """Report the sentences at these lines, of `total` in all, as having no tag on any word."""
    unused = Unused(source, "sentences", "make the file with tsg morph project")
    for line in lines:
        unused.add("with no UniMorph= in MISC", f"line {line}")
    unused.report(total)
