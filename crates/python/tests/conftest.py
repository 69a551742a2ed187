import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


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
def example():
    """The lines of a file in examples/, parsed if they are JSON."""

    def read(name):
        lines = (ROOT / "examples" / name).read_text(encoding="utf-8").splitlines()
        return [json.loads(line) for line in lines] if name.endswith(".jsonl") else lines

    return read
