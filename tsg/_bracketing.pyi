from tsg.arrays import Doubles, Flags, Ints

def best_brackets(
    length: int, spans: Ints, gains: Doubles, flat: Flags, may_dominate: Flags
) -> list[int]: ...
