"""The Sequoia-MWE corpus: Sequoia's trees with the PARSEME-FR expressions as flat brackets."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote

from tsg.errors import DataError
from tsg.formats.bracket_file import BracketFile
from tsg.formats.conllu_blocks import Block, read_conllu
from tsg.formats.cupt import CUPT_HEADER, mwe_codes
from tsg.formats.files import PathLike
from tsg.formats.outputs import check_outputs
from tsg.formats.writing import replacing_text
from tsg.lang.french.sequoia import REDUNDANT_PHRASES, Code, expression_label, surface_head
from tsg.pipeline.graft.layers import ranges, spelling
from tsg.trees.graft import graft, replace_leaves
from tsg.trees.sentence import Mention
from tsg.trees.tree import Tree


class Download(NamedTuple):
    folder_url: str
    name: str
    sha256: str


_TREES_URL = (
    "https://raw.githubusercontent.com/edupoux/MVA_2020_SL"
    "/c6a90b9d2f5cd0b34d3fcc0ea5ad094aea9f3fd3/TD_%232"
)
_LAYER_URL = (
    "https://raw.githubusercontent.com/Dang-Dinh-NGUYEN/fr-graph-based_biaffine_semantic_parser"
    "/33fccfe15bdf0e2504d06e4b20b6017e6c28b0ea/sequoia"
)
_LAYER_SHA256 = {
    "train": "5ab0875b1275f1e548fde43e0c32dbeed84512cfa151af16d334c32f284dfc7f",
    "dev": "9efe7f323acbe613821edffb05a6ba67a9db41eeb6b2fea2a798feb237b7eacf",
    "test": "7c603fadaa7d07b87ebc431dcccf5b5da53e96429946adfd3a6f907ed1e607a5",
}
SOURCES = {
    "trees": Download(
        _TREES_URL,
        "sequoia-corpus+fct.mrg_strict",
        "77fa507677e8b2057275d199ffa38c58d39cc2a52beaea341254361587c924fc",
    ),
    **{
        part: Download(_LAYER_URL, f"sequoia.deep_and_surf.parseme.frsemcor.simple.{part}", sha256)
        for part, sha256 in _LAYER_SHA256.items()
    },
}


class _Entry(NamedTuple):
    """A sentence in each of the corpus's files, which are named by these fields."""

    mrg: str
    tok: str
    txt: str
    cupt: str


def build_sequoia_mwe(output: PathLike, *, source: PathLike | None = None) -> dict[str, int]:
    """Write each part as `.mrg`, `.tok`, `.txt` and `.cupt`, and return its number of sentences.

    The files of `SOURCES` are downloaded and checked, unless `source` is a folder that holds them.
    Then only the parts that it has are built, and no checksum is enforced.
    """
    folder = Path(output)
    folder.mkdir(parents=True, exist_ok=True)
    # Of `source`, only these files are read, so the parts may be written beside them.
    sources = [] if source is None else [Path(source, file.name) for file in SOURCES.values()]
    outputs = [folder / f"{part}.{suffix}" for part in _LAYER_SHA256 for suffix in _Entry._fields]
    check_outputs(outputs, sources)
    with ExitStack() as stack:
        if source is None:
            source = stack.enter_context(TemporaryDirectory(dir=folder, prefix=".download-"))
            download(SOURCES.values(), source)
        parts = _build(Path(source))
        # No file is replaced before all are written.
        for part, entries in parts.items():
            for suffix in _Entry._fields:
                stream = stack.enter_context(replacing_text(folder / f"{part}.{suffix}"))
                stream.write(CUPT_HEADER if suffix == "cupt" else "")
                stream.writelines(f"{getattr(entry, suffix)}\n" for entry in entries)
    return {part: len(entries) for part, entries in parts.items()}


def download(sources: Iterable[Download], folder: PathLike) -> None:
    """Fetch files into a folder. One that fails its checksum is not kept."""
    import pooch

    cure = "try again, or put the files in a folder and pass --from FOLDER"
    for folder_url, name, sha256 in sources:
        url = f"{folder_url}/{quote(name)}"
        try:
            pooch.retrieve(url, f"sha256:{sha256}", fname=name, path=folder)
        except OSError as error:
            raise DataError(f"{url}: the download failed ({error}); {cure}") from None
        except ValueError:
            raise DataError(f"{url}: the checksum is not {sha256}; {cure}") from None


def _build(folder: Path) -> dict[str, list[_Entry]]:
    layers = {part: folder / SOURCES[part].name for part in _LAYER_SHA256}
    if not any(path.exists() for path in layers.values()):
        raise DataError(f"{folder}: no layer; it needs {SOURCES['train'].name}, .dev or .test")
    trees: dict[str, Tree] = {}
    for tree in BracketFile(folder / SOURCES["trees"].name):
        trees.setdefault(_spelled(tree.words()), tree)
    return {part: list(_entries(path, trees)) for part, path in layers.items() if path.exists()}


def _spelled(words: Iterable[str]) -> str:
    """The two releases differ in where they have the letter O for a zero."""
    return "".join(map(spelling, words)).replace("O", "0")


def _entries(path: Path, trees: Mapping[str, Tree]) -> Iterator[_Entry]:
    for block in read_conllu(path):
        forms, tags = block.column("FORM"), block.column("XPOS")
        if (tree := trees.get(_spelled(forms))) is None:
            problem = f"no tree has this sentence; use the whole of {SOURCES['trees'].name}"
            raise DataError.at(block.source, block.line, problem)
        brackets, categories = _mentions(block)
        grafted, _ = graft(_retokenised(tree, forms, tags), brackets, REDUNDANT_PHRASES)
        tokens = " ".join(forms)
        text = block.comment("text") or tokens
        yield _Entry(str(grafted), tokens, text, _cupt(block, text, categories))


def _retokenised(tree: Tree, forms: list[str], tags: list[str]) -> Tree:
    """The tree with each leaf replaced by the tokens that start inside it."""
    ends = [end for _, end in ranges(map(spelling, tree.words()))]
    replacements: list[list[Tree]] = [[] for _ in ends]
    for form, tag, (start, _) in zip(forms, tags, ranges(map(spelling, forms)), strict=True):
        replacements[bisect_right(ends, start)].append(Tree(tag, (), form))
    return replace_leaves(tree, replacements)


def _mentions(block: Block) -> tuple[list[Mention], list[Mention]]:
    """A sentence's MWEs with their bracket labels, and with their labels in cupt."""
    tags = block.column("XPOS")
    heads = list(map(surface_head, block.column("HEAD"), block.column("DEPREL")))
    if not block.is_annotated:
        problem = "this sentence has no MWE annotation; use Sequoia's PARSEME-FR layer"
        raise DataError.at(block.source, block.line, problem)
    brackets, categories = [], []
    for text, tokens in block.mentions():
        code = Code.parse(text)
        if code.is_expression:
            label = expression_label(code, tokens, tags, heads)
            brackets.append(Mention(label, tokens))
            categories.append(Mention(code.verbal_category or label, tokens))
    return brackets, categories


def _cupt(block: Block, text: str, mentions: list[Mention]) -> str:
    lines = [f"# source_sent_id = . . {block.comment('sent_id') or '.'}", f"# text = {text}"]
    columns = [block.column(name) for name in ("ID", "FORM", "LEMMA", "XPOS")]
    codes = mwe_codes(mentions, len(block.words))
    for number, form, lemma, tag, code in zip(*columns, codes, strict=True):
        lines.append(f"{number}\t{form}\t{lemma}\t_\t{tag}\t_\t_\t_\t_\t_\t{code}")
    return "\n".join([*lines, ""])
