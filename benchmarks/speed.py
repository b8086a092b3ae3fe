"""The tables of docs/performance.md. Times are of whole processes; run it on an idle machine."""

import argparse
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import chdir
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from corpora import corpus, print_table

import tsg
from tsg.formats.conllu import read_blocks
from tsg.formats.files import read_lines
from tsg.induce.chain import Chain, Schedule
from tsg.pipeline.model import shipped_model
from tsg.pipeline.model.settings import PRESETS
from tsg.pipeline.train.encoding import encode
from tsg.pipeline.train.preparing import Prepared
from tsg.pipeline.train.reading import training_data

TSG = (sys.executable, "-m", "tsg")
TRAIN = corpus("sequoia-mwe") / "train.mrg"
GSD = corpus("ud-french") / "fr_gsd-ud-dev.conllu"
CRAFT = corpus("craft")
SENTENCES = 1_500


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def run(*command: object, cores: int = 1, stdin: Path | str = os.devnull, times: int = 1) -> Cost:
    """The median cost of a command that is confined to some cores."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    costs = []
    for _ in range(times):
        with Path(stdin).open("rb") as source, Path("output").open("wb") as sink:
            # A child's peak memory starts from its parent's, so a small one stands between.
            timed = ["taskset", "-c", ",".join(map(str, allowed)), "time", "-f", "%M", "-o", "peak"]
            start = time.perf_counter()
            done = subprocess.run(
                [*timed, *map(str, command)], stdin=source, stdout=sink, stderr=subprocess.PIPE
            )
        if done.returncode:
            sys.exit(done.stderr.decode())
        costs.append(Cost(time.perf_counter() - start, int(Path("peak").read_text()) / 1024))
    return Cost(*map(median, zip(*costs, strict=True)))


def write_inputs(count: int) -> dict[str, Path]:
    """So many sentences of UD GSD dev, which nothing was tuned on, as each kind of input."""
    blocks = list(read_blocks(read_lines(GSD), str(GSD)))
    tokeniser = tsg.load().tokeniser
    texts = [block.comment("text") or "" for block in blocks]
    records = {
        "text": [f"{text} " + "\n\n" * (index % 5 == 4) for index, text in enumerate(texts)],
        "lines": [f"{text}\n" for text in texts],
        "tokens": [" ".join(tokeniser.tokens(text)) + "\n" for text in texts],
        "conllu": [str(block.undeclared()) for block in blocks],
    }
    paths = {kind: Path(f"{count}.{kind}") for kind in records}
    for kind, path in paths.items():
        path.write_text("".join(islice(cycle(records[kind]), count)), encoding="utf-8")
    return paths


def sampler_speed() -> tuple[float, float]:
    """Sweeps and sites a second under `paper`, with the hyperparameters' updates."""
    data = training_data(tsg.read_treebank(TRAIN), [], [], PRESETS["paper"], "utf-8")
    trees = data.settings.transform(data.language).apply([each.tree for each in data.sentences])
    encoded = encode(data, Prepared(dictionary=None, sources=[], trees=trees)).corpus
    schedule, start = Schedule(400), time.perf_counter()
    Chain.start(encoded, schedule, (0,)).advance(encoded, schedule, schedule.sweeps)
    sweeps = schedule.sweeps / (time.perf_counter() - start)
    return sweeps, sweeps * len(encoded.sites)


