import click

from tsg.cli import destinations, options
from tsg.pipeline.model import Model


@click.command()
@click.argument("path", metavar="[MODEL]", required=False, type=options.MODEL_OR_SHIPPED)
@click.option(
    "--plot",
    type=options.OUTPUT_FILE,
    help="Also draw the traces in this .png, .svg or .pdf file. Needs the plot extra.",
)
@options.output
def command(path: str | None, plot: str | None, output: str) -> None:
    """Show a model's card, and whether its chains converged.

    Without MODEL, it is the shipped French one.
    """
    # These load SciPy, which `tsg --help` should not wait for.
    from tsg.explore.report.card import report
    from tsg.explore.report.convergence import plot_as_image

    with destinations.open_outputs(output, plot, "text") as (stream, image):
        model = Model.read(path)
        if plot and image:
            image.buffer.write(plot_as_image(model, plot))
        stream.write(report(model))
