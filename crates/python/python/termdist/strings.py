"""Distances between strings over different alphabets, under the best matching of their symbols.

A string is a `str`, whose symbols are its grapheme clusters, or any iterable of hashable tokens.
A collection is an iterable of strings, a frame or a `Path`.
"""

import os
from collections.abc import Hashable, Iterable
from typing import Any, Literal, TypedDict, Unpack, cast, overload

from termdist import _native
from termdist._native import Prepared
from termdist._types import (
    Clustering,
    Collection,
    Common,
    Data,
    Distances,
    FilePath,
    Naming,
    Neighbors,
    Row,
    Voting,
)

__all__ = [
    "Block",
    "ClassifyOptions",
    "CloneOptions",
    "ClusterOptions",
    "CollectionOptions",
    "Column",
    "Explanation",
    "Fit",
    "FitOptions",
    "Options",
    "Significance",
    "cdist",
    "classify",
    "clones",
    "cluster",
    "distance",
    "explain",
    "find",
    "fit",
    "nearest",
    "nearest_table",
    "pairs",
    "pdist",
    "prepare",
    "significance",
]

String = Iterable[Hashable] | os.PathLike[str]
Pairs = dict[Any, Any] | Iterable[tuple[Hashable, Hashable]]
Code = FilePath | Iterable[FilePath] | dict[str, str]


class Options(Common, total=False):
    """The flags of `termdist strings`, with the same defaults."""

    metric: Literal["edit", "hamming", "lcs", "jaccard"]
    pi: int | tuple[int, int]
    identity: bool
    forbid: Pairs
    known: Pairs
    constants: Iterable[Hashable]
    tokens: Literal["left", "right", "both"]
    code: bool
    language: str
    schema: FilePath
    effort: float
    exact: bool
    time_limit: float


class _Reading(Options, total=False):
    format: Literal["lines", "fasta", "csv", "tsv", "xlsx", "parquet"]
    column: str


class CollectionOptions(_Reading, Naming, total=False):
    """The flags of the commands on a collection."""

    exhaustive: bool


class ClusterOptions(CollectionOptions, Clustering, total=False):
    """The flags of `termdist strings cluster`."""


class ClassifyOptions(CollectionOptions, Voting, total=False):
    """The flags of `termdist strings classify`."""


class FitOptions(_Reading, total=False):
    """The flags of `termdist strings fit`."""

    id: str
    unordered: bool
    save_schema: FilePath


class CloneOptions(Common, total=False):
    """The flags of `termdist strings clones`."""

    min_length: int
    summary: bool
    ignore_like: Code
    exhaustive: bool
    language: str
    constants: str | Iterable[str]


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


class Significance(Explanation):
    """Also the distance to expect by chance, and how often chance does as well."""

    chance: float
    p_value: float


class Fit(TypedDict):
    """One schema, the mean distance under it, and the `left`, `right` and `distance` of pairs."""

    distance: float
    total: float
    normalized: float
    optimal: bool
    lower_bound: float
    schema: list[Block]
    pairs: list[Row]


def distance(
    a: String, b: String, *, normalized: bool = False, **options: Unpack[Options]
) -> float:
    """The cost under the best schema; with `normalized`, from 0 to 1 as in the batch calls."""
    return _native.strings_distance(a, b, normalized, options)


def explain(
    a: String, b: String, *, save_schema: FilePath | None = None, **options: Unpack[Options]
) -> Explanation:
    """The distance with its schema and alignment."""
    return cast(Explanation, _native.strings_explain(a, b, {**options, "save_schema": save_schema}))


def significance(
    a: String, b: String, *, shuffles: int | None = None, **options: Unpack[Options]
) -> Significance:
    """Whether two strings are closer than shuffles of them are, beside what `explain` gives."""
    return cast(Significance, _native.significance(a, b, {**options, "shuffles": shuffles}))


def fit(source: Data, target: Data, **options: Unpack[FitOptions]) -> Fit:
    """One schema for two collections, which are paired in order unless `unordered`."""
    return cast(Fit, _native.fit(source, target, options))


def find(
    pattern: String,
    text: String,
    *,
    max_errors: int | None = None,
    line_ends: Literal["space", "skip", "keep"] | None = None,
    **options: Unpack[Options],
) -> list[Row]:
    """Where a pattern occurs up to renaming, in a string or in the `Path` of a file or a folder.

    `start` and `end` count symbols as a slice does, and lines count from 1.
    """
    given = {**options, "max_errors": max_errors, "line_ends": line_ends}
    return _native.find(pattern, text, given)


def clones(code: Code, **options: Unpack[CloneOptions]) -> list[Row]:
    """Passages of code that are equal up to renaming; with `summary`, pairs of files.

    `code` is a file or a folder, several of those, or a dict from files' names to their texts.
    """
    return _native.clones(code, options)


def prepare(strings: Data, **options: Unpack[CollectionOptions]) -> Prepared:
    """Reads a collection once. Any call below takes the result in its place, and its options."""
    return _native.prepare("strings", strings, options)


def pdist(strings: Collection, **options: Unpack[CollectionOptions]) -> Distances:
    """The normalised distances between all pairs, condensed as by SciPy's `pdist`."""
    return _native.pdist("strings", strings, options)


def cdist(queries: Data, strings: Collection, **options: Unpack[CollectionOptions]) -> Distances:
    """A row of normalised distances for each query, which is the left string of its pairs."""
    return _native.cdist("strings", queries, strings, options)


def nearest(
    strings: Collection,
    query: Data | None = None,
    *,
    k: int = _native.DEFAULT_NEIGHBORS,
    **options: Unpack[CollectionOptions],
) -> Neighbors:
    """The `k` nearest strings to each in `query`; without it, to each string among the others."""
    return Neighbors(*_native.nearest("strings", strings, query, {**options, "k": k}))


def nearest_table(
    strings: Collection,
    query: Data | None = None,
    *,
    k: int = _native.DEFAULT_NEIGHBORS,
    **options: Unpack[CollectionOptions],
) -> list[Row]:
    """The result of `nearest` as rows of `query`, `neighbor`, `rank` and `distance`."""
    return _native.nearest_table("strings", strings, query, {**options, "k": k})


def pairs(
    strings: Collection,
    query: Data | None = None,
    *,
    within: float,
    **options: Unpack[CollectionOptions],
) -> list[Row]:
    """The pairs no further apart than `within`: `left` (any query), `right` and `distance`."""
    return _native.pairs("strings", strings, query, within, options)


def cluster(strings: Collection, **options: Unpack[ClusterOptions]) -> list[Row]:
    """Rows of `record`, `cluster` and `medoid`; with `summary`, a row for each cluster."""
    return _native.cluster("strings", strings, options)


@overload
def classify(
    strings: Collection, query: None = None, **options: Unpack[ClassifyOptions]
) -> Row: ...
@overload
def classify(strings: Collection, query: Data, **options: Unpack[ClassifyOptions]) -> list[Row]: ...
def classify(
    strings: Collection, query: Data | None = None, **options: Unpack[ClassifyOptions]
) -> Any:
    """Each query's `label`, by the vote of its nearest strings.

    The labels are in the field `label`, or listed in `labels`. Without `query`, the result is one
    dict with the cross-validated `accuracy`, and the `options` that gave it.
    """
    return _native.classify("strings", strings, query, options)
