import errno
import os
from pathlib import Path

import pytest

from tsg.formats.writing import replacing, replacing_text


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "out"
    path.write_text("old")
    return path


def test_replacing_waits_for_success_and_keeps_mode_and_links(old):
    old.chmod(0o600)
    link = old.with_name("link")
    link.symlink_to(old)
    with replacing_text(link) as stream:
        stream.write("été\n")
        stream.flush()
        assert old.read_text() == "old"
    assert old.read_bytes() == "été\n".encode()
    assert old.stat().st_mode & 0o777 == 0o600
    assert link.is_symlink()


def test_a_name_of_the_greatest_length(tmp_path):
    with replacing(tmp_path / ("a" * 255)) as stream:
        stream.write(b"new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new"]


def test_an_interruption_leaves_the_old_file(old):
    with pytest.raises(KeyboardInterrupt), replacing_text(old):
        raise KeyboardInterrupt
    assert [path.read_text() for path in old.parent.iterdir()] == ["old"]


@pytest.mark.parametrize("size", [200, 200_000])
def test_a_full_disk_leaves_the_old_file(old, size):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(OSError, match="too large") as caught, replacing_text(old) as stream:
            stream.write("x" * size)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert caught.value.filename == str(old)
    assert [path.read_text() for path in old.parent.iterdir()] == ["old"]


@pytest.mark.skipif(not Path("/dev/full").is_char_device(), reason="needs /dev/full")
def test_a_device_is_written_in_place():
    with pytest.raises(OSError, match="/dev/full") as caught, replacing_text("/dev/full") as stream:
        stream.write("x")
    assert caught.value.errno == errno.ENOSPC


@pytest.mark.parametrize("name", ["missing/new", "out/new", ".", "out"])
def test_an_unwritable_path_fails_on_entry(old, name, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # Root may write to a read-only file.
    path = old.parent / name
    with pytest.raises(OSError, match=old.parent.name) as caught, replacing(path):
        pytest.fail("the block ran")
    assert caught.value.filename == str(path)
