"""The cost of training `best` on a large treebank, by stage, for docs/performance.md.

The treebank is the shipped model's parses of French novels, with no sentence twice. It needs Linux.
"""

import argparse
import multiprocessing
import resource
import time
from collections.abc import Iterator, Sequence
from contextlib import chdir, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from corpora import print_table
from speed import TSG, run, write_inputs

import tsg
from tsg.pipeline.train.stages import Progress

SECONDS_BETWEEN_READINGS = 1.0
"""Each reading of the memory costs time too."""


class Start(NamedTuple):
    """The clocks at the start of a stage. A worker's time counts once its stage has ended."""

    stage: str
    wall: float
    main: float
    workers: float

    @classmethod
    def now(cls, stage: str) -> "Start":
        usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return cls(stage, time.monotonic(), *[each.ru_utime + each.ru_stime for each in usages])

    def since(self, start: "Start") -> tuple[float, float, float]:
        return self.wall - start.wall, self.main - start.main, self.workers - start.workers


def train(treebank: Path, jobs: int, report: Connection) -> None:
    """Report the start of each stage, and the end as the start of one with no name."""
    stages = []

    def note(progress: Progress) -> None:
        if progress.stage not in stages:
            stages.append(progress.stage)
            report.send(Start.now(progress.stage))

    report.send(Start.now("reading"))
    tsg.train(treebank, "model.tsg", jobs=jobs, progress=note)
    report.send(Start.now(""))


def megabytes(process: str) -> float:
    """The memory of a process and all below it. A page that they share counts once, as in PSS."""
    with suppress(OSError):  # it may end at any moment
        below = Path(f"/proc/{process}/task/{process}/children").read_text().split()
        fields = Path(f"/proc/{process}/smaps_rollup").read_text().split()
        return int(fields[fields.index("Pss:") + 1]) / 1024 + sum(map(megabytes, below))
    return 0.0


def rows(treebank: Path, jobs: int) -> Iterator[Sequence[object]]:
    reports, report = multiprocessing.Pipe(duplex=False)
    spawning = multiprocessing.get_context("spawn")
    trainer = spawning.Process(target=train, args=(treebank, jobs, report))
    trainer.start()
    report.close()
    starts, peaks = [reports.recv()], []
    while starts[-1].stage:
        readings = [megabytes(str(trainer.pid))]
        while not reports.poll(SECONDS_BETWEEN_READINGS):
            readings.append(megabytes(str(trainer.pid)))
        starts.append(reports.recv())
        peaks.append(round(max(readings)))
        yield starts[-2].stage, *starts[-1].since(starts[-2]), peaks[-1]
    trainer.join()
    yield "all", *starts[-1].since(starts[0]), max(peaks)


def write_treebank(path: Path, trees: int) -> None:
    run(*TSG, "parse", write_inputs(trees)["tokens"], "--input=tokens", "-o", path, cores=2)


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--trees", type=int, default=100_000)
    options.add_argument("--jobs", type=int, default=2)
    options.add_argument("--folder", help="where to keep the treebank, and to find it again")
    chosen = options.parse_args()
    with TemporaryDirectory() as scratch, chdir(chosen.folder or scratch):
        treebank = Path(f"{chosen.trees}.mrg")
        if not treebank.exists():
            write_treebank(treebank, chosen.trees)
        header = "Stage", "Wall seconds", "CPU seconds, main", "CPU seconds, workers", "Peak MB"
        print_table(header, rows(treebank, chosen.jobs))
