"""Reading a stream ahead, to know which of its items have arrived.

An iterator can't say whether its next item is ready: asking for it may wait for ever, as it does
on a pipe whose writer is waiting for an answer. So a thread does the asking.
"""

import threading
from collections.abc import Callable, Iterable
from contextvars import copy_context
from typing import Generic, Self, TypeVar

Item = TypeVar("Item")

_SECONDS_TO_STOP = 0.1


class Inbox(Generic[Item]):
    """The items that have arrived and not been taken. Reading pauses while the inbox is full.

    It is full when the sizes of its items add up to `capacity` or more.
    """

    def __init__(self, items: Iterable[Item], size: Callable[[Item], int], capacity: int) -> None:
        self.error: BaseException | None = None
        """What the stream raised after its last item, if anything."""
        self._changed = threading.Condition()  # guards the next three lines, and tells of changes
        self._items: list[Item] = []
        self._filled, self._capacity = 0, capacity
        self._ended = False
        self._reader = threading.Thread(
            target=copy_context().run, args=(self._read, items, size), daemon=True
        )

    def __enter__(self) -> Self:
        self._reader.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._end()
        # A reader that is waiting on a pipe can't be woken. It stops when its item comes.
        self._reader.join(_SECONDS_TO_STOP)

    def is_exhausted(self) -> bool:
        """Whether the stream has ended, and all its items have been taken."""
        with self._changed:
            return self._ended and not self._items

    def take(self, *, only_if_full: bool, seconds: float | None) -> list[Item]:
        """All the items, once there is one, or once the inbox is full if `only_if_full` is set.

        The end of the stream ends the wait too. If `seconds` pass first, nothing is taken.
        """

        def has_enough() -> bool:
            return self._ended or (self._is_full() if only_if_full else bool(self._items))

        with self._changed:
            if not self._changed.wait_for(has_enough, seconds):
                return []
            taken, self._items, self._filled = self._items, [], 0
            self._changed.notify()
            return taken

    def _read(self, items: Iterable[Item], size: Callable[[Item], int]) -> None:
        try:
            for item in items:
                with self._changed:
                    self._filled += size(item)
                    self._items.append(item)
                    if len(self._items) == 1 or self._is_full():  # all that `take` waits for
                        self._changed.notify()
                    while self._is_full() and not self._ended:
                        self._changed.wait()
                    if self._ended:
                        return
        except BaseException as error:
            self.error = error
        finally:
            self._end()

    def _is_full(self) -> bool:
        return self._filled >= self._capacity

    def _end(self) -> None:
        with self._changed:
            self._ended = True
            self._changed.notify()
