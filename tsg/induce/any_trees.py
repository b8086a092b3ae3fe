"""The sampler for a user's own trees, a sweep at a time. docs/any-trees.md has an example."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from typing import Any

import numpy as np

from tsg._sampler import Sampler
from tsg.arrays import Doubles
from tsg.errors import SettingError
from tsg.formats.brackets import numbered_trees
from tsg.formats.files import PathLike, as_paths, read_lines, source_name
from tsg.induce.corpus import classify
from tsg.induce.idioms import Idiom, Sample, rank_idioms
from tsg.induce.labelled import LabelledTrees
from tsg.induce.step import RESAMPLED, Traced, first_state, step
from tsg.trees.tree import Tree

_RANGES = {"concentration": (1e-6, 1e9), "stop": (0, 1), "temperature": (1, 100)}
_MARGIN = 1e-12
"""The kernel takes the logs of s and of 1 − s, so it is given no s nearer than this to 0 or 1."""


class TreeSampler:
    """One chain over the cuts of any labelled trees, which are taken exactly as they are.

    A node has a word, or any number of children, or neither. The model and the sweep are those
    that train a grammar.

    >>> def operation(*words):
    ...     return Tree("Bin-Op", tuple(Tree(tag, word=w) for tag, w in zip("NON", words)))
    >>> trees = [operation(f"x{n}", "+", "1") for n in range(30)]
    >>> trees += [operation(f"y{n}", "-*/"[n % 3], str(n)) for n in range(30)]
    >>> sampler = TreeSampler(trees, concentration=10, stop=0.5)
    >>> for _ in range(20):
    ...     traced = sampler.sweep()
    >>> print(sampler.idioms()[0])
    (Bin-Op N↓ (O +) (N 1))
    """

    def __init__(
        self,
        trees: Iterable[Tree] | PathLike | Iterable[PathLike],
        *,
        concentration: float | None = None,
        stop: float | None = None,
        concentration_by_label: Mapping[str, float | None] | None = None,
        stop_by_label: Mapping[str, float | None] | None = None,
        seed: int = 0,
        encoding: str = "utf-8",
    ) -> None:
        """`trees` may also be files of brackets.

        `concentration` and `stop` hold for each label that the two mappings leave out, and None
        stands for a value that is resampled after each sweep. A label whose stop probability is 0
        is never cut, and one with 1 is always cut. A label that never has a word or a child leaves
        nothing to fill in, so by default it is not cut.
        """
        if not isinstance(seed, int) or seed < 0:
            raise SettingError(f"the seed is a whole number from 0, not {seed!r}")
        self._trees = nodes = LabelledTrees.encode(_read(trees, encoding))
        concentrations = self._by_symbol("concentration", concentration, concentration_by_label)
        stops = self._by_symbol(
            "stop", stop, {**dict.fromkeys(nodes.bare_labels(), 0), **(stop_by_label or {})}
        )
        self._fixed = np.array([concentrations, np.clip(stops, _MARGIN, 1 - _MARGIN)])
        self._seed, self._sweeps = seed, 0
        self._samples: list[Sample] = []

        cuts, self._hyperparameters = first_state(len(nodes.rule), self._fixed, (seed,))
        never, always = stops[nodes.symbol] == 0, stops[nodes.symbol] == 1
        site_class, sites = classify(nodes.parent, nodes.position, nodes.rule)
        self._kernel = Sampler(
            nodes.parent,
            nodes.symbol,
            nodes.rule,
            nodes.log_rule,
            site_class,
            sites[~(never | always)[sites]],
            (cuts & ~never | always).view(np.uint8),
            len(nodes.labels),
        )

    def sweep(self, temperature: float = 1.0) -> Traced:
        """Resample every cut, and then the hyperparameters that are not fixed.

        A `temperature` above 1 flattens the posterior, by raising it to the power 1 / temperature.
        """
        _checked("temperature", temperature)
        self._sweeps += 1
        seed = self._seed, self._sweeps
        self._hyperparameters, traced = step(
            self._kernel, self._hyperparameters, self._fixed, seed, temperature
        )
        return traced

    def keep_sample(self) -> None:
        """Add the present cuts to the samples over which `idioms` averages."""
        self._samples.append(self._kernel.state())

    def idioms(self, *, min_size: int = 2, min_trees: float = 0) -> list[Idiom]:
        """The fragments with so many rules, and in so many trees, those that save most first.

        They come from the samples that were kept or, if there are none, from the present cuts.
        """
        ranked = rank_idioms(self._trees, self._samples or [self._kernel.state()])
        return [idiom for idiom in ranked if idiom.size >= min_size and idiom.trees >= min_trees]

    def derivations(self) -> Iterator[list[Tree]]:
        """For each tree, its present fragments, in the order of a leftmost derivation."""
        cuts, _ = self._kernel.state()
        roots = np.flatnonzero(cuts)
        for own in np.split(roots, np.flatnonzero(self._trees.parent[roots] < 0)[1:]):
            yield [self._trees.fragment(root, cuts) for root in own.tolist()]

    def hyperparameters(self) -> dict[str, tuple[float, float]]:
        """Each label's present concentration and stop probability."""
        pairs = zip(*self._hyperparameters.round(9).tolist(), strict=True)
        return dict(zip(self._trees.labels, pairs, strict=True))

    def _by_symbol(
        self, name: str, default: float | None, by_label: Mapping[str, float | None] | None
    ) -> Doubles:
        labels, by_label = self._trees.labels, by_label or {}
        if unknown := [label for label in by_label if label not in labels]:
            raise SettingError(f"{name}_by_label has {unknown[0]!r}, which labels no node")
        values = [by_label.get(label, default) for label in labels]
        return np.array([RESAMPLED if one is None else _checked(name, one) for one in values])


def _checked(name: str, value: float) -> float:
    least, most = _RANGES[name]
    if not (isinstance(value, Real) and least <= float(value) <= most):
        raise SettingError(f"{name} can't be {value!r}; give a number from {least:g} to {most:g}")
    return float(value)


def _read(given: Any, encoding: str) -> Iterator[Tree]:
    for item in [given] if isinstance(given, Tree) else as_paths(given):
        if isinstance(item, str | os.PathLike):
            lines = read_lines(item, encoding)
            yield from (
                tree for _, tree in numbered_trees(lines, source_name(item), any_depth=True)
            )
        else:
            yield item
