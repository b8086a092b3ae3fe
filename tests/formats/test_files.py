import errno
import gzip
import os
import sys
from pathlib import Path

import pytest

from tsg.errors import DataError
from tsg.formats import files
from tsg.formats.files import read_lines, replacing, replacing_text

TEXT = "un\n\nété\n"


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "out"
    path.write_text("old")
    return path


@pytest.mark.parametrize(
    ("name", "data", "encoding"),
    [
        ("a", TEXT.encode("utf-8-sig"), "utf-8"),
        ("a", TEXT.replace("\n", "\r\n").encode(), "utf-8"),
        ("a", TEXT.rstrip().encode(), "utf-8"),
        ("a.gz", gzip.compress(TEXT.encode("utf-8-sig")), "utf-8"),
        ("a", TEXT.encode("latin-1"), "latin-1"),
        ("a", TEXT.encode("utf-16"), "utf-16"),
        ("a", f"\ufeff{TEXT}".encode("utf-16-be"), "utf-16-be"),
    ],
)
def test_ways_of_saving(tmp_path, name, data, encoding):
    (tmp_path / name).write_bytes(data)
    assert list(read_lines(tmp_path / name, encoding)) == ["un", "", "été"]


def test_only_line_feeds_end_lines(tmp_path):
    line = "a\rb\u2028c\x85d\fe"
    (tmp_path / "a").write_bytes(line.encode())
    assert list(read_lines(tmp_path / "a")) == [line]


@pytest.mark.parametrize(
    ("name", "data", "encoding", "message"),
    [
        ("a", TEXT.encode("latin-1"), "utf-8", "a, line 3: not utf-8.*--encoding"),
        ("a", TEXT.encode("utf-16"), "utf-8", "a, line 1: .*utf-16"),
        ("a", TEXT.encode("utf-16"), "latin-1", "a, line 1: .*utf-16"),
        ("a", b"un\nde\0ux", "utf-8", "a, line 2: a NUL"),
        ("a", TEXT.encode(), "utf-16", "a, line 1: not utf-16"),
        ("a.gz", TEXT.encode(), "utf-8", "a.gz, line 1: damaged gzip"),
        ("a.gz", gzip.compress(TEXT.encode())[:-4], "utf-8", "damaged gzip"),
    ],
)
def test_bad_bytes(tmp_path, name, data, encoding, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(DataError, match=message):
        list(read_lines(tmp_path / name, encoding))


def test_line_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE_CHARACTERS", 5)
    (tmp_path / "a").write_bytes("\ufeff12345\r\n123456\n".encode())
    lines = read_lines(tmp_path / "a")
    assert next(lines) == "12345"
    with pytest.raises(DataError, match="line 2: over 5"):
        next(lines)


def test_a_piped_line_comes_before_the_pipe_closes(monkeypatch):
    reading, writing = os.pipe()
    os.set_blocking(reading, False)  # Reading ahead would meet the end, and not hang.
    with os.fdopen(reading) as stdin, os.fdopen(writing, "wb", buffering=0) as pipe:
        monkeypatch.setattr(sys, "stdin", stdin)
        lines = read_lines("-")
        for line in ("un", "deux"):
            pipe.write(f"{line}\n".encode())
            assert next(lines) == line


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
