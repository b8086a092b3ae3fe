"""Training from end to end: which steps to run, in what order, and what to keep of them."""

from __future__ import annotations

import hashlib
import logging
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from importlib.metadata import version
from typing import Any, NamedTuple, get_type_hints

from tsg.errors import DataError, SettingError
from tsg.formats.files import (
    STANDARD_STREAM,
    PathLike,
    as_paths,
    is_device,
    read_lines,
    source_name,
)
from tsg.formats.outputs import check_outputs
from tsg.formats.treebank import read_treebank
from tsg.induce.chain import Chain
from tsg.lang.languages import LANGUAGES, language_of
from tsg.mwe.association import Counts
from tsg.mwe.finder import COUNTED, Finder
from tsg.mwe.fitting import fit_weights
from tsg.parallel.tasks import Task
from tsg.parallel.workers import Workers
from tsg.pipeline.batches import map_sentences
from tsg.pipeline.checkpoints import Checkpoint, checkpoint_folder
from tsg.pipeline.listed import read_lexicon
from tsg.pipeline.model import Model
from tsg.pipeline.parser import Parser
from tsg.pipeline.settings import Settings, choose_settings
from tsg.pipeline.trainer import FOLDS, Preparer, Trainer
from tsg.pipeline.training_data import gold_sentences, layers_beside, provenance
from tsg.trees.sentence import Sentence
from tsg.trees.tree import Tree

_log = logging.getLogger(__name__)


class Progress(NamedTuple):
    stage: str
    done: int
    total: int
    log_likelihood: float | None = None
    fragments: int | None = None


def train(
    treebank: PathLike | Iterable[PathLike] | Iterable[Tree],
    output: PathLike | None = None,
    *,
    mwes: PathLike | Iterable[PathLike] | None = None,
    lexicon_file: PathLike | None = None,
    text: PathLike | Iterable[PathLike] = (),
    encoding: str = "utf-8",
    list_encoding: str = "utf-8",
    ids: PathLike | None = None,
    part: str | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress: Callable[[Progress], object] = lambda progress: None,
    **settings: object,
) -> Model:
    """Learn a model from treebank files or from trees. `settings` include `preset` and `seed`.

    With an `output`, the model is saved there, and the same call resumes an interrupted run.
    `mwes` are cupt files with all the MWEs; by default, those named like the treebanks.
    `lexicon_file` lists more expressions to look for, and `text` is raw text to count n-grams in.
    `list_encoding` is that of the list, and `encoding` that of all the other files.
    """
    chosen = choose_settings(settings)
    given: list[Any] = as_paths(treebank)  # type: ignore[arg-type]
    paths = [path for path in given if not isinstance(path, Tree)]
    texts = as_paths(text)
    if texts and not set(chosen.evidence) & set(COUNTED):
        raise SettingError(f"raw text only serves the evidence {', '.join(COUNTED)}; add one")
    if mwes and not chosen.evidence:
        raise SettingError(
            "these settings weigh no evidence, so they learn from brackets alone; drop --mwes"
        )
    if lexicon_file and "training" not in chosen.evidence:
        raise SettingError("a lexicon needs the evidence called training; drop it or add that")
    layers = as_paths(mwes) if mwes is not None else layers_beside(paths) if chosen.evidence else []
    inputs = [*paths, *layers, *texts, *filter(None, [lexicon_file, ids])]
    for path in texts:
        if path == STANDARD_STREAM or is_device(path):
            raise SettingError(f"{path} is read twice, so it can't be a pipe; give a file or a .gz")
    if output == STANDARD_STREAM:
        raise SettingError("a model does not go to standard output; name a file")
    check_outputs([output], inputs, work_folder=checkpoint_folder(output))

    trees = [tree for tree in given if isinstance(tree, Tree)]
    if paths:
        trees += read_treebank(paths, encoding=encoding, ids=ids, part=part)
    prepared = prepare(trees, paths, layers, chosen, encoding)
    entries = read_lexicon(lexicon_file, list_encoding) if lexicon_file else []
    if not _folds(prepared):
        evidence_files = {"a lexicon": lexicon_file, "raw text": texts, "--mwes": mwes}
        if name := next(filter(evidence_files.get, evidence_files), None):
            raise SettingError(f"{name} needs a treebank with MWEs and {FOLDS} trees; drop it")
        if layers:
            _log.warning("Without MWEs and %d trees, the model learns from brackets alone.", FOLDS)
    description = {name: repr(value) for name, value in asdict(prepared.settings).items()}
    description |= {"data": prepared.provenance.sha256, "version": version("tsg-mwe")}
    description["raw text"] = _digest(texts, encoding)
    with Checkpoint(output, description) as checkpoint:
        model = _Run(checkpoint, jobs, scheduler, progress).model(prepared, texts, encoding)
        if lexicon_file:
            parser = Parser(model)
            parser.add_entries(entries)
            model = parser.model
        if output is not None:
            model.save(output)
    return model


def _digest(texts: Sequence[PathLike], encoding: str) -> str:
    digest = hashlib.sha256()
    for path in texts:
        has_words = False
        for line in read_lines(path, encoding):
            digest.update(f"{line}\n".encode())
            has_words = has_words or bool(line.strip())
        if not has_words:
            raise DataError(f"{source_name(path)}: no text to count n-grams in; drop this --text")
    return digest.hexdigest()


