"""Distances between strings over different alphabets, under the best matching of their symbols.

A string is a `str`, whose symbols are its grapheme clusters, or any iterable of hashable tokens.
"""

from collections.abc import Hashable, Iterable
from typing import Any, Literal, TypedDict, Unpack, cast

from termdist import _native
from termdist._arrays import Distances, Neighbors

__all__ = [
    "Block",
    "Column",
    "Explanation",
    "Options",
    "cdist",
    "distance",
    "explain",
    "nearest",
    "pdist",
]

String = Iterable[Hashable]
Pairs = dict[Any, Any] | Iterable[tuple[Hashable, Hashable]]


class Options(TypedDict, total=False):
    """The flags of `termdist strings`, with the same defaults, and the number of threads."""

    metric: Literal["edit", "hamming", "lcs", "jaccard"]
    pi: int | tuple[int, int]
    identity: bool
    forbid: Pairs
    known: Pairs
    constants: String
    tokens: Literal["left", "right", "both"]
    effort: float
    exhaustive: bool
    exact: bool
    time_limit: float
    workers: int


class Block(TypedDict):
    """Symbols that all match each other."""

    left: list[Any]
    right: list[Any]


class Column(TypedDict):
    """One step of an alignment."""

    op: Literal["match", "substitute", "delete", "insert"]
    left: Any
    right: Any


class Explanation(TypedDict):
    """A distance, whether it is proved, and the schema and alignment that give it."""

    distance: float
    normalized: float
    optimal: bool
    lower_bound: float
    schema: list[Block]
    alignment: list[Column] | None


def distance(
    a: String, b: String, *, normalized: bool = False, **options: Unpack[Options]
) -> float:
    """The cost under the best schema; with `normalized`, from 0 to 1 as in the batch calls."""
    return _native.strings_distance(a, b, normalized, options)


def explain(a: String, b: String, **options: Unpack[Options]) -> Explanation:
    """The distance with its schema and alignment."""
    return cast(Explanation, _native.strings_explain(a, b, options))


def pdist(strings: Iterable[String], **options: Unpack[Options]) -> Distances:
    """The normalised distances between all pairs, condensed as by SciPy's `pdist`."""
    return _native.pdist("strings", strings, options)


def cdist(
    queries: Iterable[String], strings: Iterable[String], **options: Unpack[Options]
) -> Distances:
    """A row of normalised distances for each query, which is the left string of its pairs."""
    return _native.cdist("strings", queries, strings, options)


def nearest(
    strings: Iterable[String],
    query: Iterable[String] | None = None,
    *,
    k: int = _native.DEFAULT_NEIGHBORS,
    **options: Unpack[Options],
) -> Neighbors:
    """The `k` nearest strings to each in `query`; without it, to each string among the others."""
    return Neighbors(*_native.nearest("strings", strings, query, k, options))
