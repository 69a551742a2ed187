"""Many pairs of documents, a task for each."""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Unpack

from dask.delayed import delayed

from termdist import _align
from termdist.dask._graph import run, ship


def align(
    documents: Iterable[tuple[_align.Text, _align.Text]],
    *,
    dict: _align.Dictionary | None = None,
    **options: Unpack[_align.Options],
) -> list[list[_align.Pair]]:
    """The result of `termdist.align` for each (source, target) pair of documents."""
    given = _align.dictionaries(dict)
    words = next((item for item in given if isinstance(item, list)), None)
    # A worker may not see this machine's files.
    files = [] if words is not None else [(Path(it).name, Path(it).read_bytes()) for it in given]
    shared = ship((words, files, {"workers": 1, **options}))
    return run(delayed(_align_one)(ship(pair), shared) for pair in documents)


def _align_one(texts: tuple[_align.Text, _align.Text], shared: Any) -> list[_align.Pair]:
    words, files, options = shared
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}-{name}") for number, (name, _) in enumerate(files)]
        for path, (_, content) in zip(paths, files, strict=True):
            path.write_bytes(content)
        return _align.align(*texts, dict=words or paths, **options)
