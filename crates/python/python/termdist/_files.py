"""The files that `save_*` options write."""

import tempfile
from pathlib import Path


def write_whole(path: Path, text: str) -> None:
    """The file appears whole, or not at all."""
    path = path.resolve()
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        unfinished = Path(folder, path.name)
        unfinished.write_text(text, encoding="utf-8", newline="\n")
        unfinished.replace(path)
