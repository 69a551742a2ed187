"""Pairs a second of edist's tree edit distance, and of SciPy's Hamming pdist, on JSON Lines.

usage: records.py FILE [--flat]
"""

import json
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from edist.ted import standard_ted
from scipy.spatial.distance import pdist

Tree = tuple[list[str], list[list[int]]]
SAMPLED_PAIRS = 300


def tree(record: object) -> Tree:
    """One node for each value, labelled with its key: the smallest tree, and so edist's fastest."""
    labels: list[str] = []
    children: list[list[int]] = []

    def add(key: str, value: object) -> int:
        node = len(labels)
        labels.append(key if isinstance(value, dict | list) else f"{key}={value}")
        children.append([])
        if isinstance(value, dict):
            children[node] = [add(name, value[name]) for name in sorted(value)]
        elif isinstance(value, list):
            children[node] = [add(key, item) for item in value]
        return node

    add("", record)
    return labels, children


def best_seconds(work: Callable[[], object]) -> float:
    """The least of five rounds, as for termdist."""
    rounds = []
    for _ in range(5):
        start = time.perf_counter()
        work()
        rounds.append(time.perf_counter() - start)
    return min(rounds)


def main() -> None:
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    records = [json.loads(line) for line in lines]
    trees = [tree(record) for record in records]
    sampler = random.Random(0)
    pairs = [sampler.sample(trees, 2) for _ in range(SAMPLED_PAIRS)]
    seconds = best_seconds(lambda: [standard_ted(*left, *right) for left, right in pairs])
    rates = {"edist": len(pairs) / seconds}
    if "--flat" in sys.argv:
        cells = np.array([list(record.values()) for record in records])
        codes = np.unique(cells, return_inverse=True)[1].reshape(cells.shape).astype(np.float64)
        count = len(records) * (len(records) - 1) / 2
        rates["hamming"] = count / best_seconds(lambda: pdist(codes, "hamming"))
    print(json.dumps(rates))


if __name__ == "__main__":
    main()
