"""The page of `cluster` and `matrix`."""

import json
import random
from collections import Counter

import pytest
from reading import cells, facts, is_in_view, labels, numbers, pixels, texts

FIELDS = ["cap", "gill", "stem", "ring"]


def write_mushrooms(termdist, sizes):
    """Kinds that differ in odour and height. The first mushroom alone is poisonous."""
    rng, records = random.Random(1), []
    for kind, size in enumerate(sizes):
        for _ in range(size):
            record = {"odour": f"odour{kind}", "height": 20 * kind + rng.randrange(50) / 10}
            record |= {field: f"{field}{99 if rng.random() < 0.1 else kind}" for field in FIELDS}
            records.append(record | {"class": "edible" if records else "poisonous"})
    termdist.write("mushrooms.jsonl", map(json.dumps, records))
    return records


def card(page, number):
    return page.locator(".cluster", has=page.get_by_text(f"Cluster {number}", exact=True))


def test_a_search_reads_long_records_to_their_end(termdist):
    seas = ["Mediterranean" if n % 10 else "Atlantic" for n in range(100)]
    records = [{"about": f"sponge {n} " * 60, "where": {"sea": sea}} for n, sea in enumerate(seas)]
    termdist.write("sponges.jsonl", map(json.dumps, records))
    page = termdist.open("terms cluster sponges.jsonl")
    page.fill("input", "mediterranean")
    assert texts(page, ".found") == ["90 records found"]
    name = page.locator(".record button").first
    record = records[int(name.text_content()) - 1]
    name.press("Enter")
    whole = {field: value.strip() for field, value in cells(page.locator(".whole"))}
    assert whole == {"about": record["about"].strip(), "where.sea": "Mediterranean"}


@pytest.mark.parametrize(("query", "name"), [("O'Brien", "7"), ("1250.50", "9"), ("26", "26")])
def test_text_is_found_as_written_with_the_exact_name_first_and_marked(termdist, query, name):
    rows = [f"{n},Smith {n % 5},{n * 26}.25" for n in range(300, 9, -1)]
    termdist.write("bills.csv", ["id,who,sum", *rows, "7,O'Brien,3.25", "9,Smith 1,1250.50"])
    page = termdist.open("terms cluster bills.csv --id id")
    assert pixels(page.locator("canvas"), "found") == []
    page.fill("input", query)
    assert texts(page, ".record button")[0] == name
    assert pixels(page.locator("canvas"), "found") != []


def assert_as_explained(termdist, table, distance, command):
    _, left, right, _ = texts(table, "th")
    [explained] = termdist.rows(f"terms explain {command} {left} {right}")
    assert distance == pytest.approx(explained["distance"], rel=5e-4)
    expected = sorted(explained["differences"], key=lambda difference: -difference["share"])
    for row, difference in zip(cells(table), expected, strict=True):
        assert row[:3] == [difference[key] or "absent" for key in ("position", "left", "right")]
        assert float(row[3]) == pytest.approx(difference["share"], rel=5e-4)


@pytest.mark.parametrize("width", [400, 1280])
def test_pointing_at_two_records_gives_what_explain_gives(termdist, width):
    command = "examples/products.jsonl --id sku"
    page = termdist.open(f"terms matrix {command}", width)
    page.locator("canvas").press("ArrowRight")
    assert is_in_view(page.locator(".tooltip"))
    [distance] = numbers(texts(page, ".tooltip > b")[0])
    page.keyboard.press("Enter")
    assert_as_explained(termdist, page.locator("dialog table"), distance, command)
    page.keyboard.press("Escape")

    box = page.locator("canvas").bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.9, box["y"] + 5)
    [far] = numbers(texts(page, ".tooltip > b")[0])
    page.mouse.click(box["x"] + box["width"] * 0.9, box["y"] + 5)
    assert far > distance
    assert_as_explained(termdist, page.locator("dialog table"), far, command)


def test_a_cluster_is_described_in_words_and_counts(termdist):
    records = write_mushrooms(termdist, [400, 150, 62])
    command = "terms cluster mushrooms.jsonl --label class --clusters 3"
    summary, page = termdist.rows(f"{command} --summary"), termdist.open(command)
    assert facts(page) == {"records": 612, "clusters": 3}
    for row in summary:
        shown = texts(card(page, row["cluster"]), ".size, .medoid .link")
        assert shown == [f"{row['size']} records", str(row["medoid"])]
    first = card(page, 1)
    assert texts(first, ".tag") == ["edible 399", "poisonous 1"]
    traits = {words: shares for words, *shares in cells(first)}
    assert traits["odour is odour0"] == traits["height is from 0.0 to 4.9"] == ["100%", "0%"]
    caps = sum(record["cap"] == "cap0" for record in records)
    assert numbers(traits["cap is cap0"][0]) == pytest.approx([caps / 4], abs=0.5)
    legend = labels(page.locator("canvas"))
    assert len(set(legend)) == len(legend) > 2


@pytest.mark.parametrize("largest", [440, 9_938])
def test_zooming_on_a_medoids_cluster_shows_its_rows_and_no_others(termdist, largest):
    rare = [f"moss,{n}" for n in range(62)]
    termdist.write(
        "plants.csv", ["kind,height", *["fern,30"] * (largest - 9), *rare, *["fern,31"] * 9]
    )
    command = "terms cluster plants.csv --method medoids --clusters 2"
    clusters = {str(row["record"]): row["cluster"] for row in termdist.rows(command)}
    assert Counter(clusters.values())[2] == 62
    page = termdist.open(command, width=400)
    assert ("sample" in texts(page, ".distances [role=status]")[0]) == (largest > 1000)
    card(page, 2).get_by_text("Zoom").click()
    assert texts(page, ".distances [role=status]") == ["Cluster 2: 62 records"]
    assert is_in_view(page.locator("canvas"))
    seen = set()
    for _ in range(63):
        page.locator("canvas").press("ArrowDown")
        seen.update(texts(page, ".tooltip th")[1:3])
    assert seen == {name for name, cluster in clusters.items() if cluster == 2}


def test_strings_have_the_distances_of_the_matrix(termdist):
    words = ["banana", "bandana", "cabana", "robot", "rocket", "socket"]
    termdist.write("words.txt", words)
    command = "strings matrix words.txt --pi 0 --identity"
    rows, page = termdist.rows(command), termdist.open(command)
    for _ in words[1:]:
        page.locator("canvas").press("ArrowDown")
        a, b = (words.index(word) for word in cells(page.locator(".tooltip"))[0])
        shown = numbers(texts(page, ".tooltip > b")[0])
        assert shown == pytest.approx([rows[a]["distances"][b]], rel=5e-4)


def test_a_page_too_small_for_all_records_says_so_and_counts_them_all(termdist):
    rows = [f"{n % 2},{n}{'x' * 50_000}" for n in range(300)]
    termdist.write("long.csv", ["side,text", *rows])
    page = termdist.open("terms cluster long.csv --field text=id --clusters 2")
    held, total = numbers(texts(page, ".omission")[0])
    assert held < total == facts(page)["records"] == 300
    assert texts(page, ".size") == ["150 records"] * 2
    page.locator("canvas").press("ArrowDown")
    page.keyboard.press("Enter")
    assert [row[0] for row in cells(page.locator("dialog"))] == ["text"]
