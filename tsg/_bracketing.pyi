from tsg.arrays import Doubles, Flags, Ints

def best_brackets(
    length: int, spans: Ints, gains: Doubles, flat: Flags, may_dominate: Flags
) -> list[int]: ...
def read_spans(
    length: int, spans: Ints, posteriors: Doubles, least: Doubles, labels: list[str], tags: int
) -> tuple[list[str], list[tuple[int, int, str, float]]]: ...
