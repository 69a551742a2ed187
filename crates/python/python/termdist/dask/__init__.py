"""The batch calls in parts, on Dask's current scheduler. Needs `pip install termdist[dask]`.

`kind` is `"terms"` or `"strings"`, and the options and results are those of that module. `tile` is
how many items a task takes from each side. A task uses one thread, since Dask runs one for each.
"""

from termdist.dask._align import align
from termdist.dask._queries import link, nearest
from termdist.dask._tiles import cdist, pdist

__all__ = ["align", "cdist", "link", "nearest", "pdist"]
