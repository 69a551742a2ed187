"""Label and cluster fibres with dipy. Prints one JSON value a line.

symmetries SUBJECT ATLAS   each fibre's label, centred and under the best swap of axes
nearest SUBJECT ATLAS      the seconds that nearest-neighbour labelling takes
quickbundles SUBJECT       each fibre's cluster, at several thresholds
timed SUBJECT              the seconds that QuickBundles takes
people FOLDER              unpacks the five subjects that come with dipy
"""

import itertools
import json
import sys
import time
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

import nibabel
import numpy as np
from dipy.data import get_fnames
from dipy.segment.clustering import QuickBundles
from dipy.tracking.distances import bundles_distances_mdf
from dipy.tracking.streamlinespeed import set_number_of_points
from numpy.typing import NDArray

Fibers = NDArray[np.float32]

POINTS = 12  # QuickBundles' own default
BATCH = 5000


def read(path: Path) -> Fibers:
    resampled = set_number_of_points(nibabel.streamlines.load(path).streamlines, nb_points=POINTS)
    return np.asarray(resampled.get_data(), dtype=np.float32).reshape(-1, POINTS, 3)


def read_atlas(folder: Path) -> tuple[Fibers, list[str]]:
    bundles = {path.stem: read(path) for path in sorted(folder.iterdir())}
    names = [name for name, fibers in bundles.items() for _ in fibers]
    return np.concatenate(list(bundles.values())), names


def labels(subject: Fibers, atlas: Fibers, names: list[str]) -> list[str]:
    batches = (subject[start : start + BATCH] for start in range(0, len(subject), BATCH))
    return [names[at] for batch in batches for at in bundles_distances_mdf(batch, atlas).argmin(1)]


def symmetries(subject_file: Path, atlas_folder: Path) -> Iterator[object]:
    subject, (atlas, names) = read(subject_file), read_atlas(atlas_folder)
    subject, atlas = subject - subject.mean((0, 1)), atlas - atlas.mean((0, 1))
    swapped = (
        np.ascontiguousarray(subject[:, :, order] * np.array(signs, dtype=np.float32))
        for order in itertools.permutations(range(3))
        for signs in itertools.product((1, -1), repeat=3)
    )
    best = min(swapped, key=lambda it: bundles_distances_mdf(it[::10], atlas[::5]).min(1).mean())
    yield from labels(best, atlas, names)


def nearest(subject_file: Path, atlas_folder: Path) -> Iterator[object]:
    start = time.perf_counter()
    labels(read(subject_file), *read_atlas(atlas_folder))
    yield {"seconds": time.perf_counter() - start}


def quickbundles(subject_file: Path) -> Iterator[object]:
    subject = list(read(subject_file))
    for threshold in (10, 15, 20, 25):
        clusters = np.zeros(len(subject), dtype=int)
        for number, cluster in enumerate(QuickBundles(threshold).cluster(subject)):
            clusters[cluster.indices] = number
        yield {"threshold": threshold, "clusters": clusters.tolist()}


def timed(subject_file: Path) -> Iterator[object]:
    start = time.perf_counter()
    QuickBundles(15).cluster(list(read(subject_file)))
    yield {"seconds": time.perf_counter() - start}


def people(folder: Path) -> Iterator[object]:
    with zipfile.ZipFile(get_fnames(name="minimal_bundles")) as archive:
        archive.extractall(folder)
        yield archive.namelist()


JOBS: list[Callable[..., Iterator[object]]] = [symmetries, nearest, quickbundles, timed, people]

if __name__ == "__main__":
    job = {job.__name__: job for job in JOBS}[sys.argv[1]]
    for result in job(*map(Path, sys.argv[2:])):
        print(json.dumps(result))
