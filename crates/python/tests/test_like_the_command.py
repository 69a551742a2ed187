"""Python and the command give identical results."""

import io
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import termdist
from termdist import strings, terms

PRODUCTS = "examples/products.jsonl"
WORDS = ["abcabcabca", "xyzxyzxyzz", "aaaaabbbbb", "", "ёжёжёж", "e\u0301aéa", "abracadabra"]


def column(rows, name):
    return [row[name] for row in rows]


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--id sku --label kind", {"id": "sku", "label": "kind"}),
        ("--decay 0.5 --normalize", {"decay": 0.5, "normalize": True}),
        ("--metric strict --lists unordered", {"metric": "strict", "lists": "unordered"}),
        (
            "--ignore sku --weight kind=3 --field kind=text",
            {"ignore": "sku", "weight": {"kind": 3}, "field": {"kind": "text"}},
        ),
    ],
)
def test_records(command, example, flags, options):
    rows = command("terms", "matrix", PRODUCTS, "--condensed", *flags.split())
    assert terms.pdist(example("products.jsonl"), **options).tolist() == column(rows, "distance")


def test_queries_and_profiles(command, example, tmp_path):
    records, queries = example("products.jsonl"), example("new-products.jsonl")
    saved, new = tmp_path / "profile.json", "examples/new-products.jsonl"
    rows = command("terms", "nearest", PRODUCTS, "--query", new, "--save-profile", saved)
    indices, distances = terms.nearest(records, queries)
    assert (indices + 1).ravel().tolist() == column(rows, "neighbor")
    assert distances.ravel().tolist() == column(rows, "distance")
    assert (np.take_along_axis(terms.cdist(queries, records), indices, 1) == distances).all()
    for profile in saved.read_text(), terms.profile(records):
        assert (
            terms.distance(queries[0], records[indices[0, 0]], profile=profile) == distances[0, 0]
        )


def test_a_frame_reads_like_its_file(command, tmp_path):
    table = "size,colour,price\n1,red,2.50\n2,?,\n3,blue,10\n5,red,7.25\n"
    (tmp_path / "t.csv").write_text(table)
    expected = column(command("terms", "matrix", tmp_path / "t.csv", "--condensed"), "distance")
    frame = pd.read_csv(io.StringIO(table))
    for variant in frame, frame.convert_dtypes(), pd.read_csv(io.StringIO(table), dtype=str):
        assert terms.pdist(variant).tolist() == expected


@pytest.mark.parametrize("metric", ["estruch", "nienhuys-cheng", "ramon"])
def test_term_explanations(command, metric):
    pair = "p(a,a,f(c))", "p(b,b,f(b))"
    [expected] = command("terms", "compare", *pair, "--metric", metric, "--exact")
    if metric == "ramon":
        expected["distance"] = tuple(expected["distance"])
    else:
        expected["fraction"] = Fraction(expected["fraction"])
    assert terms.explain(*pair, metric=metric, exact=True) == expected
    assert terms.distance(*pair, metric=metric) == expected["distance"]


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--pi 2,1 --metric lcs", {"pi": (2, 1), "metric": "lcs"}),
        ("--pi 0 --identity", {"pi": 0, "identity": True}),
        ("--metric jaccard --exact", {"metric": "jaccard", "exact": True}),
        (
            "--forbid a:x --known b:z --constants c",
            {"forbid": [("a", "x")], "known": {"b": "z"}, "constants": "c"},
        ),
    ],
)
def test_strings(command, tmp_path, flags, options):
    words = [word for word in WORDS if word]
    (tmp_path / "words.txt").write_text("\n".join(words), encoding="utf-8")
    rows = command("strings", "matrix", tmp_path / "words.txt", "--condensed", *flags.split())
    assert strings.pdist(words, **options).tolist() == column(rows, "distance")
    for other in WORDS:
        [expected] = command("strings", "compare", WORDS[0], other, *flags.split())
        found = strings.explain(WORDS[0], other, **options)
        assert found == {name: expected.get(name) for name in found}
        assert strings.distance(WORDS[0], other, **options) == expected["distance"]


@pytest.mark.parametrize("method", ["learned", "paper"])
def test_sentences(command, example, method):
    texts, words = ["english.txt", "italian.txt"], "examples/english-italian.tsv"
    paths = [f"examples/{name}" for name in texts]
    rows = command("align", *paths, "--dict", words, "--method", method)
    pairs = termdist.align(*map(example, texts), dict=words, method=method)
    assert pairs
    assert [pair.source_index + 1 for pair in pairs] == column(rows, "source_line")
    assert [pair.target for pair in pairs] == column(rows, "target")
    assert [pair.score for pair in pairs] == pytest.approx(column(rows, "score"), abs=1e-4)