def prepare(
    trees: Sequence[Tree],
    paths: Sequence[PathLike],
    layers: Sequence[PathLike],
    settings: Settings,
    encoding: str,
) -> Preparer:
    if not trees:
        raise DataError("there are no trees to train on")
    language = LANGUAGES.get(settings.language) or language_of(trees)
    splits = tuple(name for name in settings.splits if name in language.splits)
    settings = replace(settings, language=language.name, splits=splits)
    sentences = gold_sentences(trees, language, layers, encoding)
    data = provenance(sentences, [source_name(path) for path in (*paths, *layers)])
    _log.info("Read %d trees, %d tokens and %d MWEs.", data.trees, data.tokens, data.mwes)
    if layers:
        _log.info("The MWEs come from %s.", ", ".join(map(str, layers)))
    _log.info("Training the preset %s with the %s defaults.", settings.preset, language.title)
    if not data.mwes:
        _log.warning("The treebank has no MW brackets, so the model will find no MWEs.")
    words = Counter(key.lower() for sentence in sentences for key in sentence.keys)
    return Preparer(settings=settings, provenance=data, sentences=sentences, word_counts=words)


def _folds(prepared: Preparer) -> range:
    """The folds on which evidence is weighed: none if there is nothing to weigh it by."""
    data = prepared.provenance
    return range(FOLDS if prepared.settings.evidence and data.mwes and data.trees >= FOLDS else 0)


@dataclass
class _Run:
    checkpoint: Checkpoint
    jobs: int | None
    scheduler: str | None
    progress: Callable[[Progress], object]

    def model(self, prepared: Preparer, texts: Sequence[PathLike], encoding: str) -> Model:
        tagging = prepared.settings.lexicon == "tagger"
        if tagging:
            steps: list[Task] = [(Preparer.compile_dictionary,), (Preparer.compile_compounds,)]
            steps.append((Preparer.transform,))
            dictionary, compounds, trees = self._stage("dictionary", prepared, steps)
            prepared = replace(prepared, dictionary=dictionary, compounds=compounds)
        else:
            trees = prepared.transform()
        trainer = Trainer.of(prepared, trees)
        chains = self._sample(trainer)
        traces = tuple(chain.trace for chain in chains)
        if not tagging:
            return replace(trainer.model(trainer.grammar(chains), None, None), traces=traces)

        steps = [(Trainer.grammar, chains), (Trainer.tagger,)]
        steps += [(Trainer.tag_held_out, fold) for fold in range(FOLDS)]
        grammar, tagger, *tagged = self._stage("tagger", trainer, steps)
        trainer = replace(trainer, tags=[tags for _, tags in tagged])

        steps = [(Trainer.parse_held_out, fold, tagged[fold][0]) for fold in _folds(trainer)]
        *held_out, span_model = self._stage(
            "spans and folds", trainer, [*steps, (Trainer.span_model,)]
        )
        model = replace(trainer.model(grammar, tagger, span_model), traces=traces)
        if not held_out:
            return model

        if texts:
            trainer = replace(trainer, text_counts=[self._count(model, texts, encoding)])
        steps = [(Trainer.observe, fold, pieces) for fold, pieces in enumerate(held_out)]
        *observed, evidence = self._stage("evidence", trainer, [*steps, (Trainer.evidence,)])
        weights = fit_weights([found for fold in observed for found in fold])
        return replace(model, finder=Finder(evidence, weights))

    def _stage(self, stage: str, shared: Preparer, steps: Sequence[Task]) -> list[Any]:
        """The results of some steps. Those in the checkpoint are not run again."""
        tasks = {f"{stage.split()[0]}-{index}": step for index, step in enumerate(steps)}
        types = {name: get_type_hints(task[0])["return"] for name, task in tasks.items()}
        results = self.checkpoint.load(types)
        missing = {name: task for name, task in tasks.items() if name not in results}
        self.progress(Progress(stage, len(results), len(tasks)))
        with Workers(shared, self.jobs, self.scheduler) as workers:
            for name, result in zip(missing, workers.map(missing.values()), strict=True):
                self.checkpoint.save(name, result)
                results[name] = result
                self.progress(Progress(stage, len(results), len(tasks)))
        return [results[name] for name in tasks]

    def _sample(self, trainer: Trainer) -> list[Chain]:
        settings = trainer.settings
        names = [f"chain-{number}" for number in range(settings.chains if settings.sweeps else 0)]
        chains = list(map(self.checkpoint.load(dict.fromkeys(names, Chain)).get, names))
        done = [len(chain.trace) if chain else 0 for chain in chains]
        with Workers(trainer, self.jobs if len(names) > 1 else 1, self.scheduler) as workers:
            while running := [n for n, sweeps in enumerate(done) if sweeps < settings.sweeps]:
                tasks = [(Trainer.advance, number, chains[number]) for number in running]
                for number, chain in zip(running, workers.map(tasks), strict=True):
                    self.checkpoint.save(names[number], chain)
                    chains[number], done[number] = chain, len(chain.trace)
                    log_likelihood, fragments = chain.trace[-1, :2]
                    total = len(names) * settings.sweeps
                    self.progress(
                        Progress("sweeps", sum(done), total, log_likelihood, int(fragments))
                    )
        return [chain for chain in chains if chain]

    def _count(self, model: Model, texts: Sequence[PathLike], encoding: str) -> Counts:
        counts: Counts | None = self.checkpoint.load({"text": Counts}).get("text")
        if counts is not None:
            return counts
        parser = Parser(model)
        sentences = parser.read_files(texts, encoding=encoding)
        counts = Counts.total(
            map_sentences(parser, _count_sentence, sentences, self.jobs, self.scheduler)
        )
        self.checkpoint.save("text", counts)
        return counts


def _count_sentence(parser: Parser, sentence: Sentence) -> Counts:
    return Counts.of(piece.view for piece in parser.analyse(sentence))
