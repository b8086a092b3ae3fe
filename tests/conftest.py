import logging
import os
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryFile

import pytest
from hypothesis import settings

import tsg
import tsg.cli

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--list-skips", metavar="FILE", help="list skipped tests, for `pytest @FILE`")
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_make_parametrize_id(val, argname):
    """xdist needs a test's name to be the same in every process, but gzip's bytes hold the time."""
    return argname if isinstance(val, bytes) else None


def pytest_sessionfinish(session):
    if hasattr(session.config, "workerinput"):  # one of xdist's workers, which sees only some tests
        return
    options = session.config.option
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    skipped = sorted({test.nodeid.partition("[")[0] for test in reporter.stats.get("skipped", [])})
    if options.list_skips:
        Path(options.list_skips).write_text("".join(f"{test}\n" for test in skipped))
    if options.no_skips and skipped:
        reporter.write_line(f"\nSkipped, which --no-skips forbids: {', '.join(skipped)}", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def corpora():
    """The folder of real corpora, which the repository does not hold."""
    if "TSG_CORPORA" not in os.environ:
        pytest.skip("set TSG_CORPORA to test on the real corpora")
    return Path(os.environ["TSG_CORPORA"])


@pytest.fixture(scope="session")
def run():
    """Run `tsg` as a user would, and check its exit status."""

    def run_tsg(*arguments, stdin="", status=0, **options):
        result = subprocess.run(
            [sys.executable, "-m", "tsg", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            **options,
        )
        assert result.returncode == status, result.stderr
        assert "Traceback" not in result.stderr
        return result

    return run_tsg


@pytest.fixture(scope="session")
def run_here():
    """Like `run`, but in this process, which saves the imports. The streams are files."""

    def run_tsg(*arguments, stdin="", status=0, cwd="."):
        with ExitStack() as stack, pytest.MonkeyPatch.context() as patch:
            streams = []
            for name in ("stdin", "stdout", "stderr"):
                streams.append(stack.enter_context(TemporaryFile("w+", encoding="utf-8")))
                patch.setattr(sys, name, streams[-1])
            sys.stdin.write(stdin)
            sys.stdin.seek(0)
            patch.chdir(cwd)
            log = logging.getLogger("tsg")
            patch.setattr(log, "handlers", [logging.StreamHandler()])
            stack.callback(log.setLevel, log.level)
            log.setLevel(logging.INFO)
            with pytest.raises(SystemExit) as end:
                tsg.cli.tsg.main(list(map(str, arguments)), "tsg")
            for stream in streams:
                stream.seek(0)
            _, output, messages = (stream.read() for stream in streams)
        assert end.value.code == status, messages
        return subprocess.CompletedProcess(arguments, status, output, messages)

    return run_tsg


def heed_signals():
    """A shell's background jobs inherit an ignored Ctrl-C, and nohup's an ignored hang-up."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


@pytest.fixture
def start():
    """Start Python on some arguments in a process group of its own, which ends with the test."""
    started = []

    def start_python(*arguments, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            encoding="utf-8",
            start_new_session=True,
            preexec_fn=heed_signals,
            **pipes | options,
        )
        started.append(process)
        return process

    yield start_python
    for process in started:
        with suppress(ProcessLookupError, BrokenPipeError), process:
            os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture(scope="session")
def demo_treebank():
    return Path(__file__).parents[1] / "docs/examples/demo.mrg"


@pytest.fixture(scope="session")
def demo_model(demo_treebank, tmp_path_factory):
    """The file of a preset's model of the demo treebank, trained on first use."""
    folder = tmp_path_factory.mktemp("models")

    def model_file(preset="best"):
        path = folder / f"{preset}.tsg"
        if not path.exists():
            tsg.train(demo_treebank, path, preset=preset)
        return path

    return model_file
