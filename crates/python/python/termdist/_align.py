"""Sentence alignment."""

import os
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple, TypedDict, Unpack

from termdist import _native

FilePath = str | os.PathLike[str]
Dictionary = FilePath | Mapping[str, str | Iterable[str]] | Iterable[tuple[str, str]]


class Options(TypedDict, total=False):
    """The flags of `termdist align`, with the same defaults, and the number of threads."""

    method: Literal["learned", "paper"]
    pi: int
    paired: bool
    split: bool
    min_score: float
    explain: bool
    workers: int


class Pair(NamedTuple):
    """Two sentences that translate each other, and their places in the input, from 0."""

    source_index: int
    target_index: int
    score: float
    source: str
    target: str
    copy: bool
    words: list[tuple[str, str, float]]


def align(
    source: Iterable[str],
    target: Iterable[str],
    *,
    dict: Dictionary | None = None,
    save_lexicon: FilePath | None = None,
    **options: Unpack[Options],
) -> list[Pair]:
    """The sentences of two texts that translate each other, in the order of `source`.

    Each text is a list of sentences, or with `split` one string of running text. `dict` is the
    path of a dictionary or a saved lexicon, a mapping of words, or pairs of words.
    """
    return align_loaded(source, target, load_dictionary(dict), options, save_lexicon)


def align_loaded(
    source: Iterable[str],
    target: Iterable[str],
    dictionaries: list[object],
    options: Options,
    save_lexicon: FilePath | None = None,
) -> list[Pair]:
    saving = save_lexicon is not None
    rows, shares_little, lexicon = _native.align(source, target, dictionaries, saving, options)
    if shares_little:
        warnings.warn("the texts share too little to start from; give a dict", stacklevel=3)
    if save_lexicon is not None and lexicon is not None:
        _write_whole(Path(save_lexicon), lexicon)
    return [Pair(*row) for row in rows]


def load_dictionary(given: Dictionary | None) -> list[object]:
    """A file's text, or a list of pairs: forms that need no file where they are used."""
    if given is None:
        return []
    if isinstance(given, str | os.PathLike):
        return [Path(given).read_text(encoding="utf-8-sig")]
    if isinstance(given, Mapping):
        listed = ((word, [to] if isinstance(to, str) else to) for word, to in given.items())
        return [[(word, one) for word, translations in listed for one in translations]]
    return [list(given)]


def _write_whole(path: Path, text: str) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        unfinished = Path(folder, path.name)
        unfinished.write_text(text, encoding="utf-8", newline="\n")
        unfinished.replace(path)
