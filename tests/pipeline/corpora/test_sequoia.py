import hashlib
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

from tsg.errors import DataError
from tsg.pipeline.corpora import sequoia
from tsg.pipeline.corpora.sequoia import SOURCES, Download, build_sequoia_mwe

TREES = "( (SENT (NP-SUJ (NPP Zoé) (NPP R0y)) (VN (V rit)) (PP-MOD (P en_douce))))\n"
LAYER = """\
# global.columns = ID FORM LEMMA XPOS HEAD DEPREL PARSEME:MWE
# sent_id = s1
# text = Zoé ROy rit en douce
1\tZoé\tZoé\tNPP\t3\tsuj\t1:NPP|NE-PERS|_
2\tROy\tROy\tNPP\t1\tmod\t1
3\trit\trire\tV\t0\troot\t2:_|MWE-VID|_
4\ten\ten\tP\t3\tmod\t3/1:_|MWE|_
5\tdouce\tdoux\tADJ\t4\tobj\t2;3
"""
GRAFTED = "(ROOT (SENT (NP (NPP Zoé) (NPP ROy)) (VN (V rit)) (MWADV (P en) (ADJ douce))))\n"


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "sources"
    path.mkdir()
    for part, source in SOURCES.items():
        (path / source.name).write_bytes((TREES if part == "trees" else LAYER).encode())
    return path


@pytest.fixture
def served(folder, monkeypatch):
    """The folder on a loopback server, which stands in for every real source."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        sources = {
            part: Download(url, name, hashlib.sha256((folder / name).read_bytes()).hexdigest())
            for part, (_, name, _) in SOURCES.items()
        }
        monkeypatch.setattr(sequoia, "SOURCES", sources)
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield folder
        server.shutdown()


def test_download_and_build(served, tmp_path):
    output = tmp_path / "corpus"
    assert build_sequoia_mwe(output) == {"train": 1, "dev": 1, "test": 1}
    files = {path.name: path.read_text("utf-8") for path in output.iterdir()}
    assert len(files) == 12
    assert files["test.mrg"] == GRAFTED
    assert files["test.tok"] == files["test.txt"] == "Zoé ROy rit en douce\n"
    codes = [line.split("\t")[10] for line in files["test.cupt"].split("\n") if "\t" in line]
    assert codes == ["*", "*", "1:VID", "2:MWADV", "1;2"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [(lambda path: path.write_text("other"), "checksum"), (lambda path: path.unlink(), "failed")],
)
def test_bad_download_writes_nothing(served, tmp_path, damage, message):
    damage(served / SOURCES["dev"].name)
    with pytest.raises(DataError, match=rf"\.dev: .*{message}.*--from"):
        build_sequoia_mwe(tmp_path / "corpus")
    assert not list((tmp_path / "corpus").iterdir())


def test_offline_builds_the_parts_that_are_there(run, folder, tmp_path):
    (folder / SOURCES["test"].name).unlink()
    run("corpus", "sequoia-mwe", "-o", tmp_path / "corpus", "--from", folder)
    assert {path.stem for path in (tmp_path / "corpus").iterdir()} == {"train", "dev"}
    assert (tmp_path / "corpus/dev.mrg").read_text("utf-8") == GRAFTED


def test_offline_refusals(folder, tmp_path):
    with pytest.raises(DataError, match="no layer"):
        build_sequoia_mwe(tmp_path / "corpus", source=tmp_path)
    (folder / SOURCES["trees"].name).write_text("(SENT (N autre))")
    with pytest.raises(DataError, match="line 1: no tree has this sentence"):
        build_sequoia_mwe(tmp_path / "corpus", source=folder)


def test_real_corpus_is_reproduced(corpora, tmp_path):
    counts = build_sequoia_mwe(tmp_path, source=corpora / "sequoia-source")
    assert (counts["train"], counts["dev"]) == (2231, 412)
    for part in ("train", "dev"):
        for name in (f"{part}.{suffix}" for suffix in ("mrg", "tok", "txt", "cupt")):
            assert (tmp_path / name).read_bytes() == (corpora / "sequoia-mwe" / name).read_bytes()
