from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "DEFAULT_NEIGHBORS",
    "VERSION",
    "align",
    "cdist",
    "nearest",
    "pdist",
    "strings_distance",
    "strings_explain",
    "terms_distance",
    "terms_explain",
    "terms_profile",
]

_Options: TypeAlias = Mapping[str, object]
_Row: TypeAlias = tuple[int, int, float, str, str, bool, list[tuple[str, str, float]]]

DEFAULT_NEIGHBORS: int
VERSION: str

def pdist(kind: str, items: object, options: _Options) -> NDArray[np.float64]: ...
def cdist(kind: str, queries: object, items: object, options: _Options) -> NDArray[np.float64]: ...
def nearest(
    kind: str, items: object, queries: object, k: int, options: _Options
) -> tuple[NDArray[np.int64], NDArray[np.float64]]: ...
def terms_distance(a: object, b: object, options: _Options) -> Any: ...
def terms_explain(a: object, b: object, options: _Options) -> Any: ...
def terms_profile(records: object, options: _Options) -> str: ...
def strings_distance(a: object, b: object, normalized: bool, options: _Options) -> float: ...
def strings_explain(a: object, b: object, options: _Options) -> Any: ...
def align(
    source: object, target: object, dictionaries: Sequence[object], lexicon: bool, options: _Options
) -> tuple[list[_Row], bool, str | None]: ...
