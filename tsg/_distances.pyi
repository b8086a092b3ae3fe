from tsg.arrays import Ints

def path_distances(
    parents: Ints, labels: Ints, depths: Ints, firsts: Ints, seconds: Ints
) -> Ints: ...
