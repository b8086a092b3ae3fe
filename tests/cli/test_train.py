import json
import os
import resource
import signal

import pytest

from tsg.pipeline.model import Model
from tsg.pipeline.train.reading import MAX_TREE_TOKENS

QUICK = ("--set", "language=neutral", "--chains", 2)
"""All the stages of `best`, without the time that a dictionary and word lists take."""
PAPER = ("--preset", "paper", "--chains", 2, "--sweeps", 100)

# The real command, with a signal timed to the moment when the result of a task is saved.
SIGNALLED = """
import multiprocessing, os, sys
from tsg.cli import main
from tsg.pipeline.train.checkpoints import Checkpoint

task, target, number = (sys.argv.pop(1) for _ in range(3))
save = Checkpoint.save

def save_and_signal(self, name, record):
    save(self, name, record)
    if name == task:
        workers = [worker.pid for worker in multiprocessing.active_children()]
        for pid in {"all": [0], "parent": [os.getpid()], "workers": workers}[target]:
            os.kill(pid, int(number))

Checkpoint.save = save_and_signal
main()
"""


@pytest.fixture
def model(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out/model.tsg"


@pytest.fixture
def train(run, demo_treebank, model):
    return lambda *arguments, **options: run(
        "train", demo_treebank, "-o", model, *arguments, **options
    )


@pytest.fixture
def interrupt(start, demo_treebank, model):
    def interrupt_at(task, target, number, *arguments, status=None, **options):
        command = ("train", demo_treebank, "-o", model, "--jobs", 2, *arguments)
        process = start("-c", SIGNALLED, task, target, int(number), *command, **options)
        # Workers hold the pipes too, so an orphan would keep this waiting.
        _, messages = process.communicate(timeout=300)
        assert process.returncode == (status or -number), messages
        assert "Traceback" not in messages
        return messages

    return interrupt_at


def hash_seed(seed):
    return os.environ | {"PYTHONHASHSEED": str(seed)}


def test_best_survives_every_signal_at_every_stage(interrupt, train, model, demo_model):
    model.write_text("the old model")
    interruptions = [
        ("preparing-0", "parent", signal.SIGTERM),
        ("chain-3", "all", signal.SIGINT),
        ("chain-20", "parent", signal.SIGKILL),
        ("tagging-2", "all", signal.SIGKILL),
        ("parsing-1", "all", signal.SIGTERM),
        ("weighing-1", "all", signal.SIGHUP),
        ("weighing-5", "parent", signal.SIGINT),
    ]
    for seed, (task, target, number) in enumerate(interruptions):
        messages = interrupt(task, target, number, env=hash_seed(seed))
        assert ("Resuming" in messages) == (seed > 0)
        if number != signal.SIGKILL:
            assert f"The same command resumes from {model}.checkpoint" in messages
        assert model.read_text() == "the old model"
    train("--jobs", 1)
    assert model.read_bytes() == demo_model("best").read_bytes()
    assert list(model.parent.iterdir()) == [model]


@pytest.mark.parametrize("preset", ["paper", "splits", "ngram"])
def test_the_bytes_depend_on_the_seed_alone(train, model, preset):
    found = []
    for jobs, seed in [(1, 0), (3, 0), (1, 1)]:
        train("--preset", preset, *QUICK, "--jobs", jobs, "--seed", seed, env=hash_seed(jobs))
        found.append(model.read_bytes())
    assert found[0] == found[1] != found[2]


def test_counts_of_raw_text_resume(interrupt, train, model, tmp_path):
    text = tmp_path / "text"
    text.write_text("Le conseil municipal examine une pomme de terre.\n" * 700)
    arguments = ("--preset", "ngram", *QUICK, "--text", text)
    train(*arguments, "--jobs", 1)
    expected = model.read_bytes()
    interrupt("text", "all", signal.SIGKILL, *arguments)
    train(*arguments)
    assert model.read_bytes() == expected


def test_a_chain_resumes_after_its_worker_dies_and_its_result_is_damaged(interrupt, train, model):
    train(*PAPER)
    expected = model.read_bytes()
    messages = interrupt("chain-1", "workers", signal.SIGKILL, *PAPER, status=1)
    assert messages.count("Error") == 1
    assert "a worker died (Killed)" in messages
    assert "The same command resumes" in messages
    (saved,) = model.parent.glob("*.checkpoint/chain-0*")
    saved.write_bytes(saved.read_bytes()[:-9])
    assert "damaged, so that work is done again" in train(*PAPER).stderr
    assert model.read_bytes() == expected


def test_another_runs_checkpoint_is_refused_and_kept(interrupt, train, demo_treebank):
    interrupt("chain-0", "all", signal.SIGKILL, *PAPER)
    assert "with other seed;" in train(*PAPER, "--seed", 1, status=1).stderr
    assert "with other stop;" in train(*PAPER, "--set", "stop=0.5", status=1).stderr
    assert "with other data;" in train(*PAPER, demo_treebank, status=1).stderr
    assert "Resuming" in train(*PAPER).stderr


def test_a_checkpoint_that_was_cut_off_at_its_start(run_here, demo_treebank, model):
    record = model.parent / "model.tsg.checkpoint/run"
    record.parent.mkdir()
    record.touch()
    run_here("train", demo_treebank, "-o", model, *PAPER, "--jobs", 1)
    assert list(model.parent.iterdir()) == [model]


def test_a_folder_in_the_checkpoints_place_is_left_alone(train, model):
    notes = model.parent / "model.tsg.checkpoint/notes"
    notes.parent.mkdir()
    notes.touch()
    assert "move it away" in train(*PAPER, status=1).stderr
    assert notes.exists()


@pytest.mark.parametrize(
    ("output", "status", "message"),
    [
        ("nowhere/model.tsg", 1, "nowhere/model.tsg: No such file"),
        ("trees/a.mrg/model.tsg", 2, "is in the input folder trees"),
        ("trees/a.mrg", 2, "is in the input folder trees"),
        ("trees", 2, "is a directory"),
        ("-", 2, "name a file"),
    ],
)
def test_a_bad_output_fails_before_the_treebank_is_read(
    run_here, tmp_path, output, status, message
):
    (tmp_path / "trees").mkdir()
    (tmp_path / "trees/a.mrg").write_text("no tree")
    assert message in run_here("train", "trees", "-o", output, cwd=tmp_path, status=status).stderr


@pytest.mark.parametrize("preset", ["splits", "paper"], ids=["in the model", "in a checkpoint"])
def test_a_full_disk_leaves_the_old_model_whole(train, model, demo_model, preset):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    model.write_text("the old model")
    assert "File too large" in train("--preset", preset, preexec_fn=fill_disk, status=1).stderr
    assert model.read_text() == "the old model"
    train("--preset", preset)
    assert model.read_bytes() == demo_model(preset).read_bytes()
    assert list(model.parent.iterdir()) == [model]


def test_options_override_assignments_and_both_override_a_file(train, model, tmp_path):
    config = tmp_path / "settings.toml"
    lines = ['\ufeffpreset = "paper"', "sweeps = 9", "stop = 0.1", "concentration = 3", "seed = 4"]
    config.write_text("\r\n".join(lines))
    assignments = ["sweeps=5", "stop = 0.8", "splits=tagPA,markDe", "word_penalty=false"]
    train("--config", config, "--sweeps", 2, *[f"--set={text}" for text in assignments])
    found = Model.read(model).settings
    assert (found.preset, found.seed, found.concentration) == ("paper", 4, 3)
    assert (found.stop, found.splits, found.word_penalty) == (0.8, ("tagPA", "markDe"), False)
    assert found.sweeps == 2


@pytest.mark.parametrize(
    ("arguments", "config", "message"),
    [
        ("--set stop", "", "NAME=VALUE"),
        ("--set stpo=0.5", "", "no setting is called 'stpo'"),
        ("--set stop=1", "", "above 0 and below 1, or 'resample'"),
        ("--set stop=nan", "", "stop can't be 'nan'"),
        ("--set splits=markAll", "", "no split is called 'markAll'"),
        ("--set lexicon=smoothed", "", "span_weight = 0"),
        ("--set binarise=up", "", "give 'left' or 'right'"),
        ("--set evidence=grammar,luck", "", "or 'grammar' or"),
        ("--set word_penalty=oui", "", "give true or false"),
        ("--chains 0", "", "a whole number from 1 up to"),
        ("--seed -1", "", "seed can't be -1"),
        ("", "sweeps = 2\nstop 0.5", "line 2"),
        ("", "[train]\nsweeps = 2", "no setting is called 'train'"),
        ("", 'preset = "bets"', "no preset is called 'bets'"),
        ("--text settings.toml", "", "raw text only serves"),
        ("--preset ngram --text /dev/stdin", "", "can't be a pipe"),
        ("--mwes settings.toml --no-mwes", "", "exclude each other"),
    ],
)
def test_bad_settings(run_here, demo_treebank, model, tmp_path, arguments, config, message):
    (tmp_path / "settings.toml").write_text(config)
    command = ("train", demo_treebank, "-o", model, "--config", "settings.toml")
    result = run_here(*command, *arguments.split(), cwd=tmp_path, status=2)
    assert message in result.stderr
    assert not list(model.parent.iterdir())


def flat(words):
    return f"(S {' '.join(f'(N w{number % 7})' for number in range(words))})"


ODD_TREEBANKS = {
    "one tree": "(S (MWN (N a) (N b)) (V c))",
    "one word": "(N a)",
    "no MWE": "(S (NP (N a) (N b)) (V c))\n" * 6,
    "1,000 children": f"{flat(1000)}\n" + "(S (MWN (N a) (N b)) (V c))\n" * 5,
    "unary cycles": "(S (A (B (A (N a)))) (S (S (N b))) (MWN (N c) (N a)))\n" * 6,
    "odd MWEs": "(S (MWN (NP (N a) (N b))) (MWV (V c)))\n(MWN (MWN (N a) (N b)) (V c))\n" * 3,
    "a phrase under an MWE": "(S (MWN (NP (N a) (N b))) (V c))\n" * 6,
    "tags that are labels": "(S (N (N a) (S b)) (ROOT c) (MWN (N S) (MWN N)))\n" * 6,
}


@pytest.mark.parametrize("preset", ["best", "paper"])
@pytest.mark.parametrize("trees", ODD_TREEBANKS.values(), ids=ODD_TREEBANKS)
def test_odd_treebanks_give_a_model_that_parses(run_here, model, trees, preset):
    options = ("--sweeps", 4, "--chains", 2, "--jobs", 1)
    trained = run_here("train", "-", "-o", model, "--preset", preset, *options, stdin=trees)
    assert ("will find no MWEs" in trained.stderr) == ("MW" not in trees)
    assert "language-neutral" in trained.stderr
    assert "Warning" not in trained.stderr
    lines = ["a b c", "c", "b z w1 a a"]
    parsed = run_here(
        "parse", "-m", model, "--input=tokens", "--format=jsonl", stdin="\n".join(lines)
    )
    records = [json.loads(line) for line in parsed.stdout.splitlines()]
    assert [record["text"] for record in records] == lines
    assert all(len(record["tags"]) == len(record["tokens"]) for record in records)
    assert "MW" in trees or not any(record["mwes"] for record in records)


@pytest.mark.parametrize(
    ("trees", "message"),
    [
        ("", "no trees"),
        ("(S (N a))\n(S (N a))\n(S (N a)\n" + "(S (N a))\n" * 37, "line 3"),
        (flat(MAX_TREE_TOKENS + 1), "tree 1 (w0 w1"),
        ("(S " * 100 + "(N a)" + ")" * 100, "levels deep"),
    ],
    ids=["empty", "unclosed", "long", "deep"],
)
def test_bad_treebanks_train_nothing(run_here, model, trees, message):
    assert message in run_here("train", "-", "-o", model, stdin=trees, status=1).stderr
    assert not list(model.parent.iterdir())


def test_a_lexicon_that_could_not_be_used_is_refused_before_the_work(run_here, model, tmp_path):
    (tmp_path / "list").write_text("a b\n")
    arguments = ("train", "-", "-o", model, "--lexicon", tmp_path / "list")
    assert "needs a treebank with MWEs" in run_here(*arguments, stdin=flat(3), status=2).stderr
    assert not list(model.parent.iterdir())
