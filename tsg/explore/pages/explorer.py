"""The explorer: a whole grammar in one page, to search offline."""

from __future__ import annotations

import gzip
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template

import msgspec
import numpy as np

from tsg.arrays import Doubles
from tsg.explore.browse.catalogue import KINDS, Catalogue, Query
from tsg.explore.browse.families import Families
from tsg.explore.browse.fillers import terminals_of
from tsg.explore.browse.search import as_trees
from tsg.explore.pages.page import PAGE_CLOSING, asset, page_opening
from tsg.formats.given import TreebankLike
from tsg.formats.treebank import collector_paused
from tsg.induce.chain import TRACED
from tsg.pipeline.model import Model, ModelLike, as_model
from tsg.trees.tree import Tree

_CURVE_POINTS = 400


def explorer_page(
    model: ModelLike = None, *, treebank: TreebankLike = (), encoding: str = "utf-8"
) -> str:
    """The HTML of a model's explorer. A `treebank` goes into it whole, for fillers and examples."""
    name = "grammar" if isinstance(model, Model) else Path(model or "french").stem
    model = as_model(model)
    with collector_paused():
        catalogue = Catalogue(model)
        data = {
            **_fragments(catalogue),
            "forms": _forms(catalogue),
            "curves": _curves(model.traces),
            "treebank": _treebank(catalogue, as_trees(treebank, encoding)),
        }
    # As base64, no word of the grammar can end the element that holds it.
    packed = b64encode(gzip.compress(msgspec.json.encode(data), 6, mtime=0)).decode()
    source = model.provenance
    summary = (
        f"{len(catalogue.brackets):,} fragments learned from {source.trees:,} trees "
        f"with the preset {model.settings.preset}"
    )
    scripts = ["fillers.js", "search.js", "curves.js", "detail.js", "explorer.js"]
    body = Template(asset("explorer.html")).substitute(
        name=escape(name), summary=escape(summary), data=packed
    )
    return page_opening(f"{name} · tsg explorer", ["explorer.css"], scripts) + body + PAGE_CLOSING


def _fragments(catalogue: Catalogue) -> dict[str, object]:
    """Columns, in the order of interest."""
    families = Families(catalogue)
    rows = families.sort(catalogue.find(Query()), "interest")
    return {
        "labels": catalogue.labels,
        "kinds": KINDS,
        "brackets": [catalogue.brackets[row] for row in rows.tolist()],
        **{name: getattr(catalogue, name)[rows].tolist() for name in ("root", "kind", "size")},
        **{name: getattr(catalogue, name)[rows].round(4).tolist() for name in ("count", "share")},
        "gain": catalogue.gain[rows].round(2).tolist(),
        "probability": [float(f"{value:.3g}") for value in catalogue.probability[rows].tolist()],
        "members": {
            index: families.with_members(catalogue.fragment(rows[index])).members
            for index in np.flatnonzero(catalogue.kind[rows] == KINDS.index("family")).tolist()
        },
    }


def _forms(catalogue: Catalogue) -> list[tuple[str, list[str]]]:
    """The treebank's inflected words, each with the lemmas that it has in fragments."""
    words = catalogue.vocabulary.words(catalogue.model.words) if catalogue.vocabulary else []
    forms = [(word.lower, sorted({*word.lemmas.values()} - {word.lower})) for word in words]
    return [(form, lemmas) for form, lemmas in forms if lemmas]


def _curves(traces: Sequence[Doubles]) -> list[dict[str, object]]:
    if not traces:
        return []
    sweeps = np.unique(np.linspace(0, len(traces[0]) - 1, _CURVE_POINTS).round().astype(int))
    values = np.array(traces)[:, sweeps].round(4)
    return [
        {"name": name, "sweeps": (sweeps + 1).tolist(), "chains": values[..., column].tolist()}
        for column, name in enumerate(TRACED)
    ]


def _treebank(catalogue: Catalogue, trees: Sequence[Tree]) -> dict[str, object] | None:
    if not trees:
        return None
    return {
        "trees": list(map(str, trees)),
        "terminals": terminals_of(catalogue, trees),
        "leftward": catalogue.model.settings.binarise == "left",
    }
