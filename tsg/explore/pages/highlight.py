"""Parsed text as a page, with its expressions highlighted."""

from collections import Counter
from html import escape

from tsg.explore.pages.page import PAGE_CLOSING, asset, page_opening
from tsg.formats.records import nested_stretches
from tsg.pipeline.parse.output import Format
from tsg.trees.sentence import ParsedSentence, Sentence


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


def _heading(sentence: Sentence) -> str:
    return f"<h2>{escape(sentence.source)}</h2>\n"


def as_html(sentence: ParsedSentence) -> str:
    """A sentence, and a button that draws its tree."""
    if sentence.status == "empty":
        return ""
    note = ' <span class="note">(parsed in pieces)</span>' * (sentence.status == "partial")
    return (
        f"<article{' class=found' * bool(sentence.mwes)}>"
        f'<button aria-expanded="false" data-tree="{escape(str(sentence.tree))}">Tree</button>'
        f'<p dir="auto">{_marked(sentence)}{note}</p></article>\n'
    )


def _marked(sentence: ParsedSentence) -> str:
    stretches = nested_stretches(sentence)
    counts = Counter([index for _, _, index in stretches])
    done: Counter[int] = Counter()
    numbers: dict[int, int] = {}
    tags = []
    for start, end, index in stretches:
        expression, broken = sentence.mwes[index], ""
        done[index] += 1
        if counts[index] > 1:
            sides = ["resumes"] * (done[index] > 1) + ["breaks"] * (done[index] < counts[index])
            number = numbers.setdefault(index, len(numbers) + 1)
            broken = f' class="{" ".join(sides)}" data-number="{number}"'
        title = escape(f"{expression.lemma} ({expression.probability:.0%})")
        opening = f'<mark data-label="{escape(expression.label)}"{broken} title="{title}">'
        tags += [(start, opening), (end, "</mark>")]
    # The sort is stable, so at one offset earlier stretches close before later ones open.
    texts, position = [], 0
    for offset, tag in sorted(tags, key=lambda tag: tag[0]):
        texts += [escape(sentence.text[position:offset]), tag]
        position = offset
    return "".join(texts) + escape(sentence.text[position:])
