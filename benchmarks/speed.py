"""The tables of docs/performance.md. Times are of whole processes; run it on an idle machine."""

import argparse
import compileall
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from corpora import corpus, print_table

import tsg
from tsg.formats.files import read_lines
from tsg.induce.chain import Chain, Schedule
from tsg.mwe.lexicon.word_lists import shipped_list
from tsg.pipeline.model import shipped_model
from tsg.pipeline.model.settings import PRESETS
from tsg.pipeline.train.encoding import encode
from tsg.pipeline.train.preparing import Prepared
from tsg.pipeline.train.reading import training_data
from tsg.trees.sentence import Sentence

TSG = (sys.executable, "-m", "tsg")
TRAIN = corpus("sequoia-mwe") / "train.mrg"
NOVELS = corpus("french-text") / "novels.txt.gz"
CRAFT = corpus("craft")
SENTENCES = 1_500
LEXICON_ENTRIES = 70_000
ROUNDS = 3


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
    return middle(costs)


def middle(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def by_turns(*measures: Callable[[], Cost]) -> list[Cost]:
    """The median of each. A virtual machine's speed drifts, so rivals take turns."""
    rounds = [[measure() for measure in measures] for _ in range(ROUNDS)]
    print("Seconds, by round:", [[round(cost.seconds, 2) for cost in each] for each in rounds])
    return list(map(middle, zip(*rounds, strict=True)))


def novel_sentences() -> Iterator[Sentence]:
    """The sentences of the novels, each only once: a repeated one would flatter the caches."""
    seen = set()
    for sentence in tsg.load().read_files(NOVELS):
        if sentence.tokens and sentence.tokens not in seen:
            seen.add(sentence.tokens)
            yield sentence


def write_inputs(count: int) -> dict[str, Path]:
    """So many different sentences, as each kind of input."""
    sentences = list(islice(novel_sentences(), count))
    texts = [" ".join(sentence.text.split()) for sentence in sentences]
    tokens = [["_".join(token.split()) for token in each.tokens] for each in sentences]
    records = {
        "text": [f"{text} " + "\n\n" * (index % 5 == 4) for index, text in enumerate(texts)],
        "lines": [f"{text}\n" for text in texts],
        "tokens": [" ".join(words) + "\n" for words in tokens],
        "conllu": list(map(conllu_block, tokens)),
    }
    paths = {kind: Path(f"{count}.{kind}") for kind in records}
    for kind, path in paths.items():
        path.write_text("".join(records[kind]), encoding="utf-8")
    return paths


def conllu_block(words: Sequence[str]) -> str:
    rows = [f"{number}\t{word}" + "\t_" * 8 + "\n" for number, word in enumerate(words, 1)]
    return "".join(rows) + "\n"


def write_novels(words: int) -> tuple[Path, int]:
    """The first paragraphs that hold so many words between spaces, and their exact number."""
    path, written = Path("novels.txt"), 0
    with path.open("w", encoding="utf-8") as file:
        for line in read_lines(NOVELS):
            if written >= words:
                break
            file.write(f"{line}\n\n")
            written += len(line.split())
    return path, written


def write_lexicon() -> Path:
    """A user's list, with no labels, of headwords from the largest shipped one."""
    shipped, path = shipped_list("wiktionnaire"), Path("lexicon.tsv")
    texts = dict.fromkeys(shipped[row].headword.text for row in range(len(shipped)))
    lines = ["expression\tlabel", *islice(texts, LEXICON_ENTRIES)]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def sampler_speed() -> tuple[float, float]:
    """Sweeps and sites a second under `paper`, with the hyperparameters' updates."""
    data = training_data(tsg.read_treebank(TRAIN), [], [], PRESETS["paper"], "utf-8")
    trees = data.settings.transform(data.language).apply([each.tree for each in data.sentences])
    encoded = encode(data, Prepared(dictionary=None, sources=[], trees=trees)).corpus
    schedule, start = Schedule(400), time.perf_counter()
    Chain.start(encoded, schedule, (0,)).advance(encoded, schedule, schedule.sweeps)
    sweeps = schedule.sweeps / (time.perf_counter() - start)
    return sweeps, sweeps * len(encoded.sites)


def beside(work: str, ours: Cost, other: Cost | None, name: str) -> Sequence[object]:
    if other is None:
        return work, ours, "", ""
    return work, ours, f"{name}: {other}", f"{other.seconds / ours.seconds:.2f}"


def start_and_pace(words: int) -> Iterator[Sequence[object]]:
    """What parsing costs before its first sentence, and on a long text."""
    first = (*TSG, "parse", write_inputs(1)["text"])
    cold = run(*first, times=9)
    yield "one sentence, cold", cold, "", ""
    listed = run(*first, "--lexicon", write_lexicon(), times=3)
    yield beside(f"the same with a list of {LEXICON_ENTRIES:,} entries", listed, cold, "without")
    run(*TSG, "train", "--from=french", "--lexicon=lexicon.tsv", "-o", "listed.tsg")
    stored = run(*first, "-m", "listed.tsg", times=9)
    yield beside("the same with that list in the model", stored, cold, "without")
    novels, words = write_novels(words)
    parse = partial(run, *TSG, "parse", novels, "-o", "novels.jsonl")
    one, two = by_turns(parse, partial(parse, cores=2))
    pace = f"{one}, {words / one.seconds:,.0f} words a second"
    yield f"parse {words:,} words, text to jsonl", pace, "", ""
    yield beside("the same, two jobs", two, one, "one job")


def against_berkeley(berkeley: str | None) -> tuple[Cost, Cost | None, Cost | None]:
    """The costs of our parsing, of the Berkeley parser's, and of its training."""
    tokens = write_inputs(SENTENCES)["tokens"]
    ours = partial(run, *TSG, "parse", "--input", "tokens", "--format", "tree", tokens, times=9)
    if not berkeley:
        return ours(), None, None
    trainer = "edu.berkeley.nlp.PCFGLA.GrammarTrainer"
    options = ("-path", TRAIN, "-treebank", "SINGLEFILE", "-SMcycles", 4, "-out", "peer.gr")
    training = run("java", "-Xmx4g", "-cp", berkeley, trainer, *options)
    options = ("-gr", "peer.gr", "-maxLength", 300)
    theirs = partial(run, "java", "-Xmx4g", "-jar", berkeley, *options, stdin=tokens)
    own, parsing = by_turns(ours, theirs)
    return own, parsing, training


def targets(berkeley: str | None, sampler: str | None) -> Iterator[Sequence[object]]:
    own, parsing, training = against_berkeley(berkeley)
    yield beside(f"parse {SENTENCES:,} sentences", own, parsing, "Berkeley")
    paper = run(*TSG, "train", TRAIN, "-o", "model", "--preset", "paper", times=3)
    yield beside("train `paper`", paper, training, "Berkeley")
    sweeps, sites = sampler_speed()
    ours = f"{sweeps:.0f} sweeps, or {sites / 1e6:.1f} million sites, a second"
    peer = 400 / run(*shlex.split(sampler)).seconds if sampler else None
    yield "the sampler alone", ours, *((f"{peer:.1f} sweeps", sweeps / peer) if peer else ("", ""))
    train = (*TSG, "train", TRAIN, "-o", "model")
    best = run(*train, times=3)
    yield beside("train `best`", best, training, "Berkeley")
    yield beside("train `best`, two jobs", run(*train, cores=2, times=3), best, "one job")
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
        "`parse --kbest 5`": ("parse", inputs["text"], "--kbest=5", "--format=jsonl"),
        "`score`, on the parses": ("score", "parsed.tree"),
        "`generate`": ("generate", "-n", count),
        "`train --from`, on the parses": ("train", "parsed.tree", "--from=french", "-o", "model"),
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
    parser.add_argument(
        "tables", nargs="*", default=["targets", "pace"], help="targets, pace, breadth"
    )
    parser.add_argument("--berkeley", type=os.path.abspath, help="the Berkeley parser's jar")
    parser.add_argument("--sampler", help="a command that runs 400 sweeps of another sampler")
    parser.add_argument("--large", type=int, default=20_000, help="sentences in a large input")
    parser.add_argument("--words", type=int, default=2_000_000, help="words in a long text")
    options = parser.parse_args()
    # An installation does this, and without it each start would compile the package again.
    compileall.compile_dir(tsg.__path__[0], quiet=2)
    header = ["Work", "tsg", "Beside", "Times as fast"]
    with TemporaryDirectory() as folder, chdir(folder):
        if "targets" in options.tables:
            print_table(header, targets(options.berkeley, options.sampler))
        if "pace" in options.tables:
            print_table(header, start_and_pace(options.words))
        if "breadth" in options.tables:
            small, large = breadth(1), breadth(options.large)
            rows = ((name, small[name], large[name]) for name in small)
            print_table(["Interface", "One sentence", f"{options.large:,} sentences"], rows)
            print_table(["Command", "On the shipped model"], model_commands())


if __name__ == "__main__":
    main()
