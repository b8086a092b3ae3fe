"""The package's imports run one way: down the layers, and never round in a circle."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
LAYERS = (
    *("__main__", "cli", "integrations", "explore", "morph", "pipeline", "parallel", "mwe", "toy"),
    *("induce", "decode", "scorers", "grammar", "words", "metrics", "formats", "lang", "trees"),
    *("arrays", "extras", "errors"),
)
"""Each may import only from those that come after it."""
FILES = {
    ".".join(path.relative_to(CHECKOUT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(CHECKOUT.glob("tsg/**/*.py"))
}


def imported_by(source):
    """The package's Python modules that some source imports, at any depth. Kernels are left out."""
    names = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            for alias in node.names:
                name = f"{node.module}.{alias.name}"
                names.add(name if name in FILES or name.startswith("tsg._") else node.module)
    return names & FILES.keys()


IMPORTS = {name: imported_by(path.read_text(encoding="utf-8")) for name, path in FILES.items()}


def layer(module):
    return module.partition(".")[2].partition(".")[0]


def layers_below(name):
    return {layer(used) for module in FILES if layer(module) == name for used in IMPORTS[module]}


def test_imports_are_found_wherever_they_stand():
    source = (
        "import os, tsg.errors\ndef f():\n from tsg.mwe import facts\n from tsg.lang.keys import a"
    )
    assert imported_by(source) == {"tsg.errors", "tsg.mwe.facts", "tsg.lang.keys"}


def test_every_package_has_a_layer():
    assert set(map(layer, FILES)) == {"", *LAYERS}


def test_imports_go_down_the_layers():
    order = ("", *LAYERS)  # the public API is above them all
    upward = [
        f"{module} imports {used}"
        for module in FILES
        for used in IMPORTS[module]
        if order.index(layer(used)) < order.index(layer(module))
    ]
    assert upward == []


def test_the_sampler_and_the_decoder_meet_only_in_a_grammar():
    assert "decode" not in layers_below("induce")
    assert "induce" not in layers_below("decode")


def test_the_workers_know_no_linguistics():
    assert layers_below("parallel") <= {"parallel", "errors"}


def test_no_modules_import_each_other_in_a_circle():
    TopologicalSorter(IMPORTS).prepare()


def test_a_common_name_is_that_of_one_type():
    source = "\n".join([path.read_text(encoding="utf-8") for path in FILES.values()])
    names = "Example|Tally|Counts|Reading|Context|Floats|Lexicon|Piece|Part"
    defined = re.findall(rf"^(?:class )?_?({names})(?:[(:]| =)", source, re.MULTILINE)
    assert sorted(defined) == sorted(set(defined))
