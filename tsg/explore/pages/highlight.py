"""Parsed text as a page, with its expressions highlighted."""

from html import escape
from pathlib import PurePath

from tsg.explore.pages.page import PAGE_CLOSING, asset, page_opening
from tsg.pipeline.parse.output import Format
from tsg.trees.marking import Stretch, marked
from tsg.trees.sentence import ParsedSentence


def highlighted_page() -> Format:
    """The format that `tsg.pipeline.output.render` takes for `--format html`."""
    opening = page_opening("Multiword expressions", ["highlight.css"], ["highlight.js"])
    return Format(
        as_html,
        _heading,
        opening + asset("highlight.html"),
        f"</main>\n{PAGE_CLOSING}",
        empty='<p class="note">The input has no sentences.</p>\n',
    )


def _heading(source: str) -> str:
    return f"<h2>{escape(PurePath(source).name)}</h2>\n"


def as_html(sentence: ParsedSentence) -> str:
    """A sentence, and a button that draws its tree."""
    if sentence.status == "empty":
        return ""
    note = ' <span class="note">(parsed in pieces)</span>' * (sentence.status == "partial")
    return (
        f"<article{' class=found' * bool(sentence.mwes)}>"
        f'<button aria-expanded="false" data-tree="{escape(str(sentence.tree))}">Tree</button>'
        f'<p dir="auto">{marked(sentence.text, sentence.mwes, _tags, escape)}{note}</p></article>\n'
    )


def _tags(stretch: Stretch) -> tuple[str, str]:
    mwe = stretch.mwe
    sides = ["resumes"] * (not stretch.is_first) + ["breaks"] * (not stretch.is_last)
    broken = f' class="{" ".join(sides)}" data-number="{stretch.number}"' if sides else ""
    title = escape(f"{mwe.lemma} ({mwe.probability:.0%})")
    return f'<mark data-label="{escape(mwe.label)}"{broken} title="{title}">', "</mark>"
