"""Searching a model's fragments, and comparing them with another model's."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape

from tsg.errors import SettingError
from tsg.explore.browse.catalogue import ORDERS, Catalogue, Fragment, Kind, Order, Query
from tsg.explore.browse.comparison import compared
from tsg.explore.browse.families import Families
from tsg.explore.browse.fillers import Concordance, wordings_of
from tsg.explore.browse.listing import as_rules
from tsg.formats.collector import collector_paused
from tsg.formats.given import TreebankLike, paths_and_trees
from tsg.formats.treebank import read_treebank
from tsg.pipeline.model import ModelLike, as_model
from tsg.trees.display import NOTEBOOK_ITEMS, in_notebook
from tsg.trees.drawing import shown_label
from tsg.trees.tree import Tree


def as_trees(treebank: TreebankLike, encoding: str) -> list[Tree]:
    paths, trees = paths_and_trees(treebank)
    return trees + (read_treebank(paths, encoding=encoding) if paths else [])


def fragments(
    model: ModelLike = None,
    *,
    root: str | Sequence[str] = (),
    kind: Kind | Sequence[Kind] = (),
    word: str | Sequence[str] = (),
    lemma: str | Sequence[str] = (),
    pattern: str | None = None,
    min_size: int = 0,
    max_size: int | None = None,
    min_count: float = 0,
    min_share: float = 0,
    sort: Order = "interest",
    limit: int | None = None,
    raw: bool = False,
    treebank: TreebankLike = (),
    examples: int = 3,
    encoding: str = "utf-8",
    compare: ModelLike = None,
) -> Found:
    """The fragments of a model, by default the shipped one, that meet every condition.

    A `treebank` gives each its `usage`. With a model to `compare`, the fragments of both are
    listed, each with its `other`, and those that differ most come first.
    """
    if raw and treebank:
        raise SettingError("a treebank has no splits for raw fragments to match; drop one of them")
    if sort not in ORDERS:
        raise SettingError(f"the order is one of {', '.join(ORDERS)}, not {sort!r}")
    if min(limit or 0, examples) < 0:
        raise SettingError("the limit and the number of examples can't be negative")
    roots, kinds, words, lemmas = (
        [value] if isinstance(value, str) else value for value in (root, kind, word, lemma)
    )
    query = Query(roots, kinds, words, lemmas, pattern, min_size, max_size, min_count, min_share)  # type: ignore[arg-type]
    with collector_paused():
        ours = as_model(model)
        models = [ours] if compare is None else [ours, as_model(compare)]
        pairs = zip(models, reversed(models), strict=True)
        catalogues = [Catalogue(each, raw=raw, lemmas_of=other) for each, other in pairs]
        _check_roots(roots, catalogues)
        first, families = catalogues[0], Families(catalogues[0])
        if compare is None:
            rows = families.sort(first.find(query), sort)
            total, found = len(rows), [first.fragment(row) for row in rows[:limit].tolist()]
        else:
            total, found = compared(first, catalogues[1], query, sort, limit)
        if trees := as_trees(treebank, encoding):
            leftward = ours.settings.binarise == "left"
            concordance = Concordance(trees, wordings_of(first, trees), leftward=leftward)
            found = [replace(each, usage=concordance.usage(each.tree, examples)) for each in found]
        return Found(map(families.described, found), total)


class Found(list[Fragment]):
    """A list of fragments that knows how many there were before the limit."""

    def __init__(self, found: Iterable[Fragment], total: int) -> None:
        super().__init__(found)
        self.total = total

    def __str__(self) -> str:
        return "".join(as_rules(self)).rstrip("\n")

    def _repr_html_(self) -> str:
        rows = [
            f"<tr><td>{escape(each.rule)}</td><td>{escape(each.written)}</td>"
            f"<td>{each.count:.1f}</td><td>{each.share:.0%}</td><td>{each._repr_html_()}</td></tr>"
            for each in self[:NOTEBOOK_ITEMS]
        ]
        table = (
            f"<table><caption>{len(rows)} of {self.total:,} fragments</caption><tr><th>rule</th>"
            f"<th>written</th><th>count</th><th>share</th><th>tree</th></tr>{''.join(rows)}</table>"
        )
        return in_notebook([table], len(self))


def _check_roots(roots: Sequence[str], catalogues: Sequence[Catalogue]) -> None:
    for root in roots:
        if not any(catalogue.roots_like(root) for catalogue in catalogues):
            labels = " ".join(map(shown_label, catalogues[0].labels))
            raise SettingError(f"no fragment has the root {root!r}; the roots are {labels}")
