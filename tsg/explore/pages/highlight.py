"""Parsed text as a page, with its expressions highlighted."""

from html import escape
from pathlib import PurePath
from string import Template

from tsg.explore.pages.page import PAGE_CLOSING, asset, page_opening
from tsg.lang.language import Language
from tsg.pipeline.parse.output import Format
from tsg.trees.marking import Stretch, marked
from tsg.trees.sentence import ParsedSentence

_SCRIPTS = ("passage", "contents", "highlight")


def highlighted_page(language: Language) -> Format:
    """The format that `render` takes for `--format html`. All white space in its body is shown."""
    opening = page_opening("Multiword expressions", language, "highlight.css", _SCRIPTS)
    body = Template(asset("highlight.html")).substitute(code=language.code)
    return Format(as_html, _heading, opening + body.rstrip(), f"</main>\n{PAGE_CLOSING}")


def _heading(source: str) -> str:
    """A page gets passed on, so it does not tell which folder a file was in."""
    return f"<h2>{escape(PurePath(source).name)}</h2>"


def as_html(sentence: ParsedSentence) -> str:
    """A sentence that holds its tree, after whatever separates it from the last."""
    if sentence.status == "empty":
        return _quoted(sentence.before + sentence.text)
    data = _data(id=sentence.id, tree=sentence.tree, partial=sentence.status == "partial")
    text = marked(sentence.text, sentence.mwes, _tags, _quoted)
    return f'{_quoted(sentence.before)}<span class="sentence"{data}>{text}</span>'


def _tags(stretch: Stretch) -> tuple[str, str]:
    mwe = stretch.mwe
    sides = ["resumes"] * (not stretch.is_first) + ["breaks"] * (not stretch.is_last)
    style = f' class="{" ".join(sides)}"' if sides else ""
    data = _data(
        label=mwe.label,
        category=mwe.category,
        lemma=mwe.lemma,
        probability=f"{mwe.probability:.0%}",
        number=stretch.number,
    )
    return f"<mark{style}{data}>", "</mark>"


def _data(**values: object) -> str:
    return "".join([f' data-{name}="{escape(str(v))}"' for name, v in values.items() if v])


def _quoted(text: str) -> str:
    """A browser would read a bare carriage return as a line feed."""
    return escape(text, quote=False).replace("\r", "&#13;")
