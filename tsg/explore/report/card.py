"""A model's card, and whether its chains converged."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from textwrap import fill

import numpy as np

from tsg.explore.report.convergence import (
    MAX_R_HAT,
    MIN_EFFECTIVE_SIZE,
    Diagnosis,
    diagnose,
    figure,
    plot_as_text,
    varying_traces,
)
from tsg.mwe.sources.training import KnownExpressions
from tsg.pipeline.model import Model, ModelLike, as_model
from tsg.pipeline.model.settings import PRESETS, Settings
from tsg.trees.drawing import printable

_WIDTH = 88


def report(model: ModelLike = None) -> str:
    """The card, the diagnostics and the plots, for a person to read."""
    model = as_model(model)
    sections = [
        _table("Data", _data(model)),
        _table("Settings", _settings(model.settings)),
        _table("Sizes", _sizes(model)),
        _convergence(model),
        *[f"{name}\n{plot_as_text(trace)}" for name, trace in varying_traces(model).items()],
    ]
    return "\n\n".join(sections) + "\n"


def _table(title: str, rows: Iterator[tuple[str, object]]) -> str:
    lines = [
        fill(
            f"{value:,}" if type(value) is int else printable(str(value)),
            _WIDTH,
            initial_indent=f"  {name:20}",
            subsequent_indent=" " * 22,
        )
        for name, value in rows
    ]
    return "\n".join([title, *lines])


def _data(model: Model) -> Iterator[tuple[str, object]]:
    data = model.provenance
    yield "files", ", ".join(data.sources) or "none: the trees were given in Python"
    yield from (("trees", data.trees), ("tokens", data.tokens), ("MWEs", data.mwes))
    yield "SHA-256", data.sha256


def _settings(settings: Settings) -> Iterator[tuple[str, object]]:
    """As `--set` takes them."""
    for name, value in asdict(settings).items():
        yield name, (", ".join(value) if isinstance(value, tuple) else str(value)) or "none"


def _sizes(model: Model) -> Iterator[tuple[str, object]]:
    grammar = model.grammar
    yield "symbols", len(grammar.pcfg.symbols)
    yield "rules", len(grammar.pcfg.rules)
    yield "larger fragments", int(np.count_nonzero(grammar.weight[len(grammar.pcfg.rules) :]))
    yield "treebank words", len(model.words)
    if model.dictionary:
        yield "dictionary words", len(model.dictionary.words)
    for name, scorer in (("tagger", model.word_model), ("span", model.span_scorer)):
        if scorer and scorer.size():
            yield f"{name} weights", scorer.size()
    if model.finder:
        if known := model.finder.source(KnownExpressions):
            yield "known expressions", len(known.entries)
        yield "evidence weights", len(model.finder.weights.values)


def _convergence(model: Model) -> str:
    lines, diagnoses = ["Convergence"], diagnose(model)
    if diagnoses:
        lines.append(f"  {'':20}{'mean':>12}{'R-hat':>8}{'effective size':>16}")
        lines += [
            f"  {name:20}{figure(mean):>12}{r_hat:8.2f}{size:16,.0f}"
            for name, mean, r_hat, size in diagnoses
        ]
        lines.append("")
    verdict = verdict_of(model.settings, diagnoses)
    return "\n".join([*lines, fill(verdict, _WIDTH, initial_indent="  ", subsequent_indent="  ")])


def verdict_of(settings: Settings, diagnoses: Sequence[Diagnosis]) -> str:
    """Whether the chains converged and what follows from it, in plain words."""
    if not settings.sweeps:
        return "This grammar is a PCFG. It was counted and not sampled, so it has no traces."
    if not diagnoses:
        return "The chains are too short to judge."
    limits = f"R-hat at most {MAX_R_HAT} and an effective size of {MIN_EFFECTIVE_SIZE} or more"
    is_like_best = settings.preset in ("best", "neural")
    if all(diagnosis.converged for diagnosis in diagnoses):
        verdict = f"Nothing speaks against convergence: every trace has {limits}."
    elif is_like_best and settings.chains > 1 and settings.sweeps <= PRESETS["best"].sweeps:
        verdict = (
            f"The chains have not converged, which would take {limits}. They are short on "
            f"purpose: {settings.preset} averages {settings.chains} of them, each with its own "
            "fragments, to parse well and not to describe the posterior. Read a fragment's count "
            "as a vote among the chains. A chain whose curve lies far from the others would be a "
            "sign of trouble."
        )
    else:
        verdict = (
            f"The sampler has not converged, which would take {limits}. The grammar parses all "
            "the same, but another seed would give other fragments and counts. Train with more "
            "--sweeps and --chains before you draw conclusions from them."
        )
        if not settings.redraw:
            verdict += (
                " On a large treebank, --set redraw=true --set temperature=1.5 finds likely "
                "fragments sooner."
            )
    if settings.chains == 1:
        verdict += (
            " With one chain, R-hat compares its own parts: it can show drift, but not that "
            "another chain would settle elsewhere."
        )
    return verdict
