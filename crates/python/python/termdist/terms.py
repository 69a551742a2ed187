"""Distances between records, and the records that are the same thing.

A record is a dict or a list, as `json.load` gives them, or a string that holds a term such as
`"car(Ford, [E3], X)"`. A collection is an iterable of records, a frame or a `Path`.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal, NotRequired, TypedDict, Unpack, cast, overload

from termdist import _native
from termdist._native import Prepared
from termdist._types import (
    Clustering,
    Collection,
    Data,
    Distances,
    FilePath,
    Naming,
    Neighbors,
    Row,
    Voting,
)

__all__ = [
    "ClassifyOptions",
    "ClusterOptions",
    "Difference",
    "Explanation",
    "MatchOptions",
    "Options",
    "cdist",
    "classify",
    "cluster",
    "dedupe",
    "distance",
    "explain",
    "fields",
    "link",
    "nearest",
    "nearest_table",
    "pairs",
    "pdist",
    "prepare",
    "profile",
]


class _Reading(Naming, total=False):
    format: Literal["json", "jsonl", "xml", "csv", "tsv", "xlsx", "parquet", "prolog", "plain"]
    record_path: str
    group_by: int
    ignore: str | Iterable[str]
    weight: Mapping[str, float]


class Options(_Reading, total=False):
    """The flags of `termdist terms`, with the same defaults. `record_path` is `--records`."""

    metric: Literal["estruch", "strict", "nienhuys-cheng", "ramon"]
    decay: float
    normalize: bool
    lists: Literal["cons", "position", "aligned", "unordered"]
    order: float
    parts: bool
    field: Mapping[str, Literal["category", "number", "time", "text", "histogram", "id"]]
    symbol_weight: Mapping[str, float]
    decimal: Literal["point", "comma"]
    profile: FilePath


class ClusterOptions(Options, Clustering, total=False):
    """The flags of `termdist terms cluster`."""


class ClassifyOptions(Options, Voting, total=False):
    """The flags of `termdist terms classify`."""


class MatchOptions(_Reading, total=False):
    """The flags that `termdist terms link` and `dedupe` share."""

    min_score: float
    explain: bool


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


def link(
    left: Data,
    right: Data,
    *,
    many: bool = False,
    right_id: str | None = None,
    **options: Unpack[MatchOptions],
) -> list[Row]:
    """The records of two collections that are the same thing: `left`, `right` and `score`.

    Their fields may be named and split differently. A record has one match at most, unless `many`.
    """
    return _native.link(left, right, {**options, "many": many, "right_id": right_id})


def dedupe(records: Data, *, keep: bool = False, **options: Unpack[MatchOptions]) -> list[Row]:
    """A row for every record: `record`, the `group` of its duplicates, and `score`.

    `keep` adds a column of that name, which is true for the fullest record of each group.
    """
    return _native.dedupe(records, {**options, "keep": keep})


def prepare(records: Data, **options: Unpack[Options]) -> Prepared:
    """Reads a collection once. Any call below takes the result in its place, and its options."""
    return _native.prepare("terms", records, options)


def pdist(records: Collection, **options: Unpack[Options]) -> Distances:
    """The distances between all pairs, condensed as by SciPy's `pdist`."""
    return _native.pdist("terms", records, options)


def cdist(queries: Data, records: Collection, **options: Unpack[Options]) -> Distances:
    """A row of distances for each query, which is read with the keys and ranges of `records`."""
    return _native.cdist("terms", queries, records, options)


def nearest(
    records: Collection,
    query: Data | None = None,
    *,
    k: int = _native.DEFAULT_NEIGHBORS,
    **options: Unpack[Options],
) -> Neighbors:
    """The `k` nearest records to each in `query`; without it, to each record among the others."""
    return Neighbors(*_native.nearest("terms", records, query, {**options, "k": k}))


def nearest_table(
    records: Collection,
    query: Data | None = None,
    *,
    k: int = _native.DEFAULT_NEIGHBORS,
    **options: Unpack[Options],
) -> list[Row]:
    """The result of `nearest` as rows of `query`, `neighbor`, `rank` and `distance`."""
    return _native.nearest_table("terms", records, query, {**options, "k": k})


def pairs(
    records: Collection, query: Data | None = None, *, within: float, **options: Unpack[Options]
) -> list[Row]:
    """The pairs no further apart than `within`: `left` (any query), `right` and `distance`."""
    return _native.pairs("terms", records, query, within, options)


def cluster(records: Collection, **options: Unpack[ClusterOptions]) -> list[Row]:
    """Rows of `record`, `cluster` and `medoid`; with `summary`, a row for each cluster."""
    return _native.cluster("terms", records, options)


@overload
def classify(
    records: Collection, query: None = None, **options: Unpack[ClassifyOptions]
) -> Row: ...
@overload
def classify(records: Collection, query: Data, **options: Unpack[ClassifyOptions]) -> list[Row]: ...
def classify(
    records: Collection, query: Data | None = None, **options: Unpack[ClassifyOptions]
) -> Any:
    """Each query's `label`, by the vote of its nearest records.

    The labels are in the field `label`, or listed in `labels`. Without `query`, the result is one
    dict with the cross-validated `accuracy`, and the `options` that gave it.
    """
    return _native.classify("terms", records, query, options)


def fields(records: Collection, **options: Unpack[Options]) -> list[Row]:
    """How each field was understood: its `path`, `kind`, `weight`, counts and range."""
    return _native.fields(records, options)


def profile(records: Collection, **options: Unpack[Options]) -> str:
    """The keys, kinds and ranges of `records`, as the JSON text that `--save-profile` writes."""
    return _native.profile(records, options)
