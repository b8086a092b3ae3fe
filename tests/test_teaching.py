"""The figures and the pictures of docs/teaching.md are those that the code gives."""

import math
import re
import runpy
from pathlib import Path

import numpy as np

from tsg import toy
from tsg.decode.decoder import Beam
from tsg.trees.drawing import as_rule

DOCS = Path(__file__).parents[1] / "docs"
PAGE = (DOCS / "teaching.md").read_text(encoding="utf-8")
SCRIPT = runpy.run_path(str(DOCS / "images/teaching.py"))
toy_sampler, sites_above = SCRIPT["toy_sampler"], SCRIPT["sites_above"]


def assert_shown(text):
    assert text in " ".join(PAGE.split())


def test_the_pictures_are_up_to_date():
    assert re.findall(r"\(images/(.*?)\)", PAGE) == list(SCRIPT["PICTURES"])
    for name, draw in SCRIPT["PICTURES"].items():
        assert (DOCS / "images" / name).read_text(encoding="utf-8") == draw()


def test_the_table_of_fragments():
    assert_shown(f"has {len(toy.CORPUS.sites)} sites")
    theta = {toy.GRAMMAR.tree(part): weight for part, weight in enumerate(toy.GRAMMAR.weight)}
    counts = toy_sampler().fragments()
    for e, n_e in counts.items():
        n_c = sum(uses for other, uses in counts.items() if other.root == e.root)
        assert_shown(
            f"| `{as_rule(e.tree)}` | {n_e} | {n_c} | {e.base:.3f} | {theta[e.tree]:.3f} |"
        )


def test_the_draw_of_a_block():
    sampler, block = toy_sampler(), sites_above("place")
    assert sampler.blocks(block) == [block]
    uncut, cut = sampler.weights(block[:1])
    assert_shown(f"cuts it with probability {cut / (uncut + cut):.3f},")
    base, weights = sampler.type_of(block[0]).merged.base, sampler.weights(block)
    assert_shown(f"(1/2 · 3/7) = {base:.3f}")
    assert_shown(f"w(0) = {base:.3f}/1 · {1 + base:.3f}/2 · {2 + base:.3f}/3 = {weights[0]:.4f}")
    for m, weight in enumerate(weights):
        assert_shown(f"| {m} | {math.comb(3, m)} | {weight:.5f} | {weight / sum(weights):.3f} |")


def test_the_rounds_of_a_class():
    sampler, sites = toy_sampler(), sites_above("they")
    assert sites in sampler.classes.values()
    assert sampler.rounds(sites) == [sites[:2], sites[2:]]


def test_the_derivation(capsys):
    chart = toy.DECODER.chart(toy.lattice("talks say they took place"), Beam(), derivations=True)
    weights = [
        toy.GRAMMAR.weight[part] for *_, part in chart.hypergraph.best_derivation().fragments
    ]
    (example,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    exec(example, {})
    best, _, total = capsys.readouterr().out.split()
    assert best == f"{np.prod(weights):.4f}"
    assert_shown(f"{' · '.join(f'{weight:.3f}' for weight in weights)} = {best}")
    assert_shown(f"which is {total}.")
