"""Sensor streams: which follow each other, and when something goes wrong.

A log is a frame, a `Path`, a dict of columns, or an array with a column for each sensor.
"""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Unpack

import numpy as np
from numpy.typing import NDArray

from termdist import _native
from termdist._frames import Columns
from termdist._types import Common, FilePath, Frame, Row

__all__ = ["Options", "WatchOptions", "mates", "watch"]

Log = Frame | os.PathLike[str] | Mapping[str, Iterable[Any]] | NDArray[Any]


class Options(Common, total=False):
    """The flags of `termdist streams`, with the same defaults."""

    time: str | Iterable[str]
    device: str | Iterable[str]
    ignore: str | Iterable[str]
    categorical: str | Iterable[str]
    date_order: Literal["dmy", "mdy", "ymd"]
    time_format: str
    decimal: Literal["point", "comma"]
    symbols: Literal["auto", "width", "quantiles", "changes"]
    bins: int
    max_lag: int
    window: int


class WatchOptions(Options, total=False):
    """The flags of `termdist streams watch`."""

    train_steps: int
    model: FilePath
    save_model: FilePath
    accept_after: int
    events: bool
    alarms: bool


def mates(log: Log, **options: Unpack[Options]) -> list[Row]:
    """For each `stream`, the `mate` that follows it best, with the `lag` and the `strength`."""
    return _native.mates(_table(log), options)


def watch(log: Log, *, train: Log | None = None, **options: Unpack[WatchOptions]) -> list[Row]:
    """Learns what is normal from the first `train_steps`, from `train` or from a saved `model`.

    Gives a row for each stream in each window or, with `events`, for each incident. `start_step`
    and `end_step` count time steps as a slice does.
    """
    return _native.watch(_table(log), {**options, "train": _table(train)})


def _table(log: Any) -> Any:
    if isinstance(log, Mapping):
        return Columns(log.items())
    if isinstance(log, np.ndarray) and log.dtype.names is None:
        return Columns(enumerate(log.reshape(len(log), -1).T))
    if not hasattr(type(log), "iloc"):
        return log
    # In pandas the times, and any device, are often the index.
    frame = log.to_frame() if log.ndim == 1 else log
    is_data = any(frame.index.names) or frame.index.dtype.kind == "M"
    return frame.reset_index() if is_data and frame.index.name not in frame.columns else frame
