"""Model files that are well-formed as far as their checksum, but not inside."""

import random
from contextlib import suppress

import msgspec
import numpy as np
import pytest
import zstandard

import tsg
from tsg.errors import DataError
from tsg.formats.packed import pack
from tsg.formats.records import as_jsonl
from tsg.pipeline.model.migrations import FORMAT_VERSION

TEXT = "Le conseil municipal a lieu dans le jardin .\nMarie donne en effet un coup de main\nXqz"
NUMBERS = [0, 1, -1, -2, 2, 30, 127, 2**31 - 1, -(2**31), 1e-320, 1e308, np.inf, np.nan]
OTHERS = [None, True, "", " ", "MWN", "tag", "root", b"", [], [[]], [""], {}, 2**63]


def write_model(path, body):
    path.write_bytes(f"tsg model {FORMAT_VERSION}\n".encode() + zstandard.compress(body))
    return path


@pytest.fixture(scope="module", params=["best", "paper", "ngram"])
def body(request, demo_treebank):
    """The MessagePack of a small model, which has no dictionary."""
    model = tsg.train(demo_treebank, preset=request.param, language="neutral", chains=1)
    return zstandard.decompress(pack(model, "model", FORMAT_VERSION).partition(b"\n")[2])


def mutated(value, chance):
    """A decoded record with one value changed, at any depth."""
    match value:
        case [str(element), [*shape], bytes(data)] if data and chance.random() < 0.9:
            array = np.frombuffer(data, element).copy()
            here, there = chance.choices(range(len(array)), k=2)
            with np.errstate(all="ignore"):
                array[here] = np.array(chance.choice([*NUMBERS, *[array[there]] * 6])).astype(
                    element
                )
            return [element, shape, array.tobytes()]
        case dict() if value and chance.random() < 0.97:
            key = chance.choices(list(value), [len(repr(v)[:400]) for v in value.values()])[0]
            return value | {key: mutated(value[key], chance)}
        case [_, *_]:
            index = chance.randrange(len(value))
            item = value[index]
            middle = chance.choice([[], [item, item], *[[mutated(item, chance)]] * 6])
            return [*value[:index], *middle, *value[index + 1 :]]
        case int() | float():
            return chance.choice(NUMBERS)
    return chance.choice(OTHERS)


def test_a_mutated_model_is_refused_or_parses(body, tmp_path):
    record, chance, parsed = msgspec.msgpack.decode(body), random.Random(0), 0
    for _ in range(300):
        path = write_model(tmp_path / "model", msgspec.msgpack.encode(mutated(record, chance)))
        with suppress(DataError):
            for sentence in tsg.load(path).parse(TEXT, input="lines"):
                assert sentence.tree.words() == list(sentence.tokens)
                msgspec.json.decode(as_jsonl(sentence))
            parsed += 1
    assert 30 < parsed < 270


@pytest.mark.parametrize(
    "contents",
    [b"", b"\xdd\xff\xff\xff\xff", b"\x81\xa1x" + b"\x91" * 100_000, bytes(2**26)],
    ids=["nothing", "four billion items", "deep nesting", "a bomb"],
)
def test_hostile_message_pack(tmp_path, contents):
    with pytest.raises(DataError, match="damaged"):
        tsg.load(write_model(tmp_path / "model", contents))
