"""The optional libraries."""

from importlib import import_module
from typing import Any

from tsg.errors import SettingError


def import_extra(module: str, extra: str) -> Any:
    """A module that an extra installs, or an error that says how to install it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise SettingError(
            f"this needs the extra {extra!r}, as {error.name} is missing; "
            f"in tsg's source folder, run: pip install '.[{extra}]'"
        ) from None
