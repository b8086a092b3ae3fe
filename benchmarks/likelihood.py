"""The tables of docs/likelihood.md and docs/report.md.

Usage: python benchmarks/likelihood.py [perplexity | convergence]...
With no argument it prints both, which take one and seven minutes on one core.
"""

import logging
import sys
import time
from collections.abc import Iterator

from corpora import corpus, print_table

import tsg

TRAIN, DEV = (tsg.read_treebank(corpus("sequoia-mwe") / f"{part}.mrg") for part in ("train", "dev"))
GRAMMARS: dict[str, dict[str, object]] = {
    "`paper`": {"preset": "paper"},
    "`paper` without `word_penalty`": {"preset": "paper", "word_penalty": False},
    "`best`": {"preset": "best", "span_weight": 0, "evidence": []},
}
SAMPLERS: dict[str, dict[str, object]] = {
    "sweeps alone": {},
    "`temperature=1.5`": {"temperature": 1.5},
    "`redraw=true`": {"redraw": True},
    "both": {"temperature": 1.5, "redraw": True},
}
# For each sampler in turn, numbers of sweeps that take about the same time.
RUNS = (("`paper`", (100, 90, 28, 40)), ("`paper`", (1000, 900, 280, 400)))
RUNS += (("`best`", (1000, 0, 0, 400)),)


def perplexity() -> None:
    def rows() -> Iterator[list[object]]:
        for sweeps in (0, 1, 5, 20, 100, 400):
            models = (
                tsg.train(TRAIN, **settings, sweeps=sweeps, chains=1, samples=1)
                for settings in GRAMMARS.values()
            )
            scores = [tsg.score(DEV, model) for model in models]
            yield [sweeps or "0, the PCFG", *[score.perplexity for score in scores]]
        yield ["Trees scored", *[score.scored for score in scores]]
        yield ["Terminals", *[f"{score.vocabulary:,}" for score in scores]]

    print_table(["Sweeps", *GRAMMARS], rows())


def convergence() -> None:
    def row(grammar: str, sampler: str, sweeps: int) -> list[object]:
        settings, start = GRAMMARS[grammar] | SAMPLERS[sampler], time.process_time()
        model = tsg.train(TRAIN, **settings, sweeps=sweeps, chains=4, samples=5)
        seconds, diagnoses = time.process_time() - start, tsg.diagnose(model)
        r_hats = [diagnosis.r_hat for diagnosis in diagnoses]
        figures = f"{diagnoses[0].mean:,.0f}", f"{r_hats[0]:.2f}", f"{max(r_hats):.2f}"
        return [
            grammar,
            sampler,
            sweeps,
            round(seconds),
            *figures,
            tsg.score(DEV, model).perplexity,
        ]

    header = "Sweeps", "Seconds", "Log-likelihood", "Its R-hat", "Worst R-hat", "Perplexity"
    rows = (
        row(grammar, sampler, sweeps)
        for grammar, lengths in RUNS
        for sampler, sweeps in zip(SAMPLERS, lengths, strict=True)
        if sweeps
    )
    print_table(["Preset", "Sampler", *header], rows)


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    tables = {"perplexity": perplexity, "convergence": convergence}
    for name in sys.argv[1:] or tables:
        tables[name]()
