"""The `tsg` command. Each module of this package but `options` defines one `command`."""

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
        except BrokenPipeError:
            # The reader has what it wanted. Python flushes again at exit, so give it a sink.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0)
        except SettingError as error:
            raise click.UsageError(str(error)) from None
        except DataError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from None
        return result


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
    # SIGTERM unwinds like Ctrl-C, so that no half-written file is left.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    tsg()
