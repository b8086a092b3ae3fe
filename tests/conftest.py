import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import tsg

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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
