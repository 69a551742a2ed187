"""Files as people save them, and frames as they hold them, give the command's answers."""

import datetime
import gzip
import io
import json
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from conftest import flags

import termdist
from termdist import strings, terms

CLEAN = "item,unit price,colour\nbolt,1.5,red\nnut,0.25,\nrivet,12,?\ncafé,3,red\nnut,7,blue\n"
SAVED = "Stock;;\r\n;;\r\n" + CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n")
RECORDS = [{"Item": "nut", "Unit Price": 2, "COLOUR": None}, {"item": "bolt", "colour": "red"}]
FILES = {
    "excel.csv": (SAVED.encode("utf-8-sig"), {}),
    "unicode.txt": (CLEAN.replace(",", "\t").encode("utf-16"), {}),
    "western.csv": (CLEAN.encode("cp1252"), {"encoding": "windows-1252"}),
    "packed.csv.gz": (gzip.compress(CLEAN.encode()), {}),
    "titled.csv": (f"a,b,c\n{CLEAN}".encode(), {"header": 2}),
}
FRAMES = {
    "pandas": lambda text: pd.read_csv(io.StringIO(text)),
    "nullable": lambda text: pd.read_csv(io.StringIO(text)).convert_dtypes(),
    "text": lambda text: pd.read_csv(io.StringIO(text), dtype=str, keep_default_na=False),
    "categories": lambda text: pd.read_csv(io.StringIO(text), dtype="category"),
    "polars": lambda text: pl.read_csv(text.encode()),
    "arrow": lambda text: pl.read_csv(text.encode()).to_arrow(),
}


@pytest.fixture
def files(tmp_path):
    (tmp_path / "clean.csv").write_text(CLEAN, encoding="utf-8")
    (tmp_path / "new.json").write_text(json.dumps(RECORDS), encoding="utf-8")
    return tmp_path / "clean.csv", tmp_path / "new.json"


@pytest.mark.parametrize("name", [*FILES, *FRAMES])
def test_every_form_of_a_table_gives_the_commands_rows(like_the_command, files, tmp_path, name):
    clean, queries = files
    if name in FILES:
        (table := tmp_path / name).write_bytes(FILES[name][0])
        options = FILES[name][1]
    else:
        table, options = FRAMES[name](CLEAN), {}
    like_the_command(terms.nearest_table(table, **options), "terms nearest", clean)
    same = [table, *flags(options)] if name in FILES else [clean]
    like_the_command(terms.dedupe(table, **options), "terms dedupe", *same)
    for asked in queries, RECORDS, map(json.dumps, RECORDS):
        rows = terms.nearest_table(terms.prepare(table, **options), asked)
        like_the_command(rows, "terms nearest", clean, "--query", queries)
    if name != "unicode.txt":
        rows = strings.nearest_table(table, column="ITEM", **options)
        like_the_command(rows, "strings nearest --column item", clean)


@pytest.mark.parametrize(
    "pair", [('["a","b"]', '["a","c"]'), ("[]", '["a"]'), ("<s><a/><b/></s>", "<s><b/><a/></s>")]
)
def test_documents_as_text(command, tmp_path, pair):
    [expected] = command("terms", "compare", *pair)
    (tmp_path / "a").write_text(pair[0])
    assert terms.explain(*pair) == terms.explain(tmp_path / "a", pair[1]) == expected


def test_a_row_of_a_frame_is_still_that_record():
    frame = FRAMES["text"](CLEAN).set_index(np.arange(5) * 10)
    rows = [frame.iloc[3], list(frame.itertuples())[3], frame.to_numpy()[3]]
    rows += [frame.to_dict("records")[3], list(frame.itertuples(index=False, name=None))[3]]
    indices, distances = terms.nearest(frame, rows, k=1)
    assert (indices == 3).all() and (distances == 0).all()
    with pytest.raises(ValueError, match="2 values"):
        terms.nearest(frame, [("nut", 1)])


def test_foreign_columns_read_like_their_file(like_the_command, tmp_path):
    frame = pd.DataFrame(
        {
            "kg": [Decimal("1.250"), Decimal("2.500"), Decimal("NaN"), Decimal("9.125")],
            "band": pd.cut([1, 2, 8, 9], 2),
            "month": pd.period_range("2024-01", periods=4, freq="M"),
            "day": pd.to_datetime(
                ["2024-03-01 10:00", None, "2024-03-09 11:00", "2021-01-01 09:30"]
            ),
        }
    )
    frame.to_csv(tmp_path / "t.csv", index=False)
    like_the_command(terms.nearest_table(frame), "terms nearest", tmp_path / "t.csv")
    assert terms.fields(frame)[0]["min"] == 1.25
    day = datetime.date(2020, 1, 2)
    plain = {"day": str(day), "none": None}
    assert terms.distance(plain, {"day": np.datetime64(day), "none": np.datetime64("NaT")}) == 0


def test_ids_and_labels_come_back_as_they_were():
    frame = pd.DataFrame({"no": [70, 80, 90], "x": [1, 2, 9], "ok": [True, True, False]})
    [row] = terms.classify(frame, [{"no": "new", "x": 8}], id="no", label="ok")
    assert (row["query"], row["neighbor"]) == ("new", 90) and row["label"] is False
    assert strings.classify(["aab", "abc"], ["xxy"], labels=np.array([5, 6]))[0]["label"] == 5


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
def test_a_frame_of_strings_or_words_is_its_rows(frame):
    words = ["deed", None, "noon", "mama"]
    expected = strings.pdist([word or "" for word in words]).tolist()
    assert strings.pdist(frame({"word": words})).tolist() == expected
    assert strings.pdist(frame({"word": [list(word or "") for word in words]})).tolist() == expected
    assert strings.pdist(frame({"word": words[2:]})["word"]).tolist() == expected[-1:]
    with pytest.raises(ValueError, match="`column`"):
        strings.pdist(frame({"a": words, "b": words}))
    texts, pairs = (["red dog"], ["cane rosso"]), {"en": ["dog", "red"], "it": ["cane", "rosso"]}
    [pair] = termdist.align(*texts, dict=frame(pairs), method="paper", pi=0)
    assert pair.score == 1


def test_a_lazy_frame_is_refused():
    with pytest.raises(TypeError, match="lazy"):
        terms.pdist(pl.LazyFrame({"a": [1, 2]}))
