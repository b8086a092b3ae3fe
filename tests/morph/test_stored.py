"""Taggers that release 0.1.0 stored still open, and tag alike. Never regenerate them.

Both learned the toy language of conftest.py from raw text, and both wrote `tagged-1.conllu`.
"""

from pathlib import Path

import pytest

STORED = Path(__file__).with_name("stored")
TEXT = "old cats saw the old hens .\nold wolves see the old owls ."


@pytest.mark.parametrize("classifier", ["network", "maxent"])
def test_a_tagger_of_format_1_gives_its_stored_output(classifier):
    pytest.importorskip("torch")
    pytest.importorskip("sklearn")
    from tsg.morph.tagger import Tagger

    path = STORED / f"{classifier}-1.morph"
    assert path.read_bytes().startswith(b"tsg tagger 1\n")
    tagged = Tagger.read(path).tag(TEXT, input="tokens")
    assert "".join(map(str, tagged)) == (STORED / "tagged-1.conllu").read_text(encoding="utf-8")
