"""Mine code idioms from Python's standard library, after Allamanis and Sutton (2014).

Usage: python idioms.py [PATTERN]
PATTERN chooses the library's files. It is *.py by default, which leaves out its packages.
"""

import ast
import sys
import sysconfig
from pathlib import Path

from tsg import Tree, TreeSampler

SLOTS = ("block", "stmt", "expr", "name")
"""The labels at which a fragment may stop."""


def as_tree(node) -> Tree:
    """A syntax tree, with the same label on all the nodes that can stand for each other."""
    match node:
        case ast.Name() | ast.Constant() | ast.JoinedStr():
            return Tree("expr", word=ast.unparse(node))
        case ast.AST():
            fields = [getattr(node, field, None) for field in node._fields]
            tree = Tree(type(node).__name__, tuple(map(as_tree, fields)))
            kind = type(node).__base__.__name__
            return Tree(kind, (tree,)) if kind in SLOTS else tree
        case [ast.stmt() as first, *rest]:  # nested, so that a fragment can hold part of a block
            return Tree("block", (as_tree(first), as_tree(rest)))
        case list():
            return Tree("list", tuple(map(as_tree, node)))
        case str():
            return Tree("name", word=node)
    return Tree("value", word=repr(node))


def as_syntax(tree: Tree):
    """The way back, with a name such as $expr for each frontier node."""
    text = f"${tree.label}" if tree.word is None else tree.word
    children = list(map(as_syntax, tree.children))
    match tree.label, children:
        case "block", [first, rest]:
            return [first, *rest]
        case "block", []:
            return [ast.Expr(ast.Name(text))]
        case "stmt" | "expr", [only]:
            return only
        case "stmt", []:
            return ast.Expr(ast.Name(text))
        case "expr", []:
            return ast.Name(text)
        case "list", _:
            return children
        case "name", _:
            return text
        case "value", _:
            return ast.literal_eval(text)
    return getattr(ast, tree.label)(*children)


def as_code(tree: Tree) -> str:
    syntax = as_syntax(tree)
    module = ast.Module(syntax if isinstance(syntax, list) else [syntax], type_ignores=[])
    return ast.unparse(ast.fix_missing_locations(module))


def function_bodies(pattern: str):
    for path in sorted(Path(sysconfig.get_path("stdlib")).glob(pattern)):
        for top in ast.parse(path.read_bytes()).body:
            for node in top.body if isinstance(top, ast.ClassDef) else [top]:
                if isinstance(node, ast.FunctionDef):
                    yield as_tree(node.body[bool(ast.get_docstring(node)) :])


def main(pattern: str = "*.py") -> None:
    sampler = TreeSampler(
        function_bodies(pattern), concentration=100, stop=0, stop_by_label=dict.fromkeys(SLOTS, 0.5)
    )
    for sweep in range(100):
        sampler.sweep(temperature=max(2 - sweep / 50, 1))
        if sweep >= 80 and sweep % 4 == 0:
            sampler.keep_sample()
    for idiom in sampler.idioms(min_size=12, min_trees=3)[:25]:
        print(f"# {idiom.saving:,.0f} bits, in {idiom.trees:.0f} functions")
        print(as_code(idiom.tree), end="\n\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
