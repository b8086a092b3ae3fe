"""The explorer: a whole grammar in one page, to search offline."""

from __future__ import annotations

import gzip
from base64 import b64encode
from collections import defaultdict
from collections.abc import Sequence
from html import escape
from operator import itemgetter
from pathlib import Path
from string import Template
from typing import Any

import msgspec
import numpy as np

from tsg.explore.browse.builders import builders_of
from tsg.explore.browse.catalogue import KINDS, Catalogue, Query, Rows
from tsg.explore.browse.families import Families
from tsg.explore.browse.fillers import wordings_of
from tsg.explore.browse.inflections import paradigms_of
from tsg.explore.browse.known import as_listed, known_expressions
from tsg.explore.browse.search import as_trees
from tsg.explore.browse.verbs import MergedCatalogue
from tsg.explore.pages.page import PAGE_CLOSING, asset, page_opening
from tsg.explore.report.card import verdict_of
from tsg.explore.report.convergence import diagnose, varying_traces
from tsg.formats.collector import collector_paused
from tsg.formats.given import TreebankLike
from tsg.pipeline.model import Model, ModelLike, as_model
from tsg.pipeline.parse.parser import Parser
from tsg.trees.tree import Tree
from tsg.words.vocabulary import unaccented

_CURVE_POINTS = 400
_SCRIPTS = (
    *("vocabulary", "search", "rules", "list"),
    *("fillers", "usage", "detail", "curves", "explorer"),
)


def explorer_page(
    model: ModelLike = None, *, treebank: TreebankLike = (), encoding: str = "utf-8"
) -> str:
    """The HTML of a model's explorer. A `treebank` goes into it whole, for fillers and examples."""
    name = "grammar" if isinstance(model, Model) else Path(model or "french").stem
    model = as_model(model)
    with collector_paused():
        catalogue = MergedCatalogue(model)
        families = Families(catalogue)
        rows = families.sort(catalogue.find(Query()), "interest")
        expressions = _expressions(catalogue, families, rows)
        lemmas = {lemma for expression in expressions for lemma in expression["lemmas"]}
        lemmas |= set(model.grammar.pcfg.terminals) if catalogue.vocabulary else set()
        data = {
            **_fragments(families, rows),
            "expressions": expressions,
            "paradigms": paradigms_of(model, set(map(unaccented, lemmas))) if lemmas else [],
            "training": _training(model),
            "treebank": _treebank(catalogue, as_trees(treebank, encoding)),
        }
    # As base64, no word of the grammar can end the element that holds it.
    packed = b64encode(gzip.compress(msgspec.json.encode(data), 6, mtime=0)).decode()
    summary = (
        f"Learned from {model.provenance.trees:,} trees with the preset {model.settings.preset}"
    )
    body = Template(asset("explorer.html")).substitute(
        name=escape(name), summary=escape(summary), data=packed
    )
    opening = page_opening(f"{name} · tsg explorer", model.language, "explorer.css", _SCRIPTS)
    return opening + body + PAGE_CLOSING


def _fragments(families: Families, rows: Rows) -> dict[str, object]:
    """Columns in the order of `rows`. What few rows have is keyed by their places in that order."""
    catalogue = families.catalogue
    in_mwe = catalogue.in_mwe()
    described = {
        place: families.described(catalogue.fragment(row))
        for place, row in enumerate(rows.tolist())
        if in_mwe[row]
    }
    return {
        "labels": catalogue.labels,
        "kinds": KINDS,
        "brackets": [catalogue.brackets[row] for row in rows.tolist()],
        **{name: getattr(catalogue, name)[rows].tolist() for name in ("root", "kind", "size")},
        **{name: getattr(catalogue, name)[rows].round(4).tolist() for name in ("count", "share")},
        "gain": catalogue.gain[rows].round(2).tolist(),
        "probability": [float(f"{value:.3g}") for value in catalogue.probability[rows].tolist()],
        "members": {place: each.members for place, each in described.items() if each.members},
        "written": {place: each.written for place, each in described.items() if each.written},
        "forms": {
            place: [(form.brackets, round(form.count, 4)) for form in each.forms]
            for place, each in described.items()
            if each.forms
        },
    }


def _expressions(
    catalogue: MergedCatalogue, families: Families, rows: Rows
) -> list[dict[str, Any]]:
    """The known expressions, commonest first, as the lists spell them. Twins are merged."""
    known, speller = known_expressions(catalogue.model), families.speller
    builders = dict(zip(known, builders_of(catalogue, known), strict=True))
    places = np.zeros(len(catalogue.brackets), int)
    places[rows] = np.arange(len(rows))
    parser, alike = Parser(catalogue.model), defaultdict(list)
    spellings = {expression: speller.expression(expression) for expression in known}
    for expression, written in zip(spellings, as_listed(parser, spellings), strict=True):
        alike[expression.label, written].append(expression)
    entries = []
    for (label, written), group in alike.items():
        built_by = catalogue.merged_into[[row for each in group for row in builders[each]]]
        entries.append(
            {
                "written": written,
                "label": label,
                "category": group[0].category,
                "lemmas": list(map(speller.accented, group[0].lemmas)),
                "uses": sum(each.uses for each in group),
                "withGap": sum(each.with_gap for each in group),
                "otherMatches": sum(each.other_matches for each in group),
                "builders": list(dict.fromkeys(places[built_by].tolist())),
            }
        )
    return sorted(entries, key=itemgetter("uses"), reverse=True)


def _training(model: Model) -> dict[str, object]:
    diagnoses, curves = diagnose(model), []
    figures = {
        each.name: f"R-hat {each.r_hat:.2f}, effective size {each.effective_size:,.0f}"
        for each in diagnoses
    }
    for name, trace in varying_traces(model).items():
        sweeps = np.unique(np.linspace(0, trace.shape[1] - 1, _CURVE_POINTS).round().astype(int))
        curves.append(
            {
                "name": name,
                "diagnosis": figures.get(name, ""),
                "sweeps": (sweeps + 1).tolist(),
                "chains": trace[:, sweeps].round(4).tolist(),
            }
        )
    return {"verdict": verdict_of(model.settings, diagnoses), "curves": curves}


def _treebank(catalogue: Catalogue, trees: Sequence[Tree]) -> dict[str, object] | None:
    if not trees:
        return None
    return {
        "trees": list(map(str, trees)),
        "wordings": wordings_of(catalogue, trees),
        "leftward": catalogue.model.settings.binarise == "left",
    }
