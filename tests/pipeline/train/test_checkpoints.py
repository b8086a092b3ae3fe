from contextlib import suppress

import pytest

from tsg.errors import DataError
from tsg.pipeline.train.checkpoints import Checkpoint

RUN = {"version": "1.0", "seed": "0"}


@pytest.fixture
def output(tmp_path):
    """The output of a run that was interrupted after one piece."""
    with suppress(KeyboardInterrupt), Checkpoint(tmp_path / "model", RUN) as checkpoint:
        checkpoint.save("piece", 7)
        raise KeyboardInterrupt
    return tmp_path / "model"


@pytest.fixture
def record(output):
    return output.with_name("model.checkpoint") / "run"


@pytest.mark.parametrize("kept", [0, 5, 17, -3, None], ids=str)
def test_a_damaged_or_missing_record_loses_no_work(output, record, caplog, kept):
    record.unlink() if kept is None else record.write_bytes(record.read_bytes()[:kept])
    with Checkpoint(output, RUN) as checkpoint:
        assert checkpoint.load({"piece": int}) == {"piece": 7}
    assert "run is damaged" in caplog.text
    assert not record.parent.exists()


def test_an_empty_record_alone_is_a_fresh_start(output, record):
    next(record.parent.glob("piece.*")).unlink()
    record.write_bytes(b"")
    assert Checkpoint(output, RUN).load({"piece": int}) == {}


@pytest.mark.parametrize(
    ("change", "run", "message"),
    [
        (bytes, RUN | {"version": "2.0", "new": "1"}, "another release of tsg, version 1.0;"),
        (lambda old: b"tsg checkpoint 0\n" + old.partition(b"\n")[2], RUN, "format 0;"),
        (lambda old: b"tsg checkpoint 99\nanything", RUN, "format 99;"),
        (lambda old: b"", RUN | {"seed": "1"}, "no checkpoint of this run"),
    ],
)
def test_any_other_checkpoint_is_refused_and_untouched(output, record, change, run, message):
    record.write_bytes(change(record.read_bytes()))
    before = {path: path.read_bytes() for path in record.parent.iterdir()}
    with pytest.raises(DataError, match=message):
        Checkpoint(output, run)
    assert {path: path.read_bytes() for path in record.parent.iterdir()} == before


def test_a_users_own_files_are_spared(output, record):
    (record.parent / ".notes.tmp").write_text("mine")
    with Checkpoint(output, RUN):
        pass
    record.write_text("echo mine")
    with pytest.raises(DataError, match="move it away"):
        Checkpoint(output, RUN)
    assert sorted(path.name for path in record.parent.iterdir()) == [".notes.tmp", "run"]
