"""What a model's traces say about its chains."""

from __future__ import annotations

from collections.abc import Callable
from io import BytesIO
from typing import NamedTuple

import numpy as np
from plotille import Canvas

from tsg.arrays import Doubles
from tsg.errors import SettingError
from tsg.extras import import_extra
from tsg.formats.files import PathLike, format_suffix
from tsg.induce.chain import TRACED
from tsg.pipeline.model import Model, ModelLike, as_model

MAX_R_HAT = 1.01
MIN_EFFECTIVE_SIZE = 400
"""The limits of Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021)."""
_MIN_DRAWS = 4
_IMAGE_FORMATS: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}
"""For each format, the metadata to leave out so that a model always gives the same bytes."""


class Diagnosis(NamedTuple):
    name: str
    mean: float
    r_hat: float
    effective_size: float

    @property
    def converged(self) -> bool:
        return self.r_hat <= MAX_R_HAT and self.effective_size >= MIN_EFFECTIVE_SIZE


def varying_traces(model: Model) -> dict[str, Doubles]:
    """A row for each chain and a column for each sweep, for all that training did not fix."""
    if not model.traces or not model.traces[0].size:
        return {}
    settings = model.settings
    varies = True, True, settings.concentration == "resample", settings.stop == "resample"
    columns = np.moveaxis(np.array(model.traces), 2, 0)
    return {name: trace for name, trace, kept in zip(TRACED, columns, varies, strict=True) if kept}


def diagnose(model: ModelLike = None) -> list[Diagnosis]:
    """Rank-normalised split R-hat and bulk effective size, over the second half of each chain.

    A lone chain's two last quarters stand for two chains. Chains too short to judge give nothing.
    """
    # This import is slow, and `tsg --help` would pay for it.
    from arviz_stats.base import array_stats  # type: ignore[attr-defined]

    measures: tuple[Callable[[Doubles], float], ...] = array_stats.rhat, array_stats.ess
    found = []
    for name, trace in varying_traces(as_model(model)).items():
        segments = 2 if len(trace) == 1 else 1
        draws = trace.shape[1] // 2 // segments
        if draws >= _MIN_DRAWS:
            kept = trace[:, -draws * segments :].reshape(-1, draws)
            # A trace that never moves has no R-hat, and so does not count as converged.
            with np.errstate(invalid="ignore", divide="ignore"):
                r_hat, size = [float(measure(kept)) for measure in measures]
            found.append(Diagnosis(name, float(kept.mean()), r_hat, size))
    return found


def figure(value: float) -> str:
    """A traced value, to the precision that matters."""
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"


def plot_as_text(trace: Doubles, *, width: int = 60, height: int = 8) -> str:
    """A line for each chain, in Braille dots."""
    sweeps, low, high = trace.shape[1], float(trace.min()), float(trace.max())
    # The canvas leaves out its own upper limits.
    canvas = Canvas(width, height, 0, 0, 1.005, 1.02)
    places = np.linspace(0, 1, sweeps).tolist()
    for chain in ((trace - low) / (high - low or 1)).tolist():
        for index in range(sweeps):
            before = max(index - 1, 0)
            canvas.line(places[before], chain[before], places[index], chain[index])
    labels = [figure(high), *[""] * (height - 2), figure(low)]
    rows = canvas.plot(linesep="\n").split("\n")
    lines = [f"{label:>12} │{row}" for label, row in zip(labels, rows, strict=True)]
    return "\n".join([*lines, f"{'':12} └{'─' * width}", f"{'sweep':>12}  1{sweeps:>{width - 1},}"])


def plot_as_image(model: Model, path: PathLike) -> bytes:
    """The traces as an image, in the format that the name of its file asks for."""
    image_format, traces = format_suffix(path)[1:], varying_traces(model)
    if image_format not in _IMAGE_FORMATS:
        raise SettingError(f"{path}: end the plot's name in .{', .'.join(_IMAGE_FORMATS)}")
    if not traces:
        raise SettingError("this model was not sampled, so it has no traces to plot")
    import_extra("matplotlib", "plot")
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    image = Figure(figsize=(8, 2.2 * len(traces)), layout="constrained")
    panels = image.subplots(len(traces), sharex=True)
    for panel, (name, trace) in zip(panels, traces.items(), strict=True):
        sweeps = trace.shape[1]
        panel.plot(np.arange(1, sweeps + 1), trace.T, linewidth=0.8)
        panel.axvspan(1, max(sweeps / 2, 1), color="0.93", zorder=0)
        panel.set_ylabel(name)
    panels[-1].set_xlabel("sweep (R-hat leaves out the shaded half)")
    panels[-1].locator_params(axis="x", integer=True)
    stream = BytesIO()
    with rc_context({"svg.hashsalt": "tsg"}):  # Without a salt, the ids in SVG are random.
        image.savefig(stream, format=image_format, dpi=150, metadata=_IMAGE_FORMATS[image_format])
    return stream.getvalue()
