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
    from tsg.explore.catalogue import Fragment as Fragment
    from tsg.explore.convergence import diagnose as diagnose
    from tsg.explore.explanation import explain as explain
    from tsg.explore.explorer import explorer_page as explorer_page
    from tsg.explore.lexicon import build_lexicon as build_lexicon
    from tsg.explore.lexicon import write_lexicon as write_lexicon
    from tsg.explore.narration import narrate as narrate
    from tsg.explore.report import report as report
    from tsg.explore.search import fragments as fragments
    from tsg.formats.treebank import read_treebank as read_treebank
    from tsg.pipeline.evaluate import evaluate as evaluate
    from tsg.pipeline.export import Exporter as Exporter
    from tsg.pipeline.graft import graft_layer as graft_layer
    from tsg.pipeline.graft import graft_list as graft_list
    from tsg.pipeline.model import Model as Model
    from tsg.pipeline.parser import Parser as Parser
    from tsg.pipeline.parser import load as load
    from tsg.pipeline.sequoia import build_sequoia_mwe as build_sequoia_mwe
    from tsg.pipeline.training import train as train
    from tsg.trees.sentence import Expression as Expression
    from tsg.trees.sentence import ParsedSentence as ParsedSentence
    from tsg.trees.tree import Tree as Tree

# Each name is imported on first use, so that a command loads only what it needs.
_MODULES = {
    "DataError": "errors",
    "Exporter": "pipeline.export",
    "Expression": "trees.sentence",
    "Fragment": "explore.catalogue",
    "Model": "pipeline.model",
    "ParsedSentence": "trees.sentence",
    "Parser": "pipeline.parser",
    "SettingError": "errors",
    "Tree": "trees.tree",
    "build_lexicon": "explore.lexicon",
    "build_sequoia_mwe": "pipeline.sequoia",
    "diagnose": "explore.convergence",
    "evaluate": "pipeline.evaluate",
    "explain": "explore.explanation",
    "explorer_page": "explore.explorer",
    "fragments": "explore.search",
    "graft_layer": "pipeline.graft",
    "graft_list": "pipeline.graft",
    "load": "pipeline.parser",
    "narrate": "explore.narration",
    "read_treebank": "formats.treebank",
    "report": "explore.report",
    "train": "pipeline.training",
    "write_lexicon": "explore.lexicon",
}
__all__ = list(_MODULES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module 'tsg' has no attribute {name!r}")
        return getattr(import_module(f"tsg.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
