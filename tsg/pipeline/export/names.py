"""A grammar's symbols and terminals as other decoders see them, and the way back."""

from __future__ import annotations

import re
from collections.abc import Sequence
from urllib.parse import quote

from tsg.errors import DataError
from tsg.formats.brackets import MAX_DEPTH, parse_tree
from tsg.grammar.pcfg import ANY_WORD, Pcfg
from tsg.trees.symbols import Symbol, restore
from tsg.trees.tree import ROOT, Tree
from tsg.words.signatures import is_signature

_UNSAFE_IN_SYMBOL = re.compile(r"^\W|[^\w^>]|_")
_UNSAFE_IN_WORD = re.compile(r"[^\w'.,;:!?-]")
# A decoder may number a node, as in `NP<2>`, or a leaf, as in `0=word`.
_NODE_NUMBER = re.compile(r"<\d+>$")
_LEAF_NUMBER = re.compile(r"^\d+=")
_NOT_A_TREE = "this is not one whole tree; have the decoder write its best tree alone, on one line"


class Names:
    """One spelling that cdec, NLTK and disco-dop all accept, and that none of them reinterprets.

    A symbol ends in its index, so no two are alike. With `by_tag`, each tag has its own terminal
    for a word that the grammar lacks.
    """

    def __init__(self, pcfg: Pcfg, *, by_tag: bool) -> None:
        self._pcfg, self._by_tag = pcfg, by_tag
        self.symbols = [
            ROOT if symbol.kind == "root" else f"{_UNSAFE_IN_SYMBOL.sub('/', str(symbol))}-{index}"
            for index, symbol in enumerate(pcfg.symbols)
        ]
        self._symbol_named = dict(zip(self.symbols, pcfg.symbols, strict=True))
        self._terminals = [_terminal_name(terminal) for terminal in pcfg.terminals]

    def terminal(self, terminal: int, tag: str) -> str:
        if terminal == ANY_WORD and self._by_tag:
            return f"<any+{_escaped(tag)}>"
        return self._terminals[terminal]

    def rule_terminal(self, rule: int) -> str:
        """The terminal of a lexical rule."""
        tag, _, _, terminal = self._pcfg.rules[rule].tolist()
        return self.terminal(terminal, self._pcfg.symbols[tag].labels[0])

    def tree(self, parse: str, terminals: Sequence[str], tokens: Sequence[str]) -> Tree:
        """A bracketed parse of `terminals`, in the treebank's labels and over `tokens`."""
        try:
            # A binary parse is as deep as its sentence is long.
            root = parse_tree(parse, any_depth=True)
        except DataError:
            raise DataError(_NOT_A_TREE) from None
        tags: list[str] = []
        found: list[str] = []
        brackets: list[tuple[int, int, Symbol]] = []
        # Each phrase that is being walked: its start, its symbol, its depth once it is restored,
        # and the children that are yet to come.
        stack = [(0, self._symbol(root, is_top=True), 1, iter(root.children))]
        while stack:
            start, parent, depth, children = stack[-1]
            if (node := next(children, None)) is None:
                brackets.append((start, len(found), parent))
                stack.pop()
                continue
            symbol = self._symbol(node, is_top=False)
            depth += (symbol.kind != "partial") * len(symbol.labels)
            if depth > MAX_DEPTH:
                raise DataError(f"this tree is over {MAX_DEPTH} levels deep; empty the line")
            if node.word is None:
                stack.append((len(found), symbol, depth, iter(node.children)))
            else:
                tags.append(symbol.labels[0])
                found.append(_LEAF_NUMBER.sub("", node.word))
        if found != list(terminals):
            raise DataError(
                f"this is no parse of {' '.join(tokens)[:60]!r}; give the sentences that were "
                "decoded, with an empty line of output for each one that had no parse"
            )
        return restore(
            [Tree(tag, (), word) for tag, word in zip(tags, tokens, strict=True)], brackets
        )

    def _symbol(self, node: Tree, *, is_top: bool) -> Symbol:
        """The symbol that a node names, which must be of the kind that its place calls for."""
        name = _NODE_NUMBER.sub("", node.label)
        if name not in self._symbol_named:
            raise DataError(f"the model has no symbol {name[:40]!r}; use the one that was exported")
        symbol = self._symbol_named[name]
        is_filled = node.word if symbol.kind == "tag" else node.children
        if not is_filled or (symbol.kind == "root") != is_top:
            raise DataError(_NOT_A_TREE)
        return symbol


def _terminal_name(terminal: str) -> str:
    """A word, or in angle brackets a class of words."""
    if not terminal or is_signature(terminal):
        return f"<{'+'.join(map(_escaped, terminal.split(' ')[1:])) or 'any'}>"
    return _escaped(terminal)


def _escaped(word: str) -> str:
    return _UNSAFE_IN_WORD.sub(lambda unsafe: quote(unsafe[0], safe=""), word)
