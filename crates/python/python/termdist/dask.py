"""The batch calls in tiles, on Dask's current scheduler. Needs `pip install termdist[dask]`.

`kind` is `"terms"` or `"strings"`, and the options and results are those of that module. `tile` is
how many items a task takes from each side. A task uses one thread, since Dask runs one for each.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from typing import Any, Literal, Unpack

import numpy as np
from dask.base import compute
from dask.delayed import delayed

from termdist import _align, _native
from termdist._arrays import Distances, Neighbors

__all__ = ["align", "cdist", "nearest", "pdist"]

Kind = Literal["terms", "strings"]

# Enough tiles a side to keep many workers busy to the end, each at most 128 MB of distances.
_TILES_A_SIDE = 12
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
    for (rows, columns), block in zip(places, _run(tasks), strict=True):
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
        for rows in _split(_sliceable(queries), tile)
    ]
    return np.block(_run(tasks))


def nearest(
    kind: Kind,
    items: Iterable[Any],
    query: Iterable[Any] | None = None,
    *,
    k: int = _native.DEFAULT_NEIGHBORS,
    tile: int | None = None,
    **options: Any,
) -> Neighbors:
    """The `k` nearest items to each in `query`; without it, to each item among the others."""
    parts, settings = _prepare(kind, items, tile, options, largest=None)
    asked = parts if query is None else _split(_sliceable(query), tile, largest=None)
    search = delayed(_nearest_in_tile)
    tiles = [
        search(kind, columns.items, rows.items, rows is columns, query is None, k, settings)
        for rows, columns in product(asked, parts)
    ]
    starts = [part.start for part in parts]
    rows = [tiles[first : first + len(parts)] for first in range(0, len(tiles), len(parts))]
    merged = _run([delayed(_merge)(row, starts, k) for row in rows])
    return Neighbors(*(np.vstack(side) for side in zip(*merged, strict=True)))


def align(
    documents: Iterable[tuple[Iterable[str], Iterable[str]]],
    *,
    dict: _align.Dictionary | None = None,
    **options: Unpack[_align.Options],
) -> list[list[_align.Pair]]:
    """The result of `termdist.align` for each (source, target) pair of documents."""
    dictionaries = _ship(_align.load_dictionary(dict))
    settings, task = _ship({"workers": 1, **options}), delayed(_align.align_loaded)
    return _run([task(_ship(a), _ship(b), dictionaries, settings) for a, b in documents])


@dataclass
class _Part:
    start: int
    stop: int
    items: Any


def _run(tasks: list[Any]) -> list[Any]:
    return list(compute(*tasks))


def _ship(value: object) -> Any:
    """`value` as one node of the graph, which Dask neither walks nor hashes."""
    return delayed(_unbox)(_Box(value))


class _Box:
    def __init__(self, value: object) -> None:
        self.value = value


def _unbox(box: _Box) -> object:
    return box.value


def _sliceable(items: Iterable[Any]) -> Any:
    """A frame or a sequence. A dict stays as it is, to be refused."""
    return items if hasattr(items, "iloc") or isinstance(items, Sequence | dict) else list(items)


def _split(items: Any, tile: int | None, largest: int | None = _LARGEST_TILE) -> list[_Part]:
    if isinstance(items, str | dict):
        raise TypeError(f"give a list of items, not one {type(items).__name__}")
    count = len(items)
    if tile is None:
        tile = max(1, min(-(-count // _TILES_A_SIDE), largest or count))
    if tile < 1:
        raise ValueError("tile: use a number of 1 or more")
    rows = getattr(items, "iloc", items)
    bounds = ((start, min(count, start + tile)) for start in range(0, max(count, 1), tile))
    return [_Part(start, stop, _ship(rows[start:stop])) for start, stop in bounds]


def _prepare(
    kind: Kind,
    items: Iterable[Any],
    tile: int | None,
    options: dict[str, Any],
    largest: int | None = _LARGEST_TILE,
) -> tuple[list[_Part], Any]:
    """The collection in parts, and options that read each part as one of the whole."""
    if kind not in ("terms", "strings"):
        raise ValueError(f'kind is "terms" or "strings", not {kind!r}')
    items = _sliceable(items)
    if kind == "terms" and options.get("profile") is None:
        options = {**options, "profile": _native.terms_profile(items, options)}
    return _split(items, tile, largest), _ship({"workers": 1, **options})


def _peers(kind: Kind, rows: Any, columns: Any, options: dict[str, Any]) -> Distances:
    return _native.cdist(kind, rows, columns, {**options, "_tile": True})


def _nearest_in_tile(
    kind: Kind, items: Any, query: Any, same: bool, peers: bool, k: int, options: dict[str, Any]
) -> Neighbors:
    options = {**options, "_tile": peers}
    return Neighbors(*_native.nearest(kind, items, None if same else query, k, options))


def _merge(tiles: list[Neighbors], starts: list[int], k: int) -> Neighbors:
    indices = np.hstack([tile.indices + start for tile, start in zip(tiles, starts, strict=True)])
    distances = np.hstack([tile.distances for tile in tiles])
    # The tiles are in input order, so a stable sort breaks ties as one machine does.
    best = np.argsort(distances, axis=1, kind="stable")[:, :k]
    return Neighbors(np.take_along_axis(indices, best, 1), np.take_along_axis(distances, best, 1))
