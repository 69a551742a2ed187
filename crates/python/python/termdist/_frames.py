"""The frames of pandas, polars, pyarrow and NumPy, read by column."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass
class Columns:
    """A frame of our own: each column's name and values."""

    named: Iterable[tuple[object, Any]]


def columns(frame: Any) -> list[tuple[str, list[Any]]] | None:
    """Each column's name and values, or `None` if this is no frame."""
    named = _named_columns(frame)
    if named is None:
        return None
    found = [(str(name), _listed(column)) for name, column in named]
    if len({name for name, _ in found}) < len(found):
        raise ValueError("two columns have the same name")
    if len({len(values) for _, values in found}) > 1:
        raise ValueError("the columns differ in length")
    return found


def members(collection: Any) -> Any:
    """The items of a column as plain objects, and any other collection as it is."""
    for method in "to_pylist", "to_list":
        if hasattr(collection, method):
            return getattr(collection, method)()
    return collection


def _named_columns(frame: Any) -> Iterable[tuple[object, Any]] | None:
    # A frame's columns are its attributes too, so only its class can say what it is.
    kind = type(frame)
    if kind is Columns:
        return list(frame.named)
    if hasattr(kind, "npartitions") or (
        hasattr(kind, "collect_schema") and hasattr(kind, "collect")
    ):
        raise TypeError("this frame is lazy; compute it first, or use `termdist.dask`")
    if hasattr(kind, "itertuples"):
        return list(frame.items())
    if hasattr(kind, "get_columns"):
        return zip(frame.columns, frame.get_columns(), strict=True)
    if hasattr(kind, "column_names") and hasattr(kind, "columns"):
        return zip(frame.column_names, frame.columns, strict=True)
    if fields := getattr(getattr(frame, "dtype", None), "names", None):
        return [(name, frame[name]) for name in fields]
    if hasattr(kind, "columns"):
        raise TypeError(f"give a pandas, polars or pyarrow frame, not this {kind.__name__}")
    return None


def _listed(column: Any) -> list[Any]:
    dtype = getattr(column, "dtype", None)
    if isinstance(dtype, np.dtype) and dtype.kind == "M":
        return _times(np.asarray(column))
    is_plain_array = isinstance(column, np.ndarray) and column.dtype.kind != "m"
    values = column.tolist() if is_plain_array else members(column)
    return values if isinstance(values, list) else list(values)


def _times(times: NDArray[np.datetime64]) -> list[Any]:
    """Unless they have nanoseconds, as `datetime` objects: far quicker to make than pandas' own."""
    coarse = times.astype("datetime64[us]")
    return list(coarse.tolist() if np.array_equal(coarse, times, equal_nan=True) else times)
