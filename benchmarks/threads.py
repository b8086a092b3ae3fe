"""How much faster two threads parse than one, for docs/performance.md.

Usage: python benchmarks/threads.py
Each thread has a parser of its own on one model, and both have met the words before.
"""

import gc
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from speed import novel_sentences

import tsg
from tsg.trees.sentence import Sentence

SENTENCES = 20_000


def parse(parser: tsg.Parser, sentences: list[Sentence]) -> None:
    for _ in parser.parse_sentences(sentences):
        pass


def seconds(parsers: list[tsg.Parser], sentences: list[Sentence]) -> float:
    shares = [sentences[place :: len(parsers)] for place in range(len(parsers))]
    start = time.perf_counter()
    with ThreadPoolExecutor(len(parsers)) as threads:
        list(threads.map(parse, parsers, shares))
    return time.perf_counter() - start


def main() -> None:
    model, sentences = tsg.Model.read(), list(islice(novel_sentences(), SENTENCES))
    parsers = [tsg.load(model), tsg.load(model)]
    gc.disable()
    for parser in parsers:
        parse(parser, sentences)
    one, two = seconds(parsers[:1], sentences), seconds(parsers, sentences)
    print(f"One thread: {one:.1f} s. Two: {two:.1f} s, which is {one / two:.2f} times as fast.")


if __name__ == "__main__":
    main()
