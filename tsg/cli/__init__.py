"""The `tsg` command. Each module of this package but the shared ones defines one `command`."""

import atexit
import gc
import importlib
import io
import logging
import os
import pkgutil
import signal
import sys
from contextlib import suppress
from typing import Any

import click

from tsg.errors import DataError, SettingError
from tsg.formats.files import source_name
from tsg.formats.writing import ReaderLeftError

_SHARED_MODULES = {"destinations", "options"}


class Commands(click.Group):
    """Imports a command only when it is called, and turns errors into messages."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({module.name for module in pkgutil.iter_modules(__path__)} - _SHARED_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ReaderLeftError:  # The reader of the only output has all that it wanted.
            ctx.exit(0)
        except KeyboardInterrupt as interruption:
            with suppress(OSError):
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
            place = f"{source_name(str(error.filename))}: " if error.filename else ""
            message = f"{place}{error.strerror or error}"
            raise click.ClickException(_with_notes(message, error)) from None
        finally:
            _settle_output()


def _with_notes(message: str, error: BaseException) -> str:
    return "\n".join([message, *getattr(error, "__notes__", ())])


def _prepare_streams() -> None:
    """Make the standard streams UTF-8, and make it harmless that any of them is closed."""
    # The next file to be opened would take a closed stream's number, and receive its output.
    while (descriptor := os.open(os.devnull, os.O_RDONLY)) <= 2:
        pass
    os.close(descriptor)
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def _settle_output() -> None:
    """Python flushes these streams at exit, so give a sink to any for which that would fail."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _interrupt(number: int, frame: object) -> None:
    raise KeyboardInterrupt(number)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tsg-mwe")
def tsg() -> None:
    """Learn tree substitution grammars, and find multiword expressions with them."""


def main() -> None:
    _prepare_streams()
    log = logging.getLogger("tsg")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    # Dask logs a traceback for each failure that tsg goes on to explain.
    os.environ.setdefault("DASK_LOGGING__DISTRIBUTED", "critical")
    logging.getLogger("distributed.client").disabled = True
    # Cores go to workers. NumPy's own threads would only spin, and slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Nearly nothing here makes cycles, and frequent searches for them take a tenth of the time.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)  # Python would make one last search, through the whole model.
    # These unwind like Ctrl-C, so that no half-written file is left. nohup's choice stands.
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP.
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _interrupt)
    tsg()
