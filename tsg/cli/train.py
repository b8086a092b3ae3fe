import logging
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource
from tqdm import tqdm

from tsg.cli import destinations, options
from tsg.pipeline.model import shipped_model
from tsg.pipeline.model.overrides import parse_assignments
from tsg.pipeline.model.settings import PRESETS, Settings, choose_settings, read_settings
from tsg.pipeline.train.adapting import adapt
from tsg.pipeline.train.run import train
from tsg.pipeline.train.stages import Progress

_OF_ADAPTING = (
    *("treebanks", "output", "base", "corrections"),
    *("mwes", "no_mwes", "relations", "lexicon", "encoding", "list_encoding", "jobs"),
)


class Bars:
    """A progress bar for each stage in turn, shown only on a terminal."""

    def __init__(self) -> None:
        self._stage = ""
        self._bar: tqdm[Any] | None = None

    def __call__(self, progress: Progress) -> None:
        if self._bar is None or progress.stage != self._stage:
            self._stage = progress.stage
            self._bar = tqdm(desc=f"{progress.stage:15}", total=progress.total, disable=None)
        summary = ""
        if progress.fragments is not None:
            summary = (
                f"log-likelihood {progress.log_likelihood:,.0f}, {progress.fragments:,} fragments"
            )
        self._bar.set_postfix_str(summary, refresh=False)
        self._bar.update(progress.done - self._bar.n)
        if progress.done == progress.total:
            self._bar.close()
            if self._bar.disable and summary:
                logging.getLogger("tsg").info("After %d sweeps: %s.", progress.done, summary)


class _ModelOrName(click.Path):
    """A model file, or `french` for the shipped model if no file has that name."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        is_shipped = value == "french" and not Path(value).is_file()
        return super().convert(str(shipped_model(value)) if is_shipped else value, param, ctx)


def _refuse_options_of_training() -> None:
    context = click.get_current_context()
    for option in context.command.params:
        is_given = context.get_parameter_source(option.name or "") is not ParameterSource.DEFAULT
        if is_given and option.name not in _OF_ADAPTING:
            raise click.UsageError(
                f"--from keeps the model as it was set up; drop {option.opts[0]}"
            )


@click.command()
@click.argument("treebanks", metavar="TREEBANK...", nargs=-1, type=options.INPUT_PATH)
@click.option(
    "-o",
    "--output",
    type=options.OUTPUT_FILE,
    required=True,
    help="The model file to write.",
)
@click.option(
    "--from",
    "base",
    type=_ModelOrName(exists=True, dir_okay=False),
    metavar="MODEL",
    help="Adapt this model to the sentences, or to --lexicon. The shipped one is called french.",
)
@click.option(
    "--corrections",
    is_flag=True,
    help="With --from, learn only about the sentences' own expressions, and not their conventions.",
)
@click.option("--preset", type=click.Choice(list(PRESETS)), help="[default: best]")
@click.option("--seed", type=int, help="The same seed gives the same bytes.  [default: 0]")
@click.option("--sweeps", type=int, help="Sweeps of each chain.")
@click.option("--chains", type=int, help="Chains whose fragment counts are averaged.")
@options.assignments("--set stop=0.8 or --set splits=tagPA,markDe")
@click.option("--config", type=options.INPUT_FILE, help="A TOML file of settings; options win.")
@click.option(
    "--mwes",
    type=options.INPUT_FILE,
    multiple=True,
    help="A cupt file with all the MWEs.  [default: the .cupt named like each treebank]",
)
@click.option("--no-mwes", is_flag=True, help="Learn MWEs from the brackets alone.")
@click.option(
    "--relations",
    metavar="NAME,...",
    default="",
    help="The relations of CoNLL-U that join an MWE.  [default: its MWE column, else fixed]",
)
@options.lexicon
@click.option(
    "--word-list",
    "word_lists",
    type=options.NAMED_FILE,
    multiple=True,
    help="A dictionary's expressions, one a line. Training learns how far to trust each list.",
)
@click.option(
    "--text",
    type=options.NAMED_FILE,
    multiple=True,
    help="Raw text to count n-grams in.",
)
@click.option(
    "--derivations",
    type=options.OUTPUT_FILE,
    help="Also write each tree's sampled cuts, with their posteriors, as JSON Lines.",
)
@options.ids
@options.part
@options.encoding
@options.list_encoding
@options.jobs
@options.scheduler
def command(
    treebanks: tuple[str, ...],
    output: str,
    base: str | None,
    corrections: bool,
    assignments: tuple[str, ...],
    config: str | None,
    mwes: tuple[str, ...],
    no_mwes: bool,
    lexicon: str | None,
    **rest: Any,
) -> None:
    """Learn a model from treebanks. After an interruption, the same command resumes.

    A TREEBANK is a file or a folder: brackets in any common form, FTB XML, CoNLL-U or cupt.
    """
    if not (treebanks or (base and lexicon)):
        raise click.MissingParameter(param_type="argument", param_hint="'TREEBANK...'")
    if mwes and no_mwes:
        raise click.UsageError("--mwes and --no-mwes exclude each other")
    destinations.check(output, rest["derivations"])
    destinations.format_for(output, ["model"])
    destinations.format_for(rest["derivations"] or "", ["jsonl"])
    layers = () if no_mwes else mwes or None
    if base:
        _refuse_options_of_training()
        reading = {name: rest[name] for name in ("relations", "encoding", "list_encoding")}
        reading["lexicon_file"] = lexicon
        adapt(treebanks, output, model=base, mwes=layers, corrections=corrections, **reading)
    elif corrections:
        raise click.UsageError("--corrections needs a model to correct; name one with --from")
    else:
        named = {name: rest.pop(name) for name in ("preset", "seed", "sweeps", "chains")}
        overrides = read_settings(config) if config else {}
        overrides |= parse_assignments(assignments, Settings)
        overrides |= {name: value for name, value in named.items() if value is not None}
        choose_settings(overrides)  # so that no name but a setting's is passed on
        rest |= overrides | {"lexicon_file": lexicon}
        train(treebanks, output, mwes=layers, progress=Bars(), **rest)
    logging.getLogger("tsg").info("Wrote %s.", output)
