"""Times the termdist package on the job in a JSON file, and prints the seconds as JSON."""

import json
import sys
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Levenshtein

import termdist
from termdist import strings, terms


def least(work: Callable[[], object], runs: int, calls: int = 1) -> float:
    return min(timeit.repeat(work, repeat=runs, number=calls)) / calls


def batch(job: dict[str, Any]) -> dict[str, float]:
    call = getattr(getattr(termdist, job["kind"]), job["call"])
    arguments = [job["items"]] * (2 if job["call"] == "cdist" else 1)
    return {"seconds": least(partial(call, *arguments, workers=1), job["runs"])}


def small(_: dict[str, Any]) -> dict[str, float]:
    a, b = "kitten", "sitting"
    first, second = {"make": "Ford", "doors": 3}, {"make": "Ford", "doors": 5}
    calls: dict[str, Callable[[], object]] = {
        "rapidfuzz Levenshtein.distance": lambda: Levenshtein.distance(a, b),
        "strings.distance, plain": lambda: strings.distance(a, b, pi=0, identity=True),
        "strings.distance": lambda: strings.distance(a, b),
        "strings.explain": lambda: strings.explain(a, b),
        "terms.distance, terms": lambda: terms.distance("p(a,a,f(c))", "p(b,b,f(b))"),
        "terms.distance, dicts": lambda: terms.distance(first, second),
        "terms.explain, dicts": lambda: terms.explain(first, second),
    }
    return {name: least(call, runs=5, calls=5000) for name, call in calls.items()}


def dask(job: dict[str, Any]) -> dict[str, float]:
    from distributed import Client

    from termdist.dask import pdist

    seconds = {}
    for workers in 1, 2:
        with Client(n_workers=workers, threads_per_worker=1, dashboard_address="127.0.0.1:0"):
            seconds[str(workers)] = least(partial(pdist, "strings", job["items"]), runs=2)
    return seconds


if __name__ == "__main__":
    job = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    print(json.dumps({"batch": batch, "small": small, "dask": dask}[job["part"]](job)))
