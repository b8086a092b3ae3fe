"""Trees and fragments for a person to read: as rules, in the terminal and in SVG."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import NamedTuple, Protocol

REST = "@"
"""Starts the label of part of a phrase, where a fragment starts or stops in mid-phrase."""

_GAP = 2
_JOINTS = {"┌": "├", "┐": "┤", "┬": "┼", "─": "┴"}
_COLUMN_PIXELS, _ROW_PIXELS = 8.5, 40


class Node(Protocol):
    """What a drawing needs of a `Tree`, which draws itself with this module."""

    @property
    def label(self) -> str: ...
    @property
    def children(self) -> Sequence[Node]: ...
    @property
    def word(self) -> str | None: ...


def printable(text: str) -> str:
    """The text with each character that a terminal would obey, or hide, spelled out."""
    if text.isprintable():
        return text
    return "".join(
        [c if c.isprintable() or unicodedata.category(c) == "Zs" else ascii(c)[1:-1] for c in text]
    )


def shown_label(label: str) -> str:
    """`…NP` for part of an NP."""
    return printable(f"…{label[1:]}" if label.startswith(REST) else label)


def shown_word(word: str) -> str:
    """`<rare capital>` for a signature, which starts with a space."""
    return printable(f"<{word[1:]}>" if word.startswith(" ") else word)


def as_rule(fragment: Node, *, tags: bool = False) -> str:
    """`MWN → coup de N`. Inner phrases are bracketed, and a word in capitals is quoted."""

    def item(node: Node) -> str:
        label = shown_label(node.label)
        if node.word is not None:
            word = shown_word(node.word)
            word = f'"{word}"' if word.isupper() or word in ("[", "]") else word
            return f"{word}/{label}" if tags else word
        return f"[{label} {' '.join(map(item, node.children))}]" if node.children else label

    return f"{shown_label(fragment.label)} → {' '.join(map(item, fragment.children or [fragment]))}"


def _caption(node: Node) -> str:
    return shown_label(node.label) + "↓" * (node.word is None and not node.children)


def _columns(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )


class _Box(NamedTuple):
    """A laid-out node or word. Lengths are in columns, from the box's own left edge."""

    text: str
    width: int
    centre: int
    height: int
    """0 for a word, 1 for a tag or an open slot."""
    children: tuple[tuple[int, _Box], ...] = ()

    def placed(self, left: int = 0) -> Iterator[tuple[int, _Box]]:
        """Each box with its left edge, from left to right within a height."""
        yield left, self
        for offset, child in self.children:
            yield from child.placed(left + offset)


def _layout(node: Node) -> _Box:
    if node.word is None:
        return _over(_caption(node), [_layout(child) for child in node.children], 1)
    return _over(_caption(node), [_over(shown_word(node.word), [], 0)], 1)


def _over(text: str, boxes: list[_Box], lowest: int) -> _Box:
    offsets, width = [], -_GAP
    for box in boxes:
        offsets.append(width + _GAP)
        width += _GAP + box.width
    centre = (boxes[0].centre + offsets[-1] + boxes[-1].centre) // 2 if boxes else 0
    own = max(_columns(text), 1)
    shift = max((own - 1) // 2 - centre, 0)
    return _Box(
        text,
        shift + max(width, centre + own // 2 + 1),
        shift + centre,
        max([box.height + 1 for box in boxes], default=lowest),
        tuple(zip([shift + offset for offset in offsets], boxes, strict=True)),
    )


def draw(tree: Node, width: int = 100) -> str:
    """Lines of text, without a last line end. `↓` marks the frontier.

    A tree that needs more than `width` columns is drawn sideways.
    """
    root = _layout(tree)
    if root.width > width:
        return "\n".join(_sideways(tree, "", ""))
    # Each height has a row of texts, at twice the height, and a row of branches below it.
    rows: list[list[tuple[int, str]]] = [[] for _ in range(2 * root.height + 1)]
    for left, box in root.placed():
        rows[2 * box.height].append((left + box.centre - (_columns(box.text) - 1) // 2, box.text))
        if box.height > 1:
            centres = [left + offset + child.centre for offset, child in box.children]
            rows[2 * box.height - 1].append((centres[0], _branches(centres, left + box.centre)))
            for centre, (_, child) in zip(centres, box.children, strict=True):
                for row in rows[2 * child.height + 1 : 2 * box.height - 1]:
                    row.append((centre, "│"))
    return "\n".join(_line(row) for row in reversed(rows) if row)


def _branches(centres: list[int], parent: int) -> str:
    if len(centres) == 1:
        return "│"
    bar = dict.fromkeys(range(centres[0], centres[-1] + 1), "─") | dict.fromkeys(centres, "┬")
    bar |= {centres[0]: "┌", centres[-1]: "┐"}
    bar[parent] = _JOINTS[bar[parent]]
    return "".join(bar.values())


def _line(texts: list[tuple[int, str]]) -> str:
    line = ""
    for column, text in sorted(texts):
        line += " " * (column - _columns(line)) + text
    return line


def _sideways(node: Node, own_margin: str, margin: str) -> Iterator[str]:
    word = "" if node.word is None else f" {shown_word(node.word)}"
    yield f"{own_margin}{_caption(node)}{word}"
    for number, child in enumerate(node.children, 1):
        branch, below = ("└─ ", "   ") if number == len(node.children) else ("├─ ", "│  ")
        yield from _sideways(child, margin + branch, margin + below)


def as_svg(tree: Node, colour: Callable[[str], str] = lambda label: "") -> str:
    """An image in the colour of the text around it. A label with a `colour` gets a box of it."""
    root = _layout(tree)

    def point(left: int, box: _Box) -> tuple[float, int]:
        return (left + box.centre + 2) * _COLUMN_PIXELS, (root.height - box.height) * _ROW_PIXELS

    texts, lines = [], []
    for left, box in root.placed():
        x, y = point(left, box)
        style = ' font-style="italic"' * (box.height == 0)
        if box.height and (ink := colour(box.text.strip("…↓"))):
            half = (_columns(box.text) + 1) * _COLUMN_PIXELS / 2
            texts.append(
                f'<rect x="{x - half}" y="{y + 2}" width="{2 * half}" height="19" rx="4" '
                f'fill="{ink}" fill-opacity="0.13" stroke="{ink}"/>'
            )
        texts.append(f'<text x="{x}" y="{y + 16}"{style}>{escape(box.text)}</text>')
        for offset, child in box.children:
            child_x, child_y = point(left + offset, child)
            lines.append(f"M{x} {y + 22}L{child_x} {y + _ROW_PIXELS + 2}V{child_y + 2}")
    width, height = (root.width + 4) * _COLUMN_PIXELS, root.height * _ROW_PIXELS + 24
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="monospace" font-size="14" '
        f'text-anchor="middle" fill="currentColor">'
        f'<path d="{"".join(lines)}" fill="none" stroke="currentColor"/>{"".join(texts)}</svg>'
    )
