"""Standard streams, descriptors and pipes are written to, and never replaced."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import tsg
from tsg.cli import parse

TRAIN = "train trees.mrg --preset paper --sweeps 2 --jobs 1"


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "link"])
def test_a_name_for_standard_output_appends_to_a_log(start, workplace, name):
    Path("link").symlink_to("/dev/stdout")
    Path("log").write_text("before\n")
    with Path("log").open("a") as log:
        job = start("-m", "tsg", "convert", "-o", name, stdout=log)
        assert job.communicate("(N a)")[1] == ""
        log.write("after\n")
    assert Path("log").read_text() == "before\n(ROOT (N a))\nafter\n"


def test_a_model_goes_to_a_descriptor(call, workplace):
    with Path("new").open("wb") as file:
        call(f"{TRAIN} -o /dev/fd/{file.fileno()}")
        assert os.fstat(file.fileno()).st_nlink == 1
    assert tsg.Model.read("new").provenance.trees == 40


def test_a_descriptor_that_is_not_open_for_writing_fails_first(call, workplace):
    with Path("gold.cupt").open() as file:
        for number in (file.fileno(), 999, 10**30):
            assert "Bad file descriptor" in call(f"convert text.txt -o /dev/fd/{number}", 1)


def test_a_named_pipe_is_written_to_unless_it_is_the_input(call, workplace):
    os.mkfifo("pipe")
    with ThreadPoolExecutor() as reader:
        received = reader.submit(Path("pipe").read_text, "utf-8")
        call("convert trees.mrg -o pipe")
    assert (received.result().count("\n"), Path("pipe").is_fifo()) == (40, True)
    assert "is an input too" in call("convert pipe -o pipe", 2)


def test_a_device_may_be_both_read_and_written(call, workplace):
    call(f"parse {os.devnull} -m my.tsg -o {os.devnull}")
    assert Path(os.devnull).is_char_device()


@pytest.mark.parametrize(
    "command",
    [
        "graft trees.mrg --list long.txt -o out --report -",
        "graft trees.mrg --list long.txt --report out",
        "export -m my.tsg --format cdec --weights out",
        "export -m my.tsg --format cdec --weights /dev/stdout -o out",
    ],
)
def test_a_file_is_written_though_the_reader_of_another_output_leaves(
    start, call, workplace, command
):
    Path("long.txt").write_text("".join(f"mot{number} absent\n" for number in range(500)))
    call(command)
    expected = Path("out").read_bytes()
    Path("out").unlink()
    reading, writing = os.pipe()
    os.close(reading)
    job = start("-m", "tsg", *command.split(), stdout=writing, stderr=writing)
    os.close(writing)
    assert (job.wait(), Path("out").read_bytes()) == (0, expected)


@pytest.mark.parametrize(
    "error", [ChildProcessError("a worker died"), BrokenPipeError("the scheduler has gone")]
)
def test_a_failure_elsewhere_is_not_blamed_on_the_output(call, workplace, monkeypatch, error):
    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr(parse, "render", fail)
    assert call("parse text.txt -m my.tsg -o out", 1) == str(error)
    assert not Path("out").exists()


def closing(*descriptors):
    return {"preexec_fn": lambda: [os.close(descriptor) for descriptor in descriptors]}


@pytest.mark.parametrize(
    ("command", "descriptor", "message"),
    [
        ("parse -m my.tsg", 0, "standard input is closed; name a file to read"),
        ("explore -m my.tsg", 1, "standard output is closed; name a file with -o"),
        ("convert trees.mrg -o /dev/stdout", 1, "/dev/stdout: Bad file descriptor"),
    ],
)
def test_a_closed_stream_that_is_needed_gets_one_line(run, workplace, command, descriptor, message):
    assert run(*command.split(), status=1, **closing(descriptor)).stderr == f"Error: {message}\n"


def test_closed_streams_that_are_not_needed_do_no_harm(run, call, workplace):
    call(f"{TRAIN} --chains 2 -o expected")
    run(*f"{TRAIN} --chains 2 --jobs 2 -o new".split(), **closing(0, 1, 2))
    assert Path("new").read_bytes() == Path("expected").read_bytes()


def test_a_system_without_sighup(start):
    job = start("-c", "import signal; del signal.SIGHUP; import tsg.__main__", "--help")
    assert ("Usage" in job.communicate()[0], job.returncode) == (True, 0)
