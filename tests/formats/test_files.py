import gzip
import os
import sys

import pytest

from tsg.errors import DataError
from tsg.formats import files
from tsg.formats.files import read_lines

TEXT = "un\n\nété\n"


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


def test_a_fault_far_into_a_file_follows_the_lines_before_it(tmp_path):
    lines = [f"line {number}" for number in range(1, 3000)]
    (tmp_path / "a").write_bytes("\r\n".join([*lines, "\0", "more"]).encode())
    read = []
    with pytest.raises(DataError, match="line 3000: a NUL"):
        read.extend(read_lines(tmp_path / "a"))
    assert read == lines
