"""The table of where the time of parsing goes, in docs/performance.md.

Usage: python benchmarks/stages.py [WORDS]
It parses novels to `jsonl`, and notes twice a millisecond which stage is running.
"""

import gc
import signal
import sys
import time
from collections import defaultdict
from contextlib import chdir
from tempfile import TemporaryDirectory
from types import FrameType

from corpora import print_table
from speed import write_novels

import tsg
from tsg.formats.records import as_jsonl
from tsg.parallel.batches import in_batches
from tsg.pipeline.parse.batches import BATCH_TOKENS

STAGES = {
    "Parser.read_files": "Reading and tokenising",
    "Analyser.words": "Looking up words",
    "Vocabulary.batch": "Looking up words",
    "_TagScorer.tag": "Tagging",
    "BlendedSpans.score": "The linear span model",
    "Network.edges": "The span network",
    "Network.blend_into": "The span network",
    "Decoder.charts": "The chart",
    "ChartParser._attempt": "Brackets, lemmas and heads",
    "ExpressionChooser.choose": "Expressions",
    "Parser.parse_batch": "Building results",
    "as_jsonl": "Writing",
}
"""A moment belongs to the innermost of these functions that is running."""


def stage_of(frame: FrameType | None) -> str:
    while frame and frame.f_code.co_qualname not in STAGES:
        frame = frame.f_back
    return STAGES[frame.f_code.co_qualname] if frame else "Freeing memory, and the rest"


class Clock:
    """It gives the time since its last tick to the stage that is running.

    Python hears a signal only once a kernel returns, so the ticks are not evenly spaced.
    """

    def __init__(self) -> None:
        self.seconds = defaultdict(float, dict.fromkeys(STAGES.values(), 0.0))
        self._last = time.thread_time()

    def tick(self, _: int, frame: FrameType | None) -> None:
        now = time.thread_time()
        self.seconds[stage_of(frame)] += now - self._last
        self._last = now


def main() -> None:
    parser = tsg.load()
    gc.disable()  # as good as what the command does
    with TemporaryDirectory() as folder, chdir(folder):
        novels, words = write_novels(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
        clock = Clock()
        signal.signal(signal.SIGALRM, clock.tick)
        signal.setitimer(signal.ITIMER_REAL, 0.0005, 0.0005)
        for batch in in_batches(parser.read_files(novels), lambda s: len(s.tokens), BATCH_TOKENS):
            list(map(as_jsonl, parser.parse_batch(batch)))
        signal.setitimer(signal.ITIMER_REAL, 0)
    total = sum(clock.seconds.values())
    rows = [
        (stage, f"{seconds / total:.0%}", f"{seconds / words * 1e6:.1f}")
        for stage, seconds in (clock.seconds | {"All": total}).items()
    ]
    print_table(["Stage", "Share", "µs a word"], rows)


if __name__ == "__main__":
    main()
