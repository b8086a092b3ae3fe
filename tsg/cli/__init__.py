"""The `tsg` command. Each module of this package but `options` defines one `command`."""

import gc
import importlib
import io
import logging
import os
import pkgutil
import signal
import sys
from typing import Any

import click

from tsg.errors import DataError, SettingError


class Commands(click.Group):
    """Imports a command only when it is called, and turns errors into messages."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({module.name for module in pkgutil.iter_modules(__path__)} - {"options"})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:  # the reader has what it wanted
            _settle_output()
            ctx.exit(0)
        except KeyboardInterrupt as interruption:
            click.echo(_with_notes("Interrupted.", interruption), err=True)
            # A shell stops its script only if the command died of the signal.
            number = interruption.args[0] if interruption.args else signal.SIGINT
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
            raise
        except MemoryError as error:
            message = "out of memory; use fewer --jobs, or a larger machine"
            raise click.ClickException(_with_notes(message, error)) from None
        except SettingError as error:
            raise click.UsageError(str(error)) from None
        except DataError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            _settle_output()
            place = f"{error.filename}: " if error.filename else ""
            message = f"{place}{error.strerror or error}"
            raise click.ClickException(_with_notes(message, error)) from None
        return result


def _with_notes(message: str, error: BaseException) -> str:
    return "\n".join([message, *getattr(error, "__notes__", ())])


def _settle_output() -> None:
    """Python flushes again at exit, so give it a sink if that would fail."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _interrupt(number: int, frame: object) -> None:
    raise KeyboardInterrupt(number)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tsg-mwe")
def tsg() -> None:
    """Learn tree substitution grammars, and find multiword expressions with them."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    log = logging.getLogger("tsg")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    # Dask logs a traceback for each failure that tsg goes on to explain.
    os.environ.setdefault("DASK_LOGGING__DISTRIBUTED", "critical")
    logging.getLogger("distributed.client").disabled = True
    # Cores go to workers. NumPy's own threads would only spin, and slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Nearly nothing here makes cycles, and frequent searches for them take a tenth of the time.
    gc.set_threshold(100_000)
    # These unwind like Ctrl-C, so that no half-written file is left. nohup's choice stands.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _interrupt)
    tsg()
