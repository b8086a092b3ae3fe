"""Models of every format version still open, and mean what they meant. Never regenerate them."""

import json
from pathlib import Path

import pytest

import tsg
from tsg.pipeline.model.migrations import FORMAT_VERSION

STORED = Path(__file__).with_name("stored")


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_stored_model_gives_its_stored_output(version):
    parser = tsg.load(STORED / f"model-{version}.tsg")
    for line in (STORED / f"model-{version}.jsonl").read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        parsed = parser.parse_tokens(record["tokens"])
        assert str(parsed.tree) == record["tree"]
        expected = {tuple(mwe["tokens"]): mwe["probability"] for mwe in record["mwes"]}
        found = {mwe.tokens: mwe.probability for mwe in parsed.mwes}
        assert found == pytest.approx(expected, abs=1e-3)
