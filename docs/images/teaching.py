"""Draw the pictures of docs/teaching.md. Run `python docs/images/teaching.py` to rewrite them."""

from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

from tsg import toy
from tsg.decode.decoder import Beam
from tsg.induce.plain import PlainSampler
from tsg.trees.drawing import as_svg
from tsg.trees.tree import Tree

NODES = [node for tree in toy.TREES for node in tree.nodes()]
GAP, CAPTION, NARROWEST = 16, 28, 80  # in pixels


def sites_above(word: str) -> list[int]:
    return [site for site, node in enumerate(NODES) if node.word == word]


def toy_sampler() -> PlainSampler:
    return PlainSampler(toy.CORPUS, toy.CUTS, toy.HYPERPARAMETERS)


def side_by_side(captioned: Iterable[tuple[str, Tree]]) -> str:
    """One image of several trees, each under its caption. Its white ground suits any theme."""
    drawings, left, height = [], GAP, 0.0
    for caption, tree in captioned:
        drawing = as_svg(tree)
        size = ElementTree.fromstring(drawing).attrib
        width = max(float(size["width"]), NARROWEST)
        middle = left + width / 2
        drawings += [
            f'<text x="{middle}" y="20" text-anchor="middle" fill="#05a">{caption}</text>',
            f'<g transform="translate({middle - float(size["width"]) / 2} {CAPTION})">',
            f"{drawing}</g>",
        ]
        left, height = left + width + GAP, max(height, CAPTION + float(size["height"]) + GAP)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{left}" height="{height}" color="black" '
        f'font-family="monospace" font-size="14"><rect width="100%" height="100%" fill="white"/>\n'
        + "\n".join(drawings)
        + "\n</svg>\n"
    )


def cuts() -> str:
    is_cut = iter(toy.CUTS & (toy.BINARY.parent >= 0))

    def dotted(node: Tree) -> Tree:
        return Tree("●" * int(next(is_cut)) + node.label, (*map(dotted, node.children),), node.word)

    return side_by_side((f"tree {n}", dotted(tree)) for n, tree in enumerate(toy.TREES, 1))


def fragments() -> str:
    return side_by_side((f"× {uses}", e.tree) for e, uses in toy_sampler().fragments().items())


def site_type() -> str:
    trees = [part.tree for part in toy_sampler().type_of(sites_above("place")[0])]
    return side_by_side(zip(["merged, M", "upper, U", "lower, L"], trees, strict=True))


def regions() -> str:
    sampler, sites = toy_sampler(), sites_above("they")
    captions: dict[int, list[str]] = {}
    for number, round_ in enumerate(sampler.rounds(sites), 1):
        for site in round_:
            sampler.cut[site] = False
            captions.setdefault(sampler.root_above(site, sites), []).append(f"round {number}")
    return side_by_side((", ".join(own), sampler.part(top).tree) for top, own in captions.items())


def derivation() -> str:
    chart = toy.DECODER.chart(toy.lattice("talks say they took place"), Beam(), derivations=True)
    parts = [part for _, _, part in chart.hypergraph.best_derivation().fragments]
    return side_by_side((f"{toy.GRAMMAR.weight[p]:.3f}", toy.GRAMMAR.tree(p)) for p in parts)


PICTURES = {
    "teaching-cuts.svg": cuts,
    "teaching-fragments.svg": fragments,
    "teaching-type.svg": site_type,
    "teaching-regions.svg": regions,
    "teaching-derivation.svg": derivation,
}

if __name__ == "__main__":
    for name, draw in PICTURES.items():
        Path(__file__).with_name(name).write_text(draw(), encoding="utf-8")
