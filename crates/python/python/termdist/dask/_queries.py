"""Searches in which each task answers some of the queries against the whole collection."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Unpack, overload

import numpy as np
from dask.delayed import delayed

from termdist import _native, terms
from termdist._types import Data, Neighbors, Row
from termdist.dask._graph import TASK_OPTIONS, Kind, Lazy, bounds, check, reusable, run, ship, split

if TYPE_CHECKING:
    from dask.dataframe import DataFrame

# How many samples one task merges into one.
_FAN_IN = 8
_WORK_OPTIONS = ("workers", "quiet")


@overload
def nearest(kind: Kind, items: Data, query: "DataFrame", **options: Any) -> "DataFrame": ...
@overload
def nearest(
    kind: Kind, items: Data, query: Iterable[Any] | None = None, **options: Any
) -> Neighbors: ...
def nearest(kind: Kind, items: Data, query: Any = None, **options: Any) -> Any:
    """The `k` nearest items to each in `query`; without it, to each item among the others.

    A Dask frame of queries gives a Dask frame, with the rows of `nearest_table`.
    """
    check(kind)
    search = {"k": options.pop("k", None), **_work_options(options)}
    tile, items = options.pop("tile", None), reusable(items)
    # Here first, so that errors and notes come once, and at once.
    here = _native.prepare(kind, items, options)
    collection = ship(Lazy(_native.prepare, kind, items, {**options, **TASK_OPTIONS}))
    if hasattr(type(query), "npartitions"):
        names = _name_type(query, options.get("id")), _name_type(items, options.get("id"))
        columns = {"query": names[0], "neighbor": names[1], "rank": "int64", "distance": "float64"}
        return _map_rows(_neighbor_rows, ship((kind, search)), collection, query, columns, options)
    task = delayed(_neighbors)
    if query is None:
        parts = [(None, {**search, "_part": part}) for part in bounds(len(here), tile)]
    else:
        parts = [(part.items, search) for part in split(query, tile)]
    found = run(task(kind, collection, asked, ship(settings)) for asked, settings in parts)
    return Neighbors(*(np.vstack(side) for side in zip(*found, strict=True)))


def link(
    left: "DataFrame",
    right: Data,
    *,
    many: bool = True,
    right_id: str | None = None,
    **options: Unpack[terms.MatchOptions],
) -> "DataFrame":
    """The rows of `terms.link` with `many`, as a Dask frame. Only `right` has to fit on a worker."""
    if not hasattr(type(left), "npartitions"):
        raise TypeError("left: give a Dask frame, or call `termdist.terms.link`")
    if not many:
        raise ValueError("a one-to-one link needs all records at once; call `termdist.terms.link`")
    settings: dict[str, Any] = {**TASK_OPTIONS, **options, "many": True, "right_id": right_id}
    shipped, right = ship(settings), reusable(right)
    samples = [delayed(_sample)([part], shipped) for part in left.to_delayed()]
    while len(samples) > 1:
        groups = range(0, len(samples), _FAN_IN)
        samples = [delayed(_sample)(samples[at : at + _FAN_IN], shipped) for at in groups]
    linker = ship(Lazy(_native.Linker, run(samples)[0], right, settings))
    names = _name_type(left, settings.get("id")), _name_type(right, right_id or settings.get("id"))
    columns = {"left": names[0], "right": names[1], "score": "float64"}
    columns |= {"agree": "object", "disagree": "object"} if settings.get("explain") else {}
    return _map_rows(_link_rows, ship(_work_options(settings)), linker, left, columns, settings)


def _work_options(options: dict[str, Any]) -> dict[str, Any]:
    return TASK_OPTIONS | {name: options[name] for name in _WORK_OPTIONS if name in options}


def _neighbors(kind: Kind, collection: Lazy, queries: Any, options: dict[str, Any]) -> Any:
    return _native.nearest(kind, collection.get(), queries, options)


def _neighbor_rows(collection: Lazy, queries: Any, settings: Any) -> list[Row]:
    kind, options = settings
    return _native.nearest_table(kind, collection.get(), queries, options)


def _link_rows(linker: Lazy, left: Any, options: dict[str, Any]) -> list[Row]:
    rows: list[Row] = linker.get().link(left, options)
    return rows


def _sample(parts: list[Any], options: dict[str, Any]) -> Any:
    """The rows to learn from. The sample of some parts' samples is the sample of all their rows."""
    import pandas as pd

    rows = pd.concat(parts)
    return rows.iloc[_native.link_sample(rows, options)] if len(rows) else rows


def _id_column(frame: Any, field: str | None) -> Any:
    """The name of a pandas or Dask frame's column of ids, if it has one."""
    names = frame.columns if field and hasattr(type(frame), "itertuples") else []
    return next((name for name in names if str(name).lower() == str(field).lower()), None)


def _name_type(collection: Any, field: str | None) -> str:
    """The type of the column that names a collection's records: by their places, or their ids."""
    column = _id_column(collection, field)
    are_integers = field is None or (column is not None and collection.dtypes[column].kind == "i")
    return "int64" if are_integers else "object"


def _map_rows(
    answer: Callable[..., list[Row]],
    settings: Any,
    prepared: Any,
    queries: "DataFrame",
    columns: dict[str, str],
    options: dict[str, Any],
) -> "DataFrame":
    """A frame of the rows that `answer` gives for each partition. Its first column is the query."""
    import dask.dataframe as dd

    parts = queries.to_delayed()
    # Without ids, a query goes by its place among all, which takes one pass to count.
    is_named = _id_column(queries, options.get("id")) is not None
    lengths = [0] * len(parts) if is_named else run(delayed(len)(part) for part in parts)
    starts, task = accumulate(lengths, initial=0), delayed(_answer_part)
    frames = [
        task(answer, prepared, part, settings, columns, start)
        for part, start in zip(parts, starts, strict=False)
    ]
    frame: DataFrame = dd.from_delayed(frames, meta=_frame([], columns), verify_meta=False)
    return frame


def _answer_part(
    answer: Callable[..., list[Row]],
    prepared: Lazy,
    queries: Any,
    settings: Any,
    columns: dict[str, str],
    start: int,
) -> Any:
    frame = _frame(answer(prepared, queries, settings) if len(queries) else [], columns)
    if start:
        frame[next(iter(columns))] += start
    return frame


def _frame(rows: list[Row], columns: dict[str, str]) -> Any:
    import pandas as pd

    return pd.DataFrame(rows, columns=list(columns)).astype(columns)