def targets(berkeley: str | None, sampler: str | None, large: int) -> Iterator[Sequence[object]]:
    tokens = write_inputs(SENTENCES)["tokens"]
    training = parsing = None
    if berkeley:
        trainer = "edu.berkeley.nlp.PCFGLA.GrammarTrainer"
        options = ("-path", TRAIN, "-treebank", "SINGLEFILE", "-SMcycles", 4, "-out", "peer.gr")
        training = run("java", "-Xmx4g", "-cp", berkeley, trainer, *options)
        options = ("-gr", "peer.gr", "-maxLength", 300)
        parsing = run("java", "-Xmx4g", "-jar", berkeley, *options, stdin=tokens)

    def beside(work: str, ours: Cost, other: Cost | None, name: str) -> Sequence[object]:
        if other is None:
            return work, ours, "", ""
        return work, ours, f"{name}: {other}", f"{other.seconds / ours.seconds:.2f}"

    parse = (*TSG, "parse", "--input", "tokens", "--format", "tree")
    yield beside(
        f"parse {SENTENCES:,} sentences", run(*parse, tokens, times=5), parsing, "Berkeley"
    )
    paper = run(*TSG, "train", TRAIN, "-o", "model", "--preset", "paper", times=3)
    yield beside("train `paper`", paper, training, "Berkeley")
    sweeps, sites = sampler_speed()
    ours = f"{sweeps:.0f} sweeps, or {sites / 1e6:.1f} million sites, a second"
    peer = 400 / run(*shlex.split(sampler)).seconds if sampler else None
    yield "the sampler alone", ours, *((f"{peer:.1f} sweeps", sweeps / peer) if peer else ("", ""))
    train = (*TSG, "train", TRAIN, "-o", "model")
    best = run(*train, times=3)
    yield beside("train `best`", best, training, "Berkeley")
    yield "one sentence, cold", run(*TSG, "parse", write_inputs(1)["text"], times=9), "", ""
    yield beside("train `best`, two jobs", run(*train, cores=2, times=3), best, "one job")
    many = write_inputs(large)["tokens"]
    one, two = (run(*parse, many, cores=cores) for cores in (1, 2))
    yield beside(f"parse {large:,} sentences, two jobs", two, one, "one job")
    craft = tsg.read_treebank(CRAFT)
    costs = []
    for step in (1, 10):
        Path("craft.mrg").write_text("".join(f"{t}\n" for t in craft[::step]), encoding="utf-8")
        costs.append(run(*TSG, "train", "craft.mrg", "-o", "model", "--preset", "paper"))
    ratio = f"{costs[0].seconds / costs[1].seconds:.1f} times the time"
    yield "train `paper` on CRAFT", costs[0], f"a tenth of it: {costs[1]}", ratio


def breadth(count: int) -> dict[str, Cost]:
    """Each interface on so many sentences, on one core."""
    inputs, costs = write_inputs(count), {}
    pairs = (
        ("tokens", "tree"),
        ("text", "text"),
        ("lines", "jsonl"),
        ("conllu", "cupt"),
        ("text", "html"),
    )
    for kind, form in pairs:
        options = ("--input", kind, "--format", form, "-o", f"parsed.{form}")
        costs[f"`parse`, {kind} to {form}"] = run(*TSG, "parse", inputs[kind], *options)
    start = f"import tsg; p = tsg.load(); lines = open('{inputs['lines']}', encoding='utf-8')\n"
    for name, code in {
        "Python, `parse_files`": "for s in p.parse_files(lines.name, input='lines'): pass",
        "Python, `parse` a sentence": "for line in lines: p.parse(line)",
    }.items():
        costs[name] = run(sys.executable, "-c", start + code)
    for name, arguments in {
        "`lexicon`": ("lexicon", inputs["text"]),
        "`export --terminals`": ("export", "--terminals", inputs["tokens"]),
    }.items():
        costs[name] = run(*TSG, *arguments)
    return costs


def model_commands() -> Iterator[Sequence[object]]:
    for arguments in (
        ("fragments",),
        ("explain", "Le conseil a eu lieu."),
        ("explore", "-o", "page.html"),
        ("report", shipped_model("french")),
        ("export", "--format", "nltk"),
    ):
        yield f"`{arguments[0]}`", run(*TSG, *arguments, times=3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=["targets"], help="targets, breadth")
    parser.add_argument("--berkeley", type=os.path.abspath, help="the Berkeley parser's jar")
    parser.add_argument("--sampler", help="a command that runs 400 sweeps of another sampler")
    parser.add_argument("--large", type=int, default=100_000, help="sentences in a large input")
    options = parser.parse_args()
    with TemporaryDirectory() as folder, chdir(folder):
        if "targets" in options.tables:
            rows = targets(options.berkeley, options.sampler, options.large)
            print_table(["Work", "tsg", "Beside", "Times as fast"], rows)
        if "breadth" in options.tables:
            small, large = breadth(1), breadth(options.large)
            rows = ((name, small[name], large[name]) for name in small)
            print_table(["Interface", "One sentence", f"{options.large:,} sentences"], rows)
            print_table(["Command", "On the shipped model"], model_commands())


if __name__ == "__main__":
    main()
