"""Bayesian tree substitution grammars that find multiword expressions.

import tsg

parser = tsg.load()
for sentence in parser.parse("La réunion du conseil général a eu lieu aujourd'hui."):
    print(sentence.mwes, sentence.tree)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tsg.errors import DataError as DataError
    from tsg.errors import SettingError as SettingError
    from tsg.explore.browse.catalogue import Fragment as Fragment
    from tsg.explore.browse.search import fragments as fragments
    from tsg.explore.explain.explanation import explain as explain
    from tsg.explore.explain.narration import narrate as narrate
    from tsg.explore.inventory.entries import build_lexicon as build_lexicon
    from tsg.explore.inventory.table import write_lexicon as write_lexicon
    from tsg.explore.pages.explorer import explorer_page as explorer_page
    from tsg.explore.report.card import report as report
    from tsg.explore.report.convergence import diagnose as diagnose
    from tsg.formats.treebank import read_treebank as read_treebank
    from tsg.induce.any_trees import TreeSampler as TreeSampler
    from tsg.induce.idioms import Idiom as Idiom
    from tsg.metrics.evaluate import evaluate as evaluate
    from tsg.pipeline.corpora.sequoia import build_sequoia_mwe as build_sequoia_mwe
    from tsg.pipeline.export.exporter import Exporter as Exporter
    from tsg.pipeline.generative.generating import generate as generate
    from tsg.pipeline.generative.scoring import score as score
    from tsg.pipeline.graft.grafting import graft_layer as graft_layer
    from tsg.pipeline.graft.grafting import graft_list as graft_list
    from tsg.pipeline.model import Model as Model
    from tsg.pipeline.parse.parser import Parser as Parser
    from tsg.pipeline.parse.parser import load as load
    from tsg.pipeline.train.adapting import adapt as adapt
    from tsg.pipeline.train.run import train as train
    from tsg.trees.sentence import Expression as Expression
    from tsg.trees.sentence import ParsedSentence as ParsedSentence
    from tsg.trees.tree import Tree as Tree

# Each name is imported on first use, so that a command loads only what it needs.
_MODULES = {
    "DataError": "errors",
    "Exporter": "pipeline.export.exporter",
    "Expression": "trees.sentence",
    "Fragment": "explore.browse.catalogue",
    "Idiom": "induce.idioms",
    "Model": "pipeline.model",
    "ParsedSentence": "trees.sentence",
    "Parser": "pipeline.parse.parser",
    "SettingError": "errors",
    "Tree": "trees.tree",
    "TreeSampler": "induce.any_trees",
    "adapt": "pipeline.train.adapting",
    "build_lexicon": "explore.inventory.entries",
    "build_sequoia_mwe": "pipeline.corpora.sequoia",
    "diagnose": "explore.report.convergence",
    "evaluate": "metrics.evaluate",
    "explain": "explore.explain.explanation",
    "explorer_page": "explore.pages.explorer",
    "fragments": "explore.browse.search",
    "generate": "pipeline.generative.generating",
    "graft_layer": "pipeline.graft.grafting",
    "graft_list": "pipeline.graft.grafting",
    "load": "pipeline.parse.parser",
    "narrate": "explore.explain.narration",
    "read_treebank": "formats.treebank",
    "report": "explore.report.card",
    "score": "pipeline.generative.scoring",
    "train": "pipeline.train.run",
    "write_lexicon": "explore.inventory.table",
}
__all__ = list(_MODULES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module 'tsg' has no attribute {name!r}")
        return getattr(import_module(f"tsg.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
