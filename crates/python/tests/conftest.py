import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


def flags(options):
    for name, value in options.items():
        yield "-k" if name == "k" else f"--{name.replace('_', '-')}"
        yield from [] if value is True else [value]


@pytest.fixture(autouse=True)
def in_repository(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture
def command():
    """The rows that the command prints under --json."""

    def run(*arguments):
        program = os.environ.get("TERMDIST", ROOT / "target/debug/termdist")
        done = subprocess.run(
            [program, "--json", *map(str, arguments)], capture_output=True, check=False
        )
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


@pytest.fixture
def like_the_command(command):
    """Checks that rows are those of a command line, in which places count from 1."""
    places = {"record", "query", "neighbor", "left", "right", "medoid", "partner"}
    places |= {"cluster", "group", "start", "start_step"}

    def from_one(row):
        return [(k, v + 1 if k in places and type(v) is int else v) for k, v in row.items()]

    def check(rows, line, *more):
        expected = command(*line.split(), *more)
        assert expected
        assert [from_one(row) for row in rows] == [list(row.items()) for row in expected]

    return check


@pytest.fixture
def example():
    """The lines of a file in examples/, parsed if they are JSON."""

    def read(name):
        lines = (ROOT / "examples" / name).read_text(encoding="utf-8").splitlines()
        return [json.loads(line) for line in lines] if name.endswith(".jsonl") else lines

    return read
