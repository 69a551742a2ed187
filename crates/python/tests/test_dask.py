"""Tiles give the results of one machine."""

import os
import random

import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster, WorkerPlugin

import termdist
import termdist.dask


def words(count, length):
    rng = random.Random(count)
    return ["".join(rng.choices("abcde", k=rng.randint(1, length))) for _ in range(count)]


def start_cluster():
    return LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )


@pytest.fixture(scope="module")
def cluster():
    with start_cluster() as cluster, Client(cluster):
        yield


def check_tiles(kind, items, queries, **options):
    one = getattr(termdist, kind)
    for name, arguments in [
        ("pdist", [items]),
        ("cdist", [queries, items]),
        ("nearest", [items]),
        ("nearest", [items, queries]),
    ]:
        tiled = getattr(termdist.dask, name)(kind, *arguments, tile=7, **options)
        np.testing.assert_array_equal(tiled, getattr(one, name)(*arguments, **options), strict=True)


@pytest.mark.parametrize("options", [{}, {"id": "sku", "lists": "unordered", "normalize": True}])
def test_every_tile_has_the_whole_collections_keys_and_ranges(cluster, example, options):
    check_tiles("terms", example("products.jsonl"), example("new-products.jsonl"), **options)


def test_frames_and_terms(cluster):
    frame = pd.DataFrame({"n": [n * n for n in range(15)], "word": words(15, 2)})
    check_tiles("terms", frame, frame.tail(2))
    lists = [f"f([{','.join(word)}])" for word in words(15, 6)]
    check_tiles("terms", lists, lists[:2], lists="position")


@pytest.mark.parametrize("options", [{}, {"pi": (2, 1)}])
def test_strings(cluster, options):
    check_tiles("strings", words(22, 9), words(3, 9), **options)


def test_documents(cluster, example):
    english, italian = example("english.txt"), example("italian.txt")
    documents, path = [(english, italian), (english[::-1], italian)], "examples/english-italian.tsv"
    expected = [termdist.align(*pair, dict=path) for pair in documents]
    assert termdist.dask.align(documents, dict=path) == expected


def in_parts(frame):
    """With an empty part, and an index that is not the rows' places."""
    return dd.from_map(lambda ends: frame[slice(*ends)], [(0, 3), (3, 3), (3, 4), (4, None)])


def assert_same_rows(lazy, rows):
    assert rows
    assert lazy.compute().to_dict("records") == rows


@pytest.mark.parametrize("options", [{"ignore": "id"}, {"id": "ID"}])
def test_a_dask_frame_of_queries_gives_the_rows_of_one_machine(cluster, options):
    people = pd.read_csv("examples/customers.csv")
    left, right = people[::-2], people[::2]
    found = termdist.dask.nearest("terms", right, in_parts(left), k=2, **options)
    assert_same_rows(found, termdist.terms.nearest_table(right, left, k=2, **options))
    found = termdist.dask.link(in_parts(people[::-1]), right, min_score=0.3, **options)
    rows = termdist.terms.link(people[::-1], right, many=True, min_score=0.3, **options)
    assert_same_rows(found, rows)


def test_a_dask_frame_of_strings(cluster):
    items, queries = words(22, 9), pd.DataFrame({"word": words(9, 9)})
    found = termdist.dask.nearest("strings", items, in_parts(queries), k=2)
    assert_same_rows(found, termdist.strings.nearest_table(items, queries, k=2))


class StopOneWorker(WorkerPlugin):
    """Ends the first worker that finishes a tile, and that tile with it."""

    def __init__(self, marker):
        self.marker = marker

    def transition(self, key, start, finish, **_):
        if finish == "memory" and "peers" in str(key) and not self.marker.exists():
            self.marker.touch()
            os._exit(1)


def test_a_worker_may_stop_part_way(tmp_path):
    items, marker = words(60, 30), tmp_path / "stopped"
    with start_cluster() as cluster, Client(cluster) as client:
        client.register_plugin(StopOneWorker(marker))
        tiled = termdist.dask.pdist("strings", items, tile=10)
    assert marker.exists()
    np.testing.assert_array_equal(tiled, termdist.strings.pdist(items))
