"""The table of where the time of parsing goes, in docs/performance.md.

Usage: python benchmarks/stages.py [WORDS]
It parses novels to `jsonl`, and notes every few milliseconds of CPU time which stage is running.
"""

import gc
import signal
import sys
import time
from collections import Counter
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
    "_TagScorer.tag": "Tagging",
    "BlendedSpans.score": "The linear span model",
    "Network.edges": "The span network",
    "Network.blend_into": "The span network",
    "Decoder.charts": "The coarse pass",
    "Decoder._refine": "The forest",
    "ChartParser._read": "Brackets, lemmas and heads",
    "ExpressionChooser.choose": "Expressions",
    "Parser.parse_batch": "Building results",
    "as_jsonl": "Writing",
}
"""A moment belongs to the innermost of these functions that is running."""


def stage_of(frame: FrameType | None) -> str:
    while frame and frame.f_code.co_qualname not in STAGES:
        frame = frame.f_back
    return STAGES[frame.f_code.co_qualname] if frame else "Freeing memory, and the rest"


def main() -> None:
    parser, samples = tsg.load(), Counter(dict.fromkeys(STAGES.values(), 0))
    gc.disable()  # as good as what the command does
    with TemporaryDirectory() as folder, chdir(folder):
        novels, words = write_novels(int(sys.argv[1]) if sys.argv[1:] else 300_000)
        signal.signal(signal.SIGPROF, lambda _, frame: samples.update([stage_of(frame)]))
        signal.setitimer(signal.ITIMER_PROF, 0.004, 0.004)
        start = time.process_time()
        for batch in in_batches(parser.read_files(novels), lambda s: len(s.tokens), BATCH_TOKENS):
            list(map(as_jsonl, parser.parse_batch(batch)))
        signal.setitimer(signal.ITIMER_PROF, 0)
    microseconds = (time.process_time() - start) / words * 1e6
    shares = {stage: count / samples.total() for stage, count in samples.items()} | {"All": 1}
    rows = [(name, f"{part:.0%}", f"{part * microseconds:.1f}") for name, part in shares.items()]
    print_table(["Stage", "Share", "µs a word"], rows)


if __name__ == "__main__":
    main()
