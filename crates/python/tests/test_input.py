"""What the calls take, and what they refuse."""

import datetime
import decimal
import multiprocessing
import os
import signal
import threading
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import termdist
from termdist import streams, strings, terms

ENDLESS = []
ENDLESS.append(ENDLESS)


def test_foreign_types_read_as_their_plain_kin():
    day = datetime.date(2020, 1, 2)
    plain = {"n": 1, "x": 0.5, "list": [1, 2], "set": ["a", "b"], "day": str(day), "none": None}
    foreign = {"n": np.int8(1), "x": decimal.Decimal("0.50"), "list": np.array([1, 2])}
    assert terms.distance(plain, {**foreign, "set": {"b", "a"}, "day": day, "none": pd.NA}) == 0
    assert terms.distance({"n": 10**30}, {"n": 10**30 + 1}) > 0


def test_tokens_are_any_hashable_objects():
    found = strings.explain([1, (2, 3), 1, None], ["to", "be", "to", "go"])
    assert found["distance"] == 0
    assert {"left": [(2, 3)], "right": ["be"]} in found["schema"]
    assert strings.distance(np.array([7, 8]), [7, 9], pi=0, identity=True) == 1
    assert strings.distance(["e\u0301"], "é", pi=0, identity=True) == 0
    assert strings.pdist(pd.Series(["aab", "xxy"], index=[5, 9])).tolist() == [0]


@pytest.mark.parametrize("module", [terms, strings])
def test_small_collections_have_the_right_shapes(module):
    assert module.pdist([]).shape == module.pdist(["a"]).shape == (0,)
    assert module.cdist([], ["a"]).shape == (0, 1)
    assert module.cdist(["a"], []).shape == (1, 0)
    assert module.nearest(iter(["a", "b"]), k=9).indices.tolist() == [[1], [0]]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: terms.distance("f(a", "b"), ValueError, "A.*column"),
        (lambda: terms.distance({"a": 1}, "f(a)"), ValueError, "one form"),
        (lambda: terms.distance(ENDLESS, []), ValueError, "nested"),
        (lambda: terms.pdist([{}, {"a": object()}]), TypeError, r"records\[1\].*object"),
        (lambda: terms.pdist("abc"), TypeError, "list of items"),
        (lambda: terms.distance(pd.DataFrame(), {}), TypeError, "a: .*one row"),
        (lambda: terms.pdist(5), TypeError, "records"),
        (lambda: terms.pdist(["a"], metric="ramon"), ValueError, "pair"),
        (lambda: terms.pdist(["a"], decay=-1), ValueError, "decay"),
        (lambda: terms.pdist(["a"], decoy=1), TypeError, "decoy"),
        (lambda: terms.pdist([{"a": 1}], ignore="b"), ValueError, "`b`"),
        (lambda: terms.pdist([{"a": 1}], label="b"), ValueError, "`b`"),
        (lambda: terms.pdist([{"a": 1}], profile="{}"), ValueError, "profile"),
        (lambda: terms.pdist(pd.DataFrame([[1, 2]], columns=["a", "a"])), ValueError, "same name"),
        (lambda: terms.pdist(["a"] * 100_000), ValueError, "nearest"),
        (lambda: terms.nearest(["a", "b"], k=0), ValueError, "k has"),
        (lambda: terms.pdist(Path("absent.csv")), FileNotFoundError, "absent.csv"),
        (lambda: terms.dedupe("people.csv"), TypeError, "Path"),
        (lambda: terms.pairs([{"n": 1}] * 2, within=0, id="n"), ValueError, "`id` needs"),
        (lambda: terms.pairs(["a", "b"], within=-1), ValueError, "0 or more|negative"),
        (lambda: terms.classify(["a", "b"]), ValueError, "`labels`"),
        (lambda: terms.classify(["a", "b", "c"], labels=[1, 2]), ValueError, "2 labels for 3"),
        (lambda: terms.cluster(["a", "b"], within=1, clusters=2), ValueError, "within"),
        (lambda: terms.pdist(terms.prepare(["a"]), decay=0), TypeError, "decay"),
        (lambda: strings.pdist(terms.prepare(["a"])), TypeError, "termdist.terms"),
        (lambda: streams.watch({"a": range(99)}), ValueError, "train_steps"),
        (lambda: streams.watch({"a": range(99)}, train_steps=100), ValueError, "`train_steps`"),
        (lambda: streams.mates({"a": [1], "b": []}), ValueError, "length"),
        (lambda: strings.fit(["a"], ["a", "b"]), ValueError, "1.*2"),
        (
            lambda: strings.distance("a", "b", known={"a": "b"}, forbid={"a": "b"}),
            ValueError,
            "known",
        ),
        (lambda: strings.distance("a", 5), TypeError, "b: "),
        (lambda: strings.distance("a", [[]]), TypeError, "unhashable"),
        (lambda: strings.distance("a", "\ud800"), ValueError, "surrogate"),
        (lambda: strings.distance("a", "b", pi=-1), ValueError, "pi"),
        (lambda: strings.distance("a", "b", workers=0), ValueError, "workers"),
        (lambda: strings.pdist(["a", "bb"], metric="hamming"), ValueError, "equal lengths"),
        (lambda: strings.pdist(["a", None]), TypeError, r"strings\[1\]"),
        (lambda: termdist.align(["a"], [1]), TypeError, r"target\[0\]"),
        (lambda: termdist.align(["a"], ["b"], min_score=2), ValueError, "between 0 and 1"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize("call", [strings.distance, lambda *pair, **o: strings.pdist(pair, **o)])
def test_ctrl_c_stops_work_that_would_never_end(call):
    unrelated = np.random.default_rng(1).integers(26, size=(2, 400)).tolist()
    assert_interrupted(lambda: call(*unrelated, exact=True))


def test_ctrl_c_stops_one_long_pair():
    pair = np.random.default_rng(1).integers(26, size=(2, 300_000)).tolist()
    assert_interrupted(lambda: strings.distance(*pair))
    assert strings.distance("aab", "xxy", exact=True) == 0


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_ctrl_c_stops_a_step_that_never_reports_progress(tmp_path):
    os.mkfifo(pipe := tmp_path / "silent.csv")
    assert_interrupted(lambda: terms.pdist(pipe))
    pipe.write_text("")


def assert_interrupted(call):
    # A process that was started in the background inherits no handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread can only run because the call has released the GIL.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_notes_are_warnings_at_the_callers_line_that_name_keywords():
    records = [{"n": n, "region": region} for n, region in enumerate(["EU", "NA", "EU", "AS"])]
    with pytest.warns(termdist.Note) as notes:
        terms.classify(records, label="region")
    assert any("`keep_na`" in str(note.message) for note in notes)
    assert {note.filename for note in notes} == {__file__}
    with warnings.catch_warnings(action="error"):
        terms.classify(records, label="region", quiet=True)


def test_an_output_never_replaces_an_input(tmp_path):
    (text := tmp_path / "a.txt").write_text("abab")
    with pytest.raises(OSError, match="also an input"):
        strings.explain(text, "xyxy", save_schema=text)
    assert text.read_text() == "abab"


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_can_work_too():
    records = [{"n": n, "m": str(n % 7)} for n in range(300)]
    expected = terms.pdist(records)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert (pool.apply_async(terms.pdist, [records]).get(60) == expected).all()
