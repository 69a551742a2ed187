"""Compare things by their structure when their labels or layout differ.

`terms` compares, links and deduplicates records. `strings` compares strings over different
alphabets, and finds copied code. `streams` watches sensors. `align` finds the sentences of two
texts that translate each other. `termdist.dask` spreads the work over a cluster.
"""

from termdist import streams, strings, terms
from termdist._align import Pair, align, align_table
from termdist._native import VERSION as __version__
from termdist._native import Note, Prepared
from termdist._types import Neighbors, Row

__all__ = [
    "Neighbors",
    "Note",
    "Pair",
    "Prepared",
    "Row",
    "__version__",
    "align",
    "align_table",
    "streams",
    "strings",
    "terms",
]
