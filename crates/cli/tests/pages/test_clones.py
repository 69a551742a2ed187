"""The page of `strings clones`."""

import pytest
from reading import facts, histogram, numbers, texts

COMMAND = "strings clones examples/code/submissions --min-length 20"


def test_passages_have_the_commands_lines_lengths_and_renamings(termdist):
    rows, page = termdist.rows(COMMAND), termdist.open(COMMAND)
    assert facts(page)["clones"] == len(rows) == sum(bar[0] for bar in histogram(page))
    for row, card in zip(rows, page.locator(".clone").all(), strict=True):
        assert numbers(texts(card, ".length")[0]) == [row["length"]]
        for side, place in zip(("left", "right"), texts(card, ".place"), strict=True):
            name, lines = place.split(":")
            assert row[f"{side}_file"].endswith(f"/{name}")
            assert numbers(lines) == [row[f"{side}_line"], row[f"{side}_end_line"]]
        for more in card.get_by_text("Show the rest").all():
            more.click()
        marks = zip(
            texts(card, ".sides > :first-child mark"),
            texts(card, ".sides > :last-child mark"),
            strict=True,
        )
        assert set(marks) == {(block["left"][0], block["right"][0]) for block in row["schema"]}


def test_lines_are_the_files_own_and_line_up_around_a_comment(termdist):
    left = ["def area(w, h):", "    size = w * h", "    return size + 'é😀'"]
    right = ["import os", "def cost(p, h):", "    # In euros.", "", "    size = p * h", left[2]]
    termdist.write("a.py", left)
    termdist.write("b.py", right)
    page = termdist.open("strings clones a.py b.py --min-length 10")
    read = "lines => lines.map(it => [+it.dataset.number, it.textContent, it.offsetTop])"
    shown = [page.locator(f".sides > :nth-child({n}) .line").evaluate_all(read) for n in (1, 2)]
    assert [tuple(line[:2]) for line in shown[0]] == list(enumerate(left, 1))
    assert [tuple(line[:2]) for line in shown[1]] == list(enumerate(right, 1))[1:]
    assert shown[0][1][2] == shown[1][3][2]


def test_a_summary_ranks_the_files_and_shows_what_they_share(termdist):
    rows, page = termdist.rows(f"{COMMAND} --summary"), termdist.open(f"{COMMAND} --summary")
    for row, card in zip(rows, page.locator(".files").all(), strict=True):
        shown = [numbers(text)[0] / 100 for text in texts(card, "h2, .share")]
        shares = [row["share"], row["left_share"], row["right_share"]]
        assert shown == pytest.approx(shares, abs=0.0051)
    page.locator(".files").first.locator(".line").first.wait_for()


def test_the_keyboard_reaches_the_bars_which_filter_the_list(termdist):
    rows, page = termdist.rows(COMMAND), termdist.open(COMMAND)
    count, low, high = next(bar for bar in histogram(page) if bar[0] > 0)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    lengths = [numbers(text)[0] for text in texts(page, ".length")]
    assert lengths == [row["length"] for row in rows if low <= row["length"] < high]
    assert len(lengths) == count < len(rows)
