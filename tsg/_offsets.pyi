from collections.abc import Iterable

from tsg.trees.sentence import Offsets

def locate(text: str, tokens: Iterable[str], origin: int = 0) -> Offsets: ...
