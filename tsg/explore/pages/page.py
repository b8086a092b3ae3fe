"""Self-contained pages, put together from the files in assets/."""

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

from tsg.lang.label_names import label_names
from tsg.lang.language import Language
from tsg.trees.colours import COLOURS

_ASSETS = Path(__file__).with_name("assets")
_SHARED_SCRIPTS = ("dom", "labels", "trees", "layouts", "drawing", "address")


def asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def page_opening(title: str, language: Language, style_sheet: str, scripts: Sequence[str]) -> str:
    """All before the body's content. The page may run this script and style, and load nothing.

    The scripts are joined into one module, so each may use what those before it define.
    """
    style = asset("page.css") + asset(style_sheet)
    script = "".join([asset(f"{name}.js") for name in (*_SHARED_SCRIPTS, *scripts)])
    facts = {"code": language.code, "names": label_names(language), "colours": COLOURS}
    return Template(asset("opening.html")).substitute(
        title=escape(title),
        language=json.dumps(facts),
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
    )


PAGE_CLOSING = "</body>\n</html>\n"


def _hash(text: str) -> str:
    return b64encode(sha256(text.encode()).digest()).decode()
