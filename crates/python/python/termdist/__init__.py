"""Compare things by their structure when their labels or layout differ.

`terms` compares records, `strings` compares strings over different alphabets, and `align` finds
the sentences of two texts that translate each other. `termdist.dask` spreads them over a cluster.
"""

from termdist import strings, terms
from termdist._align import Pair, align
from termdist._arrays import Neighbors
from termdist._native import VERSION as __version__

__all__ = ["Neighbors", "Pair", "__version__", "align", "strings", "terms"]
