from collections.abc import Iterable
from typing import Generic, TypeVar

_Item = TypeVar("_Item")

class Trie(Generic[_Item]):
    def __init__(self, most_skipped: int) -> None: ...
    def add(self, words: Iterable[str], item: _Item, gaps: bool) -> None: ...
    def matches(
        self, choices: list[tuple[str, ...]], endings: list[str]
    ) -> list[tuple[tuple[int, ...], _Item]]: ...
