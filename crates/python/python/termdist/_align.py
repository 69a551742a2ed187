"""Sentence alignment."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, Unpack

from termdist import _frames, _native
from termdist._types import Common, FilePath, Frame, Row

Text = Iterable[str] | os.PathLike[str]
Dictionary = (
    FilePath
    | Iterable[FilePath]
    | Mapping[str, str | Iterable[str]]
    | Iterable[tuple[str, str]]
    | Frame
)


class Options(Common, total=False):
    """The flags of `termdist align`, with the same defaults."""

    method: Literal["learned", "paper"]
    pi: int
    paired: bool
    split: bool
    format: Literal["lines", "bucc", "csv", "subtitles", "html"]
    min_score: float
    explain: bool
    save_lexicon: FilePath | None


class _Fields(NamedTuple):
    source_index: int
    target_index: int
    score: float
    source: str
    target: str
    copy: bool
    words: list[tuple[str, str, float]]


class Pair(_Fields):
    """Two sentences, or two runs of them, that translate each other.

    The fields give the place of each side's first sentence, from 0, and these attributes of all.
    """

    source_indices: range
    target_indices: range


def align(
    source: Text, target: Text, *, dict: Dictionary | None = None, **options: Unpack[Options]
) -> list[Pair]:
    """The sentences of two texts that translate each other, in the order of `source`.

    Each text is a list of sentences, a `Path`, or with `split` one string of running text. `dict`
    is the path of a dictionary or a saved lexicon, several paths, a mapping of words, or pairs of
    words, which may be a frame's rows.
    """
    rows, details = _native.align(source, target, {**options, "dict": dictionaries(dict)})
    return [_pair(row, *detail) for row, detail in zip(rows, details, strict=True)]


def align_table(
    source: Text, target: Text, *, dict: Dictionary | None = None, **options: Unpack[Options]
) -> list[Row]:
    """The pairs of `align` as the command's rows, whose lines count from 1."""
    return _native.align(source, target, {**options, "dict": dictionaries(dict)})[0]


def _pair(
    row: Row,
    sources: tuple[int, int],
    targets: tuple[int, int],
    words: list[tuple[str, str, float]],
) -> Pair:
    texts = row["source"], row["target"]
    pair = Pair(sources[0], targets[0], row["score"], *texts, row["copy"], words)
    pair.source_indices, pair.target_indices = range(*sources), range(*targets)
    return pair


def dictionaries(given: Any) -> list[Any]:
    """Each dictionary, as a path or as pairs of words."""
    if given is None:
        return []
    if isinstance(given, str | os.PathLike):
        return [given]
    if isinstance(given, Mapping):
        listed = ((word, [to] if isinstance(to, str) else to) for word, to in given.items())
        return [[(word, one) for word, translations in listed for one in translations]]
    if (columns := _frames.columns(given)) is not None:
        if len(columns) != 2:
            raise TypeError(f"dict: a frame of words has two columns, not {len(columns)}")
        return [list(zip(columns[0][1], columns[1][1], strict=True))]
    items = list(given)
    return items if all(isinstance(item, str | os.PathLike) for item in items) else [items]
