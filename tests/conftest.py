import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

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
