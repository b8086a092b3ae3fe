"""What the public types share to show themselves, under `print` and in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple, Protocol, TypeVar

from tsg.trees.drawing import printable

NOTEBOOK_ITEMS = 30
"""A notebook shows so many items of a list, and counts the others."""


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: Sequence[int] = (0,)
    """These are aligned on the left. The others hold numbers."""

    def __str__(self) -> str:
        lines = [list(map(printable, row)) for row in (self.headings, *self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        pads = [str.ljust if i in self.text_columns else str.rjust for i in range(len(widths))]
        return "\n".join(
            "  ".join([pads[i](cell, widths[i]) for i, cell in enumerate(line)]).rstrip()
            for line in lines
        )

    def _repr_html_(self) -> str:
        rows = [self._html_row("th", self.headings), *[self._html_row("td", r) for r in self.rows]]
        return f"<table>{''.join(rows)}</table>"

    def _html_row(self, tag: str, row: Sequence[str]) -> str:
        sides = ["left" if column in self.text_columns else "right" for column in range(len(row))]
        cells = [
            f'<{tag} style="text-align: {side}">{escape(cell)}</{tag}>'
            for side, cell in zip(sides, row, strict=True)
        ]
        return f"<tr>{''.join(cells)}</tr>"


class Displayed(Protocol):
    def _repr_html_(self) -> str: ...


Item = TypeVar("Item", bound=Displayed)


class Results(list[Item]):
    """A list that prints its items one below the other, and shows the first in a notebook."""

    def __str__(self) -> str:
        return "\n".join(map(str, self))

    def _repr_html_(self) -> str:
        return in_notebook([item._repr_html_() for item in self[:NOTEBOOK_ITEMS]], len(self))


def in_notebook(elements: Iterable[str], total: int) -> str:
    """HTML for the start of a list of `total` items. MathJax is told to leave its `$` alone."""
    more = f"<p>… and {total - NOTEBOOK_ITEMS:,} more</p>" * (total > NOTEBOOK_ITEMS)
    body = "".join(elements) + more if total else "<p>None.</p>"
    return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'
