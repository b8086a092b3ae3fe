"""Pausing Python's garbage collector while many objects are made."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Trees, models and analyses hold no cycles, and searching them for some takes long."""
    if enabled := gc.isenabled():  # or else another thread may be about to enable it
        gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
