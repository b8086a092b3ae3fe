"""The fragments of two models, side by side."""

from dataclasses import replace

import numpy as np

from tsg.explore.browse.catalogue import KINDS, STABLE_SHARE, Catalogue, Fragment, Order, Query

_FIGURES = ("count", "share", "probability", "gain")


def compared(
    first: Catalogue, second: Catalogue, query: Query, order: Order, limit: int | None
) -> tuple[int, list[Fragment]]:
    """How many fragments meet the query in either model, and those that differ most.

    Counts and gains are compared per training tree. A model that lacks a fragment has zeros.
    """
    catalogues = first, second
    ids: dict[str, int] = {}
    entries = [
        np.array([ids.setdefault(text, len(ids)) for text in each.brackets]) for each in catalogues
    ]
    figures = np.zeros((len(_FIGURES), len(catalogues), len(ids)))
    kind, texts = np.zeros(len(ids), int), np.empty(len(ids), object)
    wanted = np.zeros(len(ids), bool)
    for side in (1, 0):
        catalogue, entry = catalogues[side], entries[side]
        figures[:, side, entry] = [getattr(catalogue, name) for name in _FIGURES]
        kind[entry], texts[entry] = catalogue.kind, catalogue.brackets
        wanted[entry[catalogue.find(query)]] = True

    name = "count" if order == "interest" else order
    trees = [
        [each.model.provenance.trees if name in ("count", "gain") else 1] for each in catalogues
    ]
    ours, theirs = figures[_FIGURES.index(name)] / trees
    criteria = [-abs(ours - theirs)]
    if order == "interest":
        criteria += [kind, figures[_FIGURES.index("share")].max(axis=0) < STABLE_SHARE]
    ranked = np.lexsort(criteria)
    ranked = ranked[wanted[ranked]]

    def fragment(index: int, side: int) -> Fragment:
        return Fragment(texts[index], KINDS[kind[index]], *figures[:, side, index].tolist())

    return len(ranked), [
        replace(fragment(index, 0), other=fragment(index, 1)) for index in ranked[:limit].tolist()
    ]
