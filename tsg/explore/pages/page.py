"""Self-contained pages, put together from the files in assets/."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

_ASSETS = Path(__file__).with_name("assets")


def asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def page_opening(title: str, styles: Sequence[str], scripts: Sequence[str]) -> str:
    """All before the body's content. The page may run this script and style, and load nothing."""
    style = "".join(map(asset, ["page.css", *styles]))
    script = "".join(map(asset, ["trees.js", *scripts]))
    return Template(asset("opening.html")).substitute(
        title=escape(title),
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
    )


PAGE_CLOSING = "</body>\n</html>\n"


def _hash(text: str) -> str:
    return b64encode(sha256(text.encode()).digest()).decode()
