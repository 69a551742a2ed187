"""Hotelling's T² with pandas and NumPy: FILE TRAIN_STEPS. Prints its seconds and its alarms."""

import json
import sys
import time

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Rows = NDArray[np.float64]

FOLDS = 5
SMOOTHING = 10
RIDGE = 1e-3


def t2(training: Rows, rows: Rows) -> Rows:
    precision = np.linalg.inv(np.cov(training.T) + RIDGE * np.eye(training.shape[1]))
    offsets = rows - training.mean(0)
    return np.asarray((offsets @ precision * offsets).sum(1))


def alarms(path: str, steps: int) -> int:
    values = pd.read_csv(path).to_numpy(dtype=float)
    values = values[:, values[:steps].std(0) > 0]
    values = (values - values[:steps].mean(0)) / values[:steps].std(0)
    training = values[:steps]
    folds = np.array_split(np.arange(steps), FOLDS)
    held_out = [t2(np.delete(training, fold, 0), training[fold]) for fold in folds]
    scores = np.concatenate([*held_out, t2(training, values[steps:])])
    smooth = np.convolve(scores, np.full(SMOOTHING, 1 / SMOOTHING))[: len(scores)]
    return int((smooth[steps:] > np.quantile(smooth[:steps], 0.99)).sum())


if __name__ == "__main__":
    start = time.perf_counter()
    found = alarms(sys.argv[1], int(sys.argv[2]))
    print(json.dumps({"seconds": time.perf_counter() - start, "alarms": found}))
