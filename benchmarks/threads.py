"""How much faster two threads parse than one, for docs/performance.md.

Usage: python benchmarks/threads.py
The threads share one parser, which has met the words before. Each parses to `jsonl`.
"""

import gc
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from statistics import median

from speed import novel_sentences

import tsg
from tsg.formats.records import as_jsonl
from tsg.trees.sentence import Sentence

SENTENCES = 20_000
RUNS = 3


def parse(parser: tsg.Parser, sentences: list[Sentence]) -> None:
    for sentence in parser.parse_sentences(sentences):
        as_jsonl(sentence)


def seconds(parser: tsg.Parser, sentences: list[Sentence], count: int) -> float:
    shares = [sentences[place::count] for place in range(count)]
    start = time.perf_counter()
    with ThreadPoolExecutor(count) as threads:
        list(threads.map(partial(parse, parser), shares))
    return time.perf_counter() - start


def main() -> None:
    parser, sentences = tsg.load(), list(islice(novel_sentences(), SENTENCES))
    gc.disable()
    parse(parser, sentences)
    runs = [[seconds(parser, sentences, count) for count in (1, 2)] for _ in range(RUNS)]
    one, two = map(median, zip(*runs, strict=True))
    print(f"One thread: {one:.1f} s. Two: {two:.1f} s, which is {one / two:.2f} times as fast.")


if __name__ == "__main__":
    main()
