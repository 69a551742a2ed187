"""What holds for all pages, on inputs that are full of awkward text."""

import json

import pytest
from reading import AWKWARD, texts

QUOTED = json.dumps(AWKWARD, ensure_ascii=False)


def clones(termdist, flags=""):
    for name in "ab":
        lines = [f"def {name}{n}(x): return x * {n} + len({QUOTED})" for n in range(3)]
        termdist.write(f"<i>in/{name}.py", lines)
    return f"strings clones <i>in --min-length 20 {flags}"


def file_pairs(termdist):
    return clones(termdist, "--summary")


def streams(termdist):
    name = AWKWARD.replace('"', '""')
    rows = [f"{step % 7},{step % 7 if step < 400 else 3}" for step in range(500)]
    termdist.write("<i>in.csv", [f'level,"{name}"', *rows])
    return "streams watch <i>in.csv --train-steps 300"


def write_people(termdist, name, street):
    people = [(AWKWARD, street), ("Tomas Okafor", "7 Mill Lane"), (AWKWARD, street)]
    rows = [{"id": f"{n}{AWKWARD}", AWKWARD: who, "at": at} for n, (who, at) in enumerate(people)]
    termdist.write(name, map(json.dumps, rows))


def link(termdist):
    write_people(termdist, "<i>in.jsonl", "12 Quay Street")
    write_people(termdist, "other.jsonl", "12 Quay St")
    return "terms link <i>in.jsonl other.jsonl --id id"


def dedupe(termdist):
    write_people(termdist, "<i>in.jsonl", "12 Quay Street")
    return "terms dedupe <i>in.jsonl --id id"


def records(termdist):
    write_people(termdist, "<i>in.jsonl", "12 Quay Street")
    return "terms cluster <i>in.jsonl --id id --label at --clusters 2"


def strings(termdist):
    termdist.write("<i>in.txt", [AWKWARD, "banana", "bandana"])
    return "strings cluster <i>in.txt --pi 0 --identity --clusters 2"


def align(termdist):
    for name in ("<i>in.txt", "other.txt"):
        termdist.write(name, [f"{name} 1492", AWKWARD])
    return "align <i>in.txt other.txt"


PAGES = [clones, file_pairs, streams, link, dedupe, records, strings, align]


@pytest.mark.parametrize("command", PAGES)
@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (400, "dark")])
def test_a_page_names_its_input_carries_the_notes_and_keeps_text_in_its_box(
    termdist, command, width, scheme
):
    page = termdist.open(command(termdist), width, scheme)
    assert "<i>in" in page.title() and "<i>in" in page.text_content("h1")
    for summary in page.locator("summary").element_handles():
        summary.evaluate("summary => summary.parentNode.open = true")
    page.wait_for_function("document.querySelector('details:not(:has(summary + *))') === null")
    assert texts(page, ".note") == [note.replace("\\u{202e}", "\u202e") for note in page.notes]

    assert "</script><img src=x" in page.text_content("main")
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    background = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert (int(background[4:].split(",")[0]) < 64) == (scheme == "dark")
