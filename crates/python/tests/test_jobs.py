"""Each job gives the command's rows, under its names and in its order."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import flags

import termdist
from termdist import streams, strings, terms

PRODUCTS, NEW = Path("examples/products.jsonl"), Path("examples/new-products.jsonl")
CUSTOMERS, SUBSCRIBERS = Path("examples/customers.csv"), Path("examples/subscribers.jsonl")
TEXTS, GREENHOUSE = Path("examples/strings"), Path("examples/greenhouse.csv")


@pytest.mark.parametrize(
    ("kind", "path", "reading"),
    [
        ("terms", PRODUCTS, {"label": "kind"}),
        ("terms", PRODUCTS, {"id": "sku", "label": "kind"}),
        ("strings", TEXTS / "tunes.csv", {"id": "title", "label": "form"}),
    ],
)
def test_collections(command, like_the_command, kind, path, reading):
    module = getattr(termdist, kind)
    for job, options in [
        ("pairs", {"within": 0.3}),
        ("pairs", {"within": 0.3, "query": path}),
        ("cluster", {}),
        ("cluster", {"within": 0.1}),
        ("cluster", {"clusters": 3, "method": "medoids", "summary": True}),
        ("classify", {"query": path, "k": 3, "weighted": True}),
        ("classify", {"query": path, "tune": True}),
    ]:
        rows = getattr(module, job)(path, **reading, **options)
        like_the_command(rows, f"{kind} {job}", path, *flags(reading | options))
        assert getattr(module, job)(module.prepare(path, **reading), **options) == rows
    [expected] = command(kind, "classify", path, "--tune", *flags(reading))
    found = module.classify(path, tune=True, **reading)
    assert module.classify(path, **reading, **found.pop("options"))["k"] == expected["k"]
    assert found | {"flags": expected["flags"]} == expected


def test_a_prepared_collection_forgets_its_queries(example):
    records, queries = example("products.jsonl"), example("new-products.jsonl")
    prepared = terms.prepare(records, id="sku")
    assert len(prepared) == len(records)
    for asked in queries, [{"price": 1e6, "new": [1]}], queries[:1], []:
        assert np.array_equal(terms.cdist(asked, prepared), terms.cdist(asked, records, id="sku"))


def test_fields(like_the_command):
    like_the_command(terms.fields(PRODUCTS), "terms fields", PRODUCTS)


@pytest.mark.parametrize("options", [{}, {"id": "id", "explain": True, "ignore": "phone"}])
def test_linkage(like_the_command, example, options):
    for people in CUSTOMERS, pd.read_csv(CUSTOMERS):
        like_the_command(
            terms.dedupe(people, **options), "terms dedupe", CUSTOMERS, *flags(options)
        )
        for more in {"right_id": "no"}, {"right_id": "no", "many": True, "min_score": 0.2}:
            rows = terms.link(people, example("subscribers.jsonl"), **options, **more)
            like_the_command(rows, "terms link", CUSTOMERS, SUBSCRIBERS, *flags(options | more))
    groups = pd.DataFrame(terms.dedupe(CUSTOMERS, keep=True, **options)).groupby("group")
    assert (groups["keep"].sum() == 1).all()


def test_a_column_of_names_links_like_a_frame_of_it():
    people = pd.read_csv(CUSTOMERS)
    names = people["name"] + ", " + people["street"]
    assert terms.dedupe(names) == terms.dedupe(names.to_frame("name"))
    assert terms.link(list(names), [None, *names[:5]])[0]["right"] == 1


def test_fit_and_its_saved_schema(command, example, tmp_path):
    names, key = ["messages.txt", "intercepts.txt"], tmp_path / "key.json"
    [expected] = command("strings", "fit", *(TEXTS / name for name in names), "--unordered")
    for pair in expected["pairs"]:
        pair.update(left=pair["left"] - 1, right=pair["right"] - 1)
    for sides in [TEXTS / name for name in names], [example(f"strings/{name}") for name in names]:
        assert strings.fit(*sides, unordered=True, save_schema=key) == expected
    texts = TEXTS / "plain.txt", TEXTS / "cipher.txt"
    [expected] = command("strings", "compare", "--files", *texts, "--schema", key)
    assert strings.explain(*texts, schema=key) == expected
    assert strings.distance(*texts, schema=key.read_text()) == expected["distance"]
    [expected] = command("strings", "compare", "--files", *texts, "--significance", "--shuffles", 9)
    assert strings.significance(*texts, shuffles=9) == expected


def test_find(like_the_command):
    snippet, program = TEXTS / "snippet.c", TEXTS / "program.c"
    rows = strings.find(snippet, program, code=True, max_errors=2)
    like_the_command(rows, "strings find --code -k 2 --files", snippet, program)
    like_the_command(strings.find("XYYX", TEXTS), "strings find XYYX", TEXTS)
    text = "a boat,\na banana"
    [row] = strings.find("XYZYZY", text)
    assert (row["line"], text[row["start"] : row["end"]]) == (2, "banana")
    [row] = strings.find("aab", [5, 6, 7, 7, 8])
    assert (row["start"], row["text"]) == (2, [7, 7, 8])


@pytest.mark.parametrize("options", [{}, {"summary": True}])
def test_clones(like_the_command, options):
    folder = Path("examples/code/submissions")
    options = {"ignore_like": "examples/code/starter", **options}
    texts = {str(path): path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.py"))}
    for code in folder, list(texts), texts:
        like_the_command(strings.clones(code, **options), "strings clones", folder, *flags(options))


@pytest.mark.parametrize("options", [{}, {"events": True}, {"alarms": True, "window": 30}])
def test_watch(like_the_command, options):
    frame, options = pd.read_csv(GREENHOUSE), {"train_steps": 200, **options}
    for log in GREENHOUSE, frame, frame.set_index("time"), frame.to_dict("list"):
        like_the_command(
            streams.watch(log, **options), "streams watch", GREENHOUSE, *flags(options)
        )


def test_mates_and_saved_models(like_the_command, tmp_path):
    frame, model = pd.read_csv(GREENHOUSE), tmp_path / "model.json"
    like_the_command(streams.mates(frame), "streams mates", GREENHOUSE)
    rows = streams.watch(frame, train=frame[:200], save_model=model, events=True)
    like_the_command(rows, "streams watch --events --model", model, GREENHOUSE)
    assert streams.watch(frame, model=model, events=True) == rows


def test_steps_are_an_arrays_rows_even_where_one_is_blank():
    readings = np.random.default_rng(1).normal(size=(900, 2))
    readings[100], readings[700:760, 1] = np.nan, readings[700:760, 1] + 30
    [event] = streams.watch(readings, train_steps=500, events=True)
    assert (event["culprit"], event["start_step"]) == ("1", 700)


def test_alignment_in_groups(like_the_command, tmp_path):
    source = [f"Room {n} of house {n * 7} has {n * 13} chairs." for n in range(11, 71)]
    target = [f"La stanza {n} della casa {n * 7} ha {n * 13} sedie." for n in range(11, 71)]
    target[30:32] = [f"{target[30][:-1]} e l{target[31][1:]}"]
    paths = tmp_path / "a.en", tmp_path / "a.it"
    for path, lines in zip(paths, (source, target), strict=True):
        path.write_text("\r\n".join(lines), encoding="utf-8-sig", newline="")
    for texts in paths, (source, target):
        like_the_command(termdist.align_table(*texts, explain=True), "align --explain", *paths)
    pair = termdist.align(source, target)[30]
    assert (pair.source_indices, pair.target_indices) == (range(30, 32), range(30, 31))
    assert pair.source == " ".join(source[30:32])
