import os
import pickle
import signal

import pytest

from tsg.parallel import process
from tsg.parallel.workers import Workers

PARSE = """
import tsg
parser = tsg.load()
text = "Il part en effet.\\n" * 250
alone = parser.parse(text, input="lines")
"""
COMPARE = 'print(parser.parse(text, input="lines", jobs=2) == alone)\n'


@pytest.fixture
def output_of(start, tmp_path):
    """Run a script from a file, with no guard on `__main__`, as users write them."""

    def run_script(text):
        script = tmp_path / "script.py"
        script.write_text(text)
        output, messages = start(script).communicate(timeout=120)
        assert messages == ""
        return output

    return run_script


def die_while_answering(shared):
    def write_half(pipe, message):
        os.write(pipe.fileno(), pickle.dumps(message)[: len(message) // 2])
        os.kill(os.getpid(), signal.SIGKILL)

    process._write = write_half
    return "answer" * 100


def test_a_death_in_mid_answer_is_an_error_and_not_a_hang(either_start):
    with pytest.raises(ChildProcessError, match=r"died \(Killed"), Workers(0, 2) as workers:
        list(workers.map([(die_while_answering,)]))


def test_a_task_that_prints_does_not_spoil_its_answer(either_start):
    with Workers(1, 2) as workers:
        assert list(workers.map([(os.write, b"noise\n")] * 3)) == [6] * 3


def test_a_parser_that_another_thread_is_using(output_of):
    other_thread = """
import threading
stop = threading.Event()
def keep_parsing():
    while not stop.wait(0.0001):
        parser.parse("La réunion du conseil général a eu lieu, à côté du chemin de fer " * 5)
threading.Thread(target=keep_parsing).start()
"""
    assert output_of(PARSE + other_thread + COMPARE * 3 + "stop.set()") == "True\n" * 3


def test_a_parser_that_another_thread_is_halfway_through(output_of):
    """The other thread stops inside the decoder just when the workers are about to start."""
    script = """
import sys, threading, time
inside = threading.Event()
def pause_in_decoder(frame, event, argument):
    if frame.f_globals["__name__"].startswith("tsg.decode") and not inside.is_set():
        inside.set()
        time.sleep(2)
def parse_slowly():
    sys.setprofile(pause_in_decoder)
    parser.parse("Il pleut.")
def sentences():
    for number, sentence in enumerate(parser.read(text.splitlines(), "<text>", input="lines")):
        if number == 200:
            threading.Thread(target=parse_slowly).start()
            inside.wait()
        yield sentence
print(list(parser.parse_sentences(sentences(), jobs=2)) == alone)
"""
    assert output_of(PARSE + script) == "True\n"


def test_a_lock_that_another_thread_holds_outside_the_shared_object(output_of, tmp_path):
    (tmp_path / "guarded.py").write_text("""
import threading
LOCK = threading.Lock()
def double(number):
    with LOCK:
        return 2 * number
""")
    script = """
import threading, guarded
from tsg.parallel.workers import Workers
held = threading.Event()
def hold():
    with guarded.LOCK:
        held.set()
        threading.Event().wait()
threading.Thread(target=hold, daemon=True).start()
held.wait()
with Workers(21, 2) as workers:
    print(*workers.map([(guarded.double,)]))
"""
    assert output_of(script) == "42\n"


def test_workers_are_forked_beside_a_progress_bar_and_after_other_workers(output_of):
    """A lambda does not pickle, so only a fork can share it."""
    script = """
import io, tqdm
from tsg.parallel.batches import map_batches
def call(function, numbers):
    return list(map(function, numbers))
for _ in tqdm.trange(2, file=io.StringIO()):
    print(sum(map_batches(lambda number: 2, call, range(500), size=abs, batch_size=9, jobs=2)))
"""
    assert output_of(script) == "1000\n1000\n"


@pytest.mark.parametrize(
    "missing",
    ["signal.SIGHUP", "signal.pthread_sigmask", "os.fork", "signal.SIGHUP, os.fork, os.setsid"],
)
def test_a_system_that_lacks_what_windows_lacks(output_of, missing):
    assert output_of(f"import os, signal\ndel {missing}\n{PARSE}{COMPARE}") == "True\n"


@pytest.mark.parametrize("prelude", ["", "del os.fork"], ids=["forked", "fresh"])
def test_workers_end_in_mid_task_when_their_parent_is_killed(start, prelude):
    script = f"""
import os, time
from tsg.parallel.workers import Workers
{prelude}
with Workers(1000, 2) as workers:
    for result in workers.map([(abs,), (abs,), (time.sleep,), (time.sleep,)]):
        print(result, flush=True)
"""
    job = start("-c", script)
    assert [job.stdout.readline() for _ in range(2)] == ["1000\n"] * 2
    job.kill()
    # The workers hold standard error too, so it closes only when all have ended.
    assert job.communicate(timeout=60) == ("", "")
