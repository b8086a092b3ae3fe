"""The feature templates of the tagger and of the span scorer. `LinearModel` has the notation."""

from tsg.words.attributes import WORD_ATTRIBUTES

TAGGER = (
    *(f"{name}[]" for name in WORD_ATTRIBUTES),
    *(
        f"{name}[{side}]"
        for name in ("word", "suffix2", "classes", "shape")
        for side in ("-1", "+1")
    ),
    *(f"{name}[{side}]" for name in ("word", "classes") for side in ("-2", "+2")),
    *(
        f"{own}[] {other}[{side}]"
        for own in ("word", "classes")
        for other in ("word", "usual")
        for side in ("-1", "+1")
    ),
    "shape[] shape[-1]",
    "shape[] usual[]",
    "shape[] classes[] shape[-1]",
    "classes[] suffix2[]",
    "word[] shape[]",
    "word[] readings[+1]",
    "agreement[] agreement[-1]",
    "usual[-1] usual[] usual[+1]",
    "usual[-2] usual[-1] usual[]",
)


def _at_edge(edge: str, inward: int) -> list[str]:
    """Templates for one edge of a span. `a` is just inside the edge, and `b` just outside it."""
    places = {
        "a": 0,
        "aa": inward,
        "aaa": 2 * inward,
        "b": -inward,
        "bb": -2 * inward,
        "bbb": -3 * inward,
    }
    at = {name: f"[{edge}{offset:+}]" for name, offset in places.items()}
    templates = (
        *("word{a}", "word{b}", "head{a}", "head{b}", "head{aa}", "head{bb}"),
        *("stem{a}", "stem{b}", "suffix3{a} tag{a}", "suffix3{b} tag{b}"),
        *("classes{a} tag{a}", "classes{b} tag{b}", "shape{a} shape{b}"),
        *("tag{a} tag{b}", "head{a} tag{b}", "tag{a} head{b}", "head{a} head{b}"),
        *("stem{b} head{a}", "stem{a} head{b}"),
        *("head{a} tag{aa}", "head{b} tag{bb}", "head{a} head{aa}", "head{b} head{bb}"),
        *("tag{a} tag{aa} tag{aaa}", "tag{b} tag{a} tag{aa}", "tag{bb} tag{b} tag{a}"),
        *("tag{bbb} tag{bb} tag{b} role{a}", "role{bb} role{b} head{a} role{aa}"),
        "agreement{a} agreement{b} role{a} role{b}",
    )
    return [template.format(**at) for template in templates]


SPANS = (
    *_at_edge("first", 1),
    *_at_edge("last", -1),
    "tag[width] paired[parity]",
    "head[sequence]",
    "role[sequence] role[-1] role[last+1]",
    "head[] tag[width]",
    "tag[] tag[last]",
    "head[-1] head[last+1]",
    "head[] head[last+1]",
    "role[-1] role[] role[last] role[last+1]",
    "landmark[union] head[]",
    "landmark[union] head[-1]",
    "landmark[union] head[last+1]",
    "landmark[union] role[-1] role[] role[last+1]",
    "landmark[union] role[-1] head[] tag[+1]",
    "landmark[union] role[] role[last] tag[width]",
    "stem[] head[last+1] tag[width]",
    "head[-1] head[] tag[width]",
    "head[] head[last] paired[parity]",
    "word[-1] role[last] role[last+1]",
    "role[] role[+1] head[last+1] role[last+2]",
)
