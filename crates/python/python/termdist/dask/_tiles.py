"""Matrices, in tiles."""

from collections.abc import Iterable
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from dask.delayed import delayed

from termdist import _native
from termdist._types import Distances
from termdist.dask._graph import TASK_OPTIONS, Kind, Part, check, reusable, run, ship, split

# 128 MB of distances.
_LARGEST_TILE = 4096


def pdist(
    kind: Kind, items: Iterable[Any], *, tile: int | None = None, **options: Any
) -> Distances:
    """The distances between all pairs, condensed as by SciPy's `pdist`."""
    parts, settings = _prepare(kind, items, tile, options)
    places = list(combinations_with_replacement(parts, 2))
    tasks = [
        delayed(_native.pdist)(kind, rows.items, settings)
        if rows is columns
        else delayed(_peers)(kind, rows.items, columns.items, settings)
        for rows, columns in places
    ]
    count = parts[-1].stop
    condensed = np.empty(count * (count - 1) // 2)
    for (rows, columns), block in zip(places, run(tasks), strict=True):
        values, done = block.ravel(), 0
        for row in range(rows.start, rows.stop):
            first = max(columns.start, row + 1)
            start, width = row * (2 * count - row - 3) // 2 + first - 1, columns.stop - first
            condensed[start : start + width] = values[done : done + width]
            done += width
    return condensed


def cdist(
    kind: Kind,
    queries: Iterable[Any],
    items: Iterable[Any],
    *,
    tile: int | None = None,
    **options: Any,
) -> Distances:
    """A row of distances for each query."""
    parts, settings = _prepare(kind, items, tile, options)
    tasks = [
        [delayed(_native.cdist)(kind, rows.items, columns.items, settings) for columns in parts]
        for rows in split(queries, tile, _LARGEST_TILE)
    ]
    return np.block(run(tasks))


def _prepare(
    kind: Kind, items: Iterable[Any], tile: int | None, options: dict[str, Any]
) -> tuple[list[Part], Any]:
    """The collection in parts, and options that read each part as one of the whole."""
    check(kind)
    items = reusable(items)
    if kind == "terms":
        options = {**options, "profile": _native.profile(items, options)}
        # A part may lack every label, so the id and the label are only left out.
        ignored = options.get("ignore") or []
        fields = [options.pop(name, None) for name in ("id", "label")]
        fields += [ignored] if isinstance(ignored, str) else ignored
        options["ignore"] = [field for field in fields if field is not None]
    return split(items, tile, _LARGEST_TILE), ship({**TASK_OPTIONS, **options})


def _peers(kind: Kind, rows: Any, columns: Any, options: dict[str, Any]) -> Distances:
    return _native.cdist(kind, rows, columns, {**options, "_tile": kind == "strings" or None})
