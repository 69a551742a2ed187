"""What the calls put into Dask's graph."""

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from dask.base import compute
from dask.delayed import delayed

Kind = Literal["terms", "strings"]

# Enough parts to keep many workers busy to the end.
_PARTS = 12
# One thread a task, and no note a task.
TASK_OPTIONS = {"workers": 1, "quiet": True}


@dataclass
class Part:
    start: int
    stop: int
    items: Any


class Lazy:
    """What cannot be pickled, and so is built by each process that needs it, once."""

    def __init__(self, build: Callable[..., Any], *arguments: object) -> None:
        self._build, self._arguments, self._lock = build, arguments, threading.Lock()
        self._built: list[Any] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return Lazy, (self._build, *self._arguments)

    def get(self) -> Any:
        with self._lock:
            if not self._built:
                self._built.append(self._build(*self._arguments))
        return self._built[0]


class _Box:
    def __init__(self, value: object) -> None:
        self.value = value


def _unbox(box: _Box) -> object:
    return box.value


def ship(value: object) -> Any:
    """`value` as one node of the graph, which Dask neither walks nor hashes."""
    return delayed(_unbox)(_Box(value))


def run(tasks: Iterable[Any]) -> list[Any]:
    return list(compute(*tasks))


def check(kind: Kind) -> None:
    if kind not in ("terms", "strings"):
        raise ValueError(f'kind is "terms" or "strings", not {kind!r}')


def reusable(items: Any) -> Any:
    """An iterator as a list. A dict stays as it is, to be refused."""
    is_whole = hasattr(items, "shape") or isinstance(items, Sequence | dict | os.PathLike)
    return items if is_whole else list(items)


def bounds(count: int, tile: int | None, largest: int | None = None) -> list[tuple[int, int]]:
    if tile is None:
        tile = max(1, min(-(-count // _PARTS), largest or count))
    if tile < 1:
        raise ValueError("tile: use a number of 1 or more")
    return [(start, min(count, start + tile)) for start in range(0, max(count, 1), tile)]


def split(items: Any, tile: int | None, largest: int | None = None) -> list[Part]:
    items = reusable(items)
    if isinstance(items, str | dict | os.PathLike):
        raise TypeError(f"give a list of items or a frame, not one {type(items).__name__}")
    rows = getattr(items, "iloc", items)
    parts = bounds(len(items), tile, largest)
    return [Part(start, stop, ship(rows[start:stop])) for start, stop in parts]
