"""Distances between records.

A record is a dict or a list, as `json.load` gives them, or a string that holds a term such as
`"car(Ford, [E3], X)"`. A collection is an iterable of records, or a pandas frame.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, Literal, NotRequired, TypedDict, Unpack, cast

from termdist import _native
from termdist._arrays import Distances, Neighbors

__all__ = [
    "Difference",
    "Explanation",
    "Options",
    "cdist",
    "distance",
    "explain",
    "nearest",
    "pdist",
    "profile",
]


class Options(TypedDict, total=False):
    """The flags of `termdist terms`, with the same defaults."""

    metric: Literal["estruch", "strict", "nienhuys-cheng", "ramon"]
    decay: float
    normalize: bool
    lists: Literal["cons", "aligned", "position", "unordered"]
    order: float
    parts: bool
    ignore: str | Sequence[str]
    field: dict[str, Literal["category", "number", "time", "text", "histogram", "id"]]
    weight: dict[str, float]
    symbol_weight: dict[str, float]
    decimal: Literal["point", "comma"]
    profile: str
    format: Literal["plain", "prolog", "json", "xml"]
    id: str
    label: str


class Difference(TypedDict):
    """One place where two records differ. A side that lacks the field is `None`."""

    position: str
    left: str | None
    right: str | None
    share: float


class Explanation(TypedDict):
    """A distance, the differences whose shares sum to it, and what the records have in common."""

    distance: Any
    fraction: NotRequired[Fraction]
    differences: list[Difference]
    lgg: str


def distance(a: object, b: object, **options: Unpack[Options]) -> Any:
    """The distance between two records: a float, or a pair of integers for `metric="ramon"`.

    The two are their own collection, unless `profile` gives the keys and ranges of another.
    """
    return _native.terms_distance(a, b, options)


def explain(
    a: object, b: object, *, exact: bool = False, **options: Unpack[Options]
) -> Explanation:
    """The distance between two records and its reasons; with `exact`, also as a fraction."""
    return cast(Explanation, _native.terms_explain(a, b, {**options, "exact": exact}))


def pdist(records: Iterable[Any], *, workers: int = -1, **options: Unpack[Options]) -> Distances:
    """The distances between all pairs, condensed as by SciPy's `pdist`."""
    return _native.pdist("terms", records, {**options, "workers": workers})


def cdist(
    queries: Iterable[Any], records: Iterable[Any], *, workers: int = -1, **options: Unpack[Options]
) -> Distances:
    """A row of distances for each query, which is read with the keys and ranges of `records`."""
    return _native.cdist("terms", queries, records, {**options, "workers": workers})


def nearest(
    records: Iterable[Any],
    query: Iterable[Any] | None = None,
    *,
    k: int = _native.DEFAULT_NEIGHBORS,
    workers: int = -1,
    **options: Unpack[Options],
) -> Neighbors:
    """The `k` nearest records to each in `query`; without it, to each record among the others."""
    return Neighbors(*_native.nearest("terms", records, query, k, {**options, "workers": workers}))


def profile(records: Iterable[Any], **options: Unpack[Options]) -> str:
    """The keys, kinds and ranges of `records`, as the JSON text that `--save-profile` writes."""
    return _native.terms_profile(records, options)
