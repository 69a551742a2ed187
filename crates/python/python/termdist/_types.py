"""What calls in several modules take and return."""

import os
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Protocol, TypedDict

import numpy as np
from numpy.typing import NDArray

from termdist._native import Prepared

Distances = NDArray[np.float64]
Row = dict[str, Any]
FilePath = str | os.PathLike[str]


class Frame(Protocol):
    """A pandas, polars or pyarrow table."""

    @property
    def columns(self) -> Any: ...


Data = Iterable[Any] | Frame | os.PathLike[str]
Collection = Data | Prepared


class Common(TypedDict, total=False):
    """The options of every call. All but the first two are for files."""

    workers: int
    quiet: bool
    encoding: str
    header: int | Literal["none"]
    separator: str
    all_rows: bool
    sheet: str | int


class Naming(Common, total=False):
    """The fields that name and label the items of a collection."""

    id: str
    label: str
    keep_na: bool
    fold_labels: bool


class Clustering(TypedDict, total=False):
    """The options that `cluster` adds."""

    clusters: int
    within: float
    method: Literal["ward", "average", "complete", "single", "medoids"]
    summary: bool


class Voting(TypedDict, total=False):
    """The options that `classify` adds."""

    labels: Iterable[Any]
    k: int
    weighted: bool
    tune: bool


class Neighbors(NamedTuple):
    """One row for each query, nearest first. Ties are in input order."""

    indices: NDArray[np.int64]
    distances: Distances
