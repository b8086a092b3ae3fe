import logging
from typing import Any

import click

from tsg.cli import destinations, options
from tsg.explore.browse.catalogue import KINDS, ORDERS
from tsg.explore.browse.listing import WRITERS
from tsg.explore.browse.search import fragments

_SCREENFUL = 30
_COUNT = click.IntRange(min=0)


@click.command()
@options.model
@click.option("--root", multiple=True, metavar="LABEL", help="Rooted in this label, such as 'MW*'.")
@click.option("--kind", multiple=True, type=click.Choice(KINDS), help="Of this kind.")
@click.option("--word", multiple=True, metavar="WORD", help="With this word, or its lemma.")
@click.option("--lemma", multiple=True, metavar="LEMMA", help="With exactly this lemma.")
@click.option("--pattern", metavar="TREE", help="With this inside: '(MWN (NC) (P de) ...)'.")
@click.option("--min-size", type=_COUNT, default=0, help="With at least so many words and slots.")
@click.option("--max-size", type=_COUNT, help="With at most so many words and slots.")
@click.option(
    "--min-count", type=click.FloatRange(min=0), default=0, help="Used at least so often."
)
@click.option(
    "--min-share", type=click.FloatRange(0, 1), default=0, help="In this share of samples or more."
)
@click.option(
    "--sort",
    type=click.Choice(ORDERS),
    default="interest",
    show_default=True,
    help="Interest is stable fragments first, by kind, members and count.",
)
@click.option(
    "--limit",
    type=_COUNT,
    help=f"List so many; 0 is all.  [default: {_SCREENFUL}, but all in tsv and jsonl]",
)
@options.output_format(list(WRITERS), "Rules, drawn trees, a table or JSON Lines.")
@click.option("--raw", is_flag=True, help="Keep the grammar's binarisation and splits.")
@click.option(
    "--treebank", multiple=True, type=options.INPUT_PATH, help="List what fills each slot here."
)
@click.option(
    "--examples", type=_COUNT, default=3, show_default=True, help="Sentences from the treebank."
)
@click.option(
    "--compare",
    metavar="MODEL",
    type=options.NAMED_FILE,
    help="Show this model's figures too, largest differences first.",
)
@options.encoding
@options.output
def command(limit: int | None, output_format: str | None, output: str, **search: Any) -> None:
    """List the fragments that a grammar learned, MWE families first.

    \b
    count  uses in the treebank, as a mean over the samples
    share  the samples that use it: a low share marks an accident
    P      its probability given its root
    gain   the bits that it saves over the base PCFG, in all its uses
    …NP    part of an NP, where a fragment starts or stops in mid-phrase
    “...”  the words as they are written, where the fragment holds lemmas
    {...}  what fills a family's slots in the grammar's whole expressions
    """
    with destinations.open_output(output) as stream:
        # The trees here are drawings, which is not what a name such as out.mrg promises.
        output_format = output_format or destinations.format_for(output, ("text", "tsv", "jsonl"))
        if limit is None and output_format in ("text", "tree"):
            limit = _SCREENFUL
        found = fragments(limit=limit or None, **search)
        stream.writelines(WRITERS[output_format](found))
    log = logging.getLogger(__name__)
    if not found:
        log.info("No fragment meets these conditions.")
    elif len(found) < found.total:
        log.info("%s", f"{len(found):,} of {found.total:,} fragments; --limit 0 lists them all.")
