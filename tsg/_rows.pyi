from collections.abc import Iterator

def add_words(
    rows: list[list[str]], lines: Iterator[str], id_place: int, words: int
) -> tuple[int, str | None]: ...
