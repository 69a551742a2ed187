"""Times the termdist package on the job in a JSON file, and prints the seconds as JSON."""

import json
import random
import sys
import timeit
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from rapidfuzz.distance import Levenshtein

import termdist
from termdist import streams, strings, terms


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


def word(rng: random.Random, letters: str = "abcdefghilmnoprstu") -> str:
    return "".join(rng.choices(letters, k=rng.randint(5, 9)))


def record_calls(rng: random.Random, size: int) -> dict[str, Callable[[], object]]:
    towns = [word(rng) for _ in range(50)]
    people = pd.DataFrame(
        {
            "name": [f"{word(rng)} {word(rng)}" for _ in range(size)],
            "town": rng.choices(towns, k=size),
            "age": rng.choices(range(18, 90), k=size),
            "spend": [round(rng.lognormvariate(4, 1), 2) for _ in range(size)],
            "plan": rng.choices(["basic", "plus"], k=size),
        }
    )
    retyped, plain = people[::2].assign(name=people["name"].str[1:]), people.drop(columns="name")
    prepared, query = terms.prepare(plain), plain[:1].to_dict("records")
    return {
        "terms.prepare": partial(terms.prepare, plain),
        "terms.nearest, one query": partial(terms.nearest, plain, query),
        "terms.nearest, one query, prepared": partial(terms.nearest, prepared, query),
        "terms.nearest": partial(terms.nearest, plain),
        "terms.nearest_table": partial(terms.nearest_table, plain),
        "terms.pairs": partial(terms.pairs, plain, within=1e-4),
        "terms.classify": partial(terms.classify, plain, label="plan"),
        "terms.cluster": partial(terms.cluster, plain, clusters=8),
        "terms.link": partial(terms.link, people, retyped),
        "terms.dedupe": partial(terms.dedupe, pd.concat([people, retyped])),
    }


def string_calls(rng: random.Random, size: int) -> dict[str, Callable[[], object]]:
    words = [word(rng, "abcde") for _ in range(size)]
    return {
        "strings.nearest": partial(strings.nearest, words),
        "strings.cluster": partial(strings.cluster, words),
        "strings.fit": partial(strings.fit, words, [each.upper() for each in words]),
    }


def text_calls(rng: random.Random, size: int) -> dict[str, Callable[[], object]]:
    forms = ["{} = {}({}) + 1", "if {} < {}: return {}", "{}.append({}[{}])", "{} += {} * {}"]
    lines = [rng.choice(forms).format(*rng.choices("abcdefgh", k=3)) for _ in range(size)]
    files = {f"{at}.py": "\n".join(lines[at : at + 100]) for at in range(0, size, 80)}
    return {
        "strings.find": partial(strings.find, "X += X * X", "\n".join(lines)),
        "strings.clones": partial(strings.clones, files),
    }


def log_calls(rng: random.Random, size: int) -> dict[str, Callable[[], object]]:
    readings = np.random.default_rng(rng.getrandbits(32)).normal(size=(size, 8)).round(3)
    log = pd.DataFrame(readings, pd.date_range("2024-01-01", periods=size, freq="min"))
    return {"streams.watch": partial(streams.watch, log, train_steps=min(size // 2, 2000))}


def sizes(job: dict[str, Any]) -> dict[str, float]:
    rng, seconds = random.Random(job["seed"]), {}
    for calls, small, usual in [
        (record_calls, 100, 10_000),
        (string_calls, 10, 100),
        (text_calls, 200, 10_000),
        (log_calls, 200, 10_000),
    ]:
        for size in small, usual, 10 * usual:
            for name, call in calls(rng, size).items():
                seconds[f"{name} of {size}"] = least(call, runs=3 if size == small else 1)
    return seconds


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
    warnings.simplefilter("ignore", termdist.Note)
    parts = {"batch": batch, "small": small, "sizes": sizes, "dask": dask}
    print(json.dumps(parts[job["part"]](job)))
