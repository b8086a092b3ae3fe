"""The cost of `convert`, `eval` and `graft` on 100,000 sentences, for docs/performance.md.

Usage: python benchmarks/treebanks.py [FOLDER]

The inputs are made in FOLDER, and are used again if they are there already.
"""

import resource
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import chdir
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from corpora import corpus, print_table
from speed import TSG, run

from tsg.formats.brackets import parse_brackets
from tsg.formats.conllu_blocks import read_blocks
from tsg.formats.files import read_lines

SENTENCES = 100_000
SEQUOIA, CRAFT = corpus("sequoia-mwe"), corpus("craft")

COMMANDS = {
    "`convert`": "convert gold.mrg",
    "`convert`, CRAFT": "convert craft.mrg",
    "`eval`, trees": "eval gold.mrg predicted.mrg",
    "`eval`, cupt": "eval gold.cupt predicted.cupt",
    "`graft --list`": "graft predicted.mrg --list list.txt",
    "`graft --layer`": "graft predicted.mrg --layer gold.cupt",
}


def write_repeated(name: str, records: Iterable[object], end: str) -> None:
    texts = islice(cycle(f"{record}{end}" for record in records), SENTENCES)
    Path(name).write_text("".join(texts), encoding="utf-8")


def write_inputs() -> None:
    """Sequoia-MWE train, and the parses of a weak model, whose many errors make scoring slow."""
    run(*TSG, "train", SEQUOIA / "dev.mrg", "-o", "weak.tsg", "--preset", "pa-pcfg")
    for output in ("train.mrg", "train.cupt"):
        run(*TSG, "parse", SEQUOIA / "train.tok", "--input=tokens", "-m", "weak.tsg", "-o", output)
    expressions = set()
    for side, folder in (("predicted", Path()), ("gold", SEQUOIA)):
        write_repeated(f"{side}.mrg", read_lines(folder / "train.mrg"), "\n")
        blocks = list(read_blocks(read_lines(folder / "train.cupt"), side))
        write_repeated(f"{side}.cupt", [block.undeclared() for block in blocks], "")
    for block in blocks:
        forms = block.column("FORM")
        expressions |= {" ".join(forms[i] for i in tokens) for _, tokens in block.mentions()}
    Path("list.txt").write_text("".join(f"{e}\tMWN\n" for e in sorted(expressions)), "utf-8")
    files = sorted(CRAFT.glob("*.tree"))
    write_repeated("craft.mrg", (t for f in files for t in parse_brackets(read_lines(f))), "\n")


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def rows() -> Iterator[Sequence[object]]:
    for title, command in COMMANDS.items():
        before = cpu_seconds()
        cost = run(*TSG, *command.split())
        yield title, cpu_seconds() - before, round(cost.megabytes)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, chdir(sys.argv[1] if sys.argv[1:] else scratch):
        if not Path("craft.mrg").exists():
            write_inputs()
        print_table(("Command", "CPU seconds", "Peak MB"), rows())
