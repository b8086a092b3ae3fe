"""GUM's trees with its `fixed` expressions grafted on, by the official split.

Usage: python benchmarks/gum.py GUM_FOLDER OUTPUT_FOLDER
"""

import sys
from pathlib import Path

from tsg.formats.files import read_lines
from tsg.formats.treebank import read_treebank
from tsg.formats.writing import replacing_text
from tsg.pipeline.graft.grafting import graft_layer
from tsg.trees.sentence import bracketed_mentions
from tsg.trees.tree import Tree

PARTS = ("train", "dev", "test")


def documents(gum: Path) -> dict[str, list[str]]:
    """The names that `splits.md` lists under each heading, less those that the folder lacks."""
    names: dict[str, list[str]] = {}
    for line in read_lines(gum / "splits.md"):
        mark, _, name = line.strip().partition(" ")
        if mark == "##":
            listed = names[name] = []
        elif mark == "*" and (gum / "const" / f"{name}.ptb").exists():
            listed.append(name)
    return names


def grafted_gum(gum: Path) -> dict[str, list[Tree]]:
    """The train, dev and test trees of a folder with `const/`, `dep/` and `splits.md`."""
    names = documents(gum)
    return {
        part: graft_layer(
            read_treebank([gum / "const" / f"{name}.ptb" for name in names[part]]),
            [gum / "dep" / f"{name}.conllu" for name in names[part]],
            relations=["fixed"],
        ).trees
        for part in PARTS
    }


def main(gum: Path, output: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    for part, trees in grafted_gum(gum).items():
        with replacing_text(output / f"{part}.mrg") as stream:
            stream.writelines(f"{tree}\n" for tree in trees)
        with replacing_text(output / f"{part}.tok") as stream:
            stream.writelines(" ".join(tree.words()) + "\n" for tree in trees)
        brackets = sum(len(bracketed_mentions(tree)) for tree in trees)
        print(f"{part}: {len(trees):,} trees, {brackets} MWE brackets")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
