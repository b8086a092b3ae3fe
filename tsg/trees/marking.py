"""A sentence's text with its expressions marked, in brackets or in HTML."""

import heapq
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import NamedTuple, Protocol

from tsg.trees.colours import colour_of

_UNSAFE_ON_SCREEN = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_BREAKING_SPACE = re.compile(r"[^\S\xa0\u202f]+")


class Markable(Protocol):
    """What marking needs of an `Expression`, whose sentence shows itself with this module."""

    @property
    def label(self) -> str: ...
    @property
    def lemma(self) -> str: ...
    @property
    def category(self) -> str | None: ...
    @property
    def probability(self) -> float: ...
    @property
    def offsets(self) -> Sequence[tuple[int, int]]: ...


class Stretch(NamedTuple):
    """An unbroken run of the words of an expression."""

    start: int
    end: int
    mwe: Markable
    number: int
    """What the stretches of one expression share, from 1; or 0 if this is its only stretch."""
    is_first: bool
    is_last: bool

    @property
    def caption(self) -> str:
        return f"{self.mwe.label}#{self.number}" if self.number else self.mwe.label


def marked(
    text: str,
    mwes: Sequence[Markable],
    marks: Callable[[Stretch], tuple[str, str]],
    quote: Callable[[str], str] = str,
) -> str:
    """The quoted text, with what `marks` gives before and after each stretch."""
    places: list[tuple[int, str]] = []
    for stretch in _stretches(text, mwes):
        places += zip((stretch.start, stretch.end), marks(stretch), strict=True)
    texts, done = [], 0
    # The sort is stable, so at one offset earlier stretches close before later ones open.
    for offset, mark in sorted(places, key=lambda place: place[0]):
        texts += [quote(text[done:offset]), mark]
        done = offset
    return "".join(texts) + quote(text[done:])


def in_brackets(text: str, mwes: Sequence[Markable]) -> str:
    """One line for a terminal, with each expression as `[LABEL its words]`.

    The stretches of an expression share a number: `[LABEL#1 one stretch] gap [LABEL#1 another]`.
    """
    line = marked(text, mwes, lambda stretch: (f"[{stretch.caption} ", "]")) if mwes else text
    if not line.isprintable():
        line = _BREAKING_SPACE.sub(" ", line)
        line = _UNSAFE_ON_SCREEN.sub(lambda match: ascii(match[0])[1:-1], line)
    return line.strip()


def in_boxes(text: str, mwes: Sequence[Markable]) -> str:
    """HTML that needs no style sheet, and can be read on a light or a dark ground."""

    def box(stretch: Stretch) -> tuple[str, str]:
        mwe, colour = stretch.mwe, colour_of(stretch.mwe.label)
        title = escape(f"{mwe.lemma} ({mwe.probability:.0%})")
        style = f"border: 1px solid {colour}; border-radius: 4px; padding: 1px 3px; color: inherit"
        return (
            f'<mark title="{title}" style="{style}; background: {colour}22">',
            f'<small style="font-size: 65%">&nbsp;{escape(stretch.caption)}</small></mark>',
        )

    return marked(text, mwes, box, escape)


def _stretches(text: str, mwes: Sequence[Markable]) -> Iterator[Stretch]:
    ranges = _nested_ranges(text, mwes)
    left = Counter([index for _, _, index in ranges])
    numbers: dict[int, int] = {}
    for start, end, index in ranges:
        left[index] -= 1
        is_first = index not in numbers
        if is_first and left[index]:
            numbers[index] = len(numbers) + 1
        yield Stretch(start, end, mwes[index], numbers.get(index, 0), is_first, not left[index])


def _nested_ranges(text: str, mwes: Sequence[Markable]) -> list[tuple[int, int, int]]:
    """Each stretch's offsets and expression, outermost first. One that crosses another is cut."""
    waiting = sorted(
        (start, -end, index)
        for index, expression in enumerate(mwes)
        for start, end in expression.offsets
    )
    stretches = []
    open_ends: list[int] = []
    while waiting:
        start, negated_end, index = heapq.heappop(waiting)
        end = -negated_end
        while open_ends and open_ends[-1] <= start:
            open_ends.pop()
        if open_ends and open_ends[-1] < end:
            rest = text[open_ends[-1] : end].lstrip()
            heapq.heappush(waiting, (end - len(rest), negated_end, index))
            end = open_ends[-1]
        open_ends.append(end)
        stretches.append((start, end, index))
    return stretches
