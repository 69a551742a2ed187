"""Times rapidfuzz's cdist or edlib's search on the job in a JSON file."""

import json
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import edlib
import numpy as np
from rapidfuzz import distance, process


def best_of_three(work: Callable[[], Any]) -> tuple[float, Any]:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def main() -> None:
    job = json.loads(Path(sys.argv[1]).read_text())
    answer = {}
    if "pattern" in job:
        search = partial(edlib.align, mode="HW", task="locations", k=job["errors"])
        seconds, found = best_of_three(partial(search, job["pattern"], job["text"]))
        answer["find"] = [seconds, found["editDistance"]]
    else:
        cdist = partial(process.cdist, job["queries"], job["strings"], dtype=np.float64)
        for name, metric in [("edit", distance.Levenshtein), ("lcs", distance.Indel)]:
            seconds, values = best_of_three(partial(cdist, scorer=metric.normalized_distance))
            answer[name] = [seconds, float(values.mean())]
    print(json.dumps(answer))


if __name__ == "__main__":
    main()
