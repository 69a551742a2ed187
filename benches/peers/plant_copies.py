"""Samples a source tree, and adds disguised copies of some of its files.

Usage: plant_copies.py TREE EXTENSION OUT FILES COPIES SEED

Prints the names of each original and its copy as JSON. Pygments splits the code, so that a fault
of termdist's own lexer counts against it.
"""

import json
import random
import sys
from collections.abc import Iterator
from functools import partial
from itertools import islice, pairwise
from pathlib import Path

from pygments.lexers import get_lexer_for_filename
from pygments.token import Comment, Name, String, is_token_subtype

# A file is copied only if it has this many lines of code.
MIN_LINES = 30
MAX_BYTES = 200_000
WORDS = ["check", "the", "value", "if", "it's", "empty", "and", "return", "(see", "above)", "list"]
COMMENT_MARKS = {".py": "#", ".rb": "#", ".pm": "#", ".lua": "--"}


def disguised_lines(path: Path, text: str, rename_members: bool, rng: random.Random) -> list[str]:
    """The lines with other names and comments. A string's line ends stay inside a line."""
    names: dict[str, str] = {}
    lines, previous = [""], ""
    mark = COMMENT_MARKS.get(path.suffix, "//")
    for kind, token in get_lexer_for_filename(path.name).get_tokens(text):
        is_a = partial(is_token_subtype, kind)
        is_directive = is_a(Comment.Preproc) or is_a(Comment.PreprocFile)
        is_name = is_a(Name) and not is_a(Name.Builtin) and token.lstrip("$").isidentifier()
        is_member = previous.endswith((".", "->", "::"))
        previous = token.strip() or previous
        if is_a(String.Doc) or (is_a(Comment) and not is_directive):
            token = "\n" if token.endswith("\n") else " "
        elif is_a(String):
            lines[-1] += token
            continue
        elif is_name and (rename_members or not is_member):
            sigil = "$" if token.startswith("$") else ""
            token = names.setdefault(token, f"{sigil}v{len(names)}x")
        first, *others = token.split("\n")
        lines[-1] += first
        lines += others
    for at, line in enumerate(lines):
        if line.strip() and "\n" not in line and not line.endswith("\\") and rng.random() < 0.2:
            lines[at] += f"  {mark} {' '.join(rng.sample(WORDS, 5))}"
    return lines


def shuffled(lines: list[str], rng: random.Random) -> list[str]:
    """Reorders the outermost definitions of which there are several: functions, or methods."""
    after_blank = [
        at for at in range(1, len(lines)) if lines[at].strip() and not lines[at - 1].strip()
    ]
    indents = {at: len(lines[at]) - len(lines[at].lstrip()) for at in after_blank}
    level = sorted(indents.values())[:4][-1] if indents else 0
    cuts = [0, *(at for at in after_blank if indents[at] <= level), len(lines)]
    head, *blocks = (lines[start:end] for start, end in pairwise(cuts))
    rng.shuffle(blocks)
    return head + [line for block in blocks for line in block]


def without_duplicates(paths: list[Path]) -> Iterator[Path]:
    """Leaves out true copies: the files of which an earlier one has over half the lines.

    Files of under five lines all stay, since those must not pass for copies.
    """
    kept: list[set[bytes]] = []
    for path in paths:
        lines = {line.strip() for line in path.read_bytes().splitlines()}
        if len(lines) < 5 or all(2 * len(lines & other) <= len(lines) for other in kept):
            kept.append(lines)
            yield path


def main() -> None:
    tree, extension, out = Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])
    files, copies, seed = map(int, sys.argv[4:7])
    rng = random.Random(seed)
    paths = sorted(path for path in tree.rglob(f"*.{extension}") if path.is_file())
    paths = [path for path in paths if path.stat().st_size <= MAX_BYTES]
    rng.shuffle(paths)
    for number, path in enumerate(islice(without_duplicates(paths), files)):
        original, copy = f"{number}-{path.name}", f"{number}-copy.{extension}"
        (out / original).write_bytes(path.read_bytes())
        if copies > 0:
            text = path.read_text(encoding="utf-8", errors="replace")
            lines = disguised_lines(path, text, rename_members=copies % 2 == 0, rng=rng)
            if sum(bool(line.strip()) for line in lines) >= MIN_LINES:
                (out / copy).write_text("\n".join(shuffled(lines, rng)), encoding="utf-8")
                print(json.dumps([original, copy]))
                copies -= 1


if __name__ == "__main__":
    main()
