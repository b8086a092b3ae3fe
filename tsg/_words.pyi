from collections.abc import Mapping, Sequence

from tsg.arrays import Hashes
from tsg.words.vocabulary import Word

def unaccented(word: str) -> str: ...
def lemmas_under(
    words: Sequence[Word], tags: Sequence[str], categories: dict[str, str]
) -> list[str]: ...
def attribute_rows(
    width: int,
    words: Sequence[Word],
    tags: Sequence[str] = (),
    tag_rows: Mapping[str, bytes] | None = None,
) -> Hashes: ...
