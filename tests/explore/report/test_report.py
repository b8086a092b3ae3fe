from dataclasses import replace

import numpy as np
import pytest

import tsg
from tsg.explore.report.card import report, verdict_of
from tsg.explore.report.convergence import Diagnosis, diagnose, plot_as_text
from tsg.pipeline.model.settings import PRESETS


@pytest.fixture(scope="module")
def traced(demo_model):
    """A model whose traces are white noise plus the given offsets, by chain and sweep."""
    model = tsg.Model.read(demo_model("paper"))

    def with_traces(offsets):
        chains, sweeps = offsets.shape
        noise = np.random.default_rng(0).normal(size=(chains, sweeps, 4))
        settings = replace(model.settings, chains=chains, sweeps=sweeps)
        return replace(model, settings=settings, traces=tuple(noise + offsets[:, :, None]))

    return with_traces


@pytest.mark.parametrize(
    ("offsets", "converged"),
    [
        (np.zeros((4, 2000)), True),
        (np.zeros((1, 4000)), True),
        (np.tile(np.repeat([50.0, 0.0], 1000), (4, 1)), True),  # The warm-up is left out.
        (np.arange(4.0)[:, None] * np.ones(2000), False),
        (np.linspace(0, 8, 4000)[None], False),
        (np.zeros((2, 40)), False),
    ],
)
def test_convergence(traced, offsets, converged):
    model = traced(offsets)
    assert [diagnosis.converged for diagnosis in diagnose(model)] == [converged] * 4
    assert ("has not converged" in report(model)) != converged


def test_independent_draws_all_count(traced):
    assert diagnose(traced(np.zeros((4, 2000))))[0].effective_size == pytest.approx(4000, rel=0.15)


@pytest.mark.parametrize("shape", [(1, 1), (1, 15), (3, 7)])
def test_chains_too_short_to_judge(traced, shape):
    assert "too short to judge" in report(traced(np.zeros(shape)))


def test_a_plot_reaches_both_corners():
    rows = plot_as_text(np.array([[1.0, 2.0]]), width=10, height=3).split("\n")
    blank = "\N{BRAILLE PATTERN BLANK}"
    assert (rows[0].split()[0], rows[2].split()[0]) == ("2", "1")
    assert blank not in (rows[0][-1], rows[2][-10])
    assert rows[0][-10] == rows[2][-1] == blank


@pytest.mark.parametrize(
    ("preset", "said", "unsaid"),
    [
        ("best", "short on purpose", "stop probability"),
        ("paper", "With one chain", "on purpose"),
        ("splits", "no traces", "R-hat"),
    ],
)
def test_command(run_here, demo_model, preset, said, unsaid):
    text = " ".join(run_here("report", demo_model(preset)).stdout.split())
    assert "files demo.mrg trees 40" in text
    assert f"preset {preset} seed 0" in text
    assert "encoder none decode" in text
    assert said in text
    assert unsaid not in text


def test_the_chains_of_neural_are_short_on_purpose_too():
    unconverged = Diagnosis("fragments", mean=100, r_hat=2, effective_size=10)
    assert "on purpose: neural averages" in verdict_of(PRESETS["neural"], [unconverged])


def test_image(run_here, demo_model, tmp_path):
    pytest.importorskip("matplotlib")
    run_here("report", demo_model(), "--plot", tmp_path / "traces.png")
    assert (tmp_path / "traces.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("preset", "name", "message"), [("best", "a.tsg", ".png"), ("splits", "a.png", "no traces")]
)
def test_impossible_images(run_here, demo_model, tmp_path, preset, name, message):
    assert (
        message
        in run_here("report", demo_model(preset), "--plot", tmp_path / name, status=2).stderr
    )
    assert not list(tmp_path.iterdir())
