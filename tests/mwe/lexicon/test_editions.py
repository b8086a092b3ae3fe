"""A model keeps the edition of each shipped list that it was trained with."""

from dataclasses import replace

import pytest

from tsg import Model
from tsg.errors import DataError
from tsg.mwe.lexicon import word_lists
from tsg.mwe.lexicon.word_lists import shipped_list
from tsg.mwe.sources.lists import Lists


def test_training_records_the_checksums(demo_model):
    lists = Model.read(demo_model()).finder.source(Lists)
    assert lists.checksums["dela"] == shipped_list("dela").checksum


def test_a_missing_edition_is_refused():
    with pytest.raises(DataError, match="another edition of the list 'freedict'"):
        Lists(("freedict",), checksums={"freedict": 1})


def test_an_earlier_edition_is_found_by_its_checksum(tmp_path, monkeypatch):
    earlier = replace(shipped_list("freedict"), checksum=0xAB)
    (tmp_path / "freedict.000000ab.list").write_bytes(earlier.to_bytes())
    monkeypatch.setattr(word_lists, "shipped_list_path", lambda name: tmp_path / f"{name}.list")
    assert shipped_list("freedict", 0xAB).checksum == 0xAB
