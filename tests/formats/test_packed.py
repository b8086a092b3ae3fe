from dataclasses import dataclass

import numpy as np
import pytest

from tsg.arrays import Doubles, Ints
from tsg.errors import DataError
from tsg.formats.packed import pack, read_packed


@dataclass
class Pair:
    counts: Ints
    weights: Doubles


PAIR = Pair(np.arange(3, dtype=np.int32), np.eye(2))


def written(tmp_path, contents):
    (tmp_path / "pair").write_bytes(contents)
    return tmp_path / "pair"


@pytest.mark.parametrize("is_shipped", [False, True])
@pytest.mark.parametrize("apart", [False, True])
def test_arrays_come_back(tmp_path, apart, is_shipped):
    path = written(tmp_path, pack(PAIR, "pair", 1, arrays_apart=apart))
    pair = read_packed(path, Pair, "pair", 1, is_shipped=is_shipped)
    assert (pair.counts.tolist(), pair.weights.tolist()) == ([0, 1, 2], [[1, 0], [0, 1]])


def test_arrays_that_are_apart_lie_on_cache_lines():
    contents = pack(PAIR, "pair", 1, arrays_apart=True)
    assert contents.index(PAIR.counts.tobytes()) == 64
    assert contents.index(PAIR.weights.tobytes()) == 128


def test_a_cut_anywhere_or_a_changed_array_is_refused(tmp_path):
    contents = pack(PAIR, "pair", 1, arrays_apart=True)
    changed = [contents[:at] + b"\x7f" + contents[at + 1 :] for at in range(192)]
    for damaged in [contents[:end] for end in range(len(contents))] + changed:
        with pytest.raises(DataError):
            read_packed(written(tmp_path, damaged), Pair, "pair", 1)


def test_a_file_may_be_written_over_once_it_is_read(tmp_path):
    contents = pack(PAIR, "pair", 1, arrays_apart=True)
    pair = read_packed(written(tmp_path, contents), Pair, "pair", 1)
    written(tmp_path, bytes(len(contents)))
    assert pair.counts.tolist() == [0, 1, 2]
