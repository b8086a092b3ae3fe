import click

from tsg.cli import options
from tsg.pipeline.model import Model


@click.command()
@click.argument("path", metavar="[MODEL]", required=False, type=click.Path(True, dir_okay=False))
@click.option(
    "--plot",
    type=click.Path(dir_okay=False),
    help="Also draw the traces in this .png, .svg or .pdf file. Needs the plot extra.",
)
@options.output
def command(path: str | None, plot: str | None, output: str) -> None:
    """Show a model's card, and whether its chains converged.

    Without MODEL, it is the shipped French one.
    """
    # These load SciPy, which `tsg --help` should not wait for.
    from tsg.explore.convergence import save_plots
    from tsg.explore.report import report

    with options.open_output(output) as stream:
        model = Model.read(path)
        if plot:
            save_plots(model, plot)
        stream.write(report(model))
