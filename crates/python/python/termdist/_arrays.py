"""The arrays that batch calls return."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Distances = NDArray[np.float64]


class Neighbors(NamedTuple):
    """One row for each query, nearest first. Ties are in input order."""

    indices: NDArray[np.int64]
    distances: Distances
