"""The page of `align`."""

import random

from reading import facts, histogram, is_in_view, pixels, texts

COMMAND = "align source.txt target.txt"


def write_texts(termdist):
    """A text and its word-for-word cipher, which lacks line 151 and joins lines 41 and 42."""
    rng = random.Random(1)
    words = [rng.choices(range(150), k=rng.randrange(6, 14)) for _ in range(240)]

    def spell(letters):
        def word(number):
            return "".join(letters[int(digit)] for digit in f"{number:03}") + letters[0]

        return [f"{' '.join(map(word, line))} {1000 + n}." for n, line in enumerate(words)]

    source, target = spell("abcdefghij"), spell("klmnopqrst")
    del target[150]
    target[40:42] = [f"{target[40][:-1]}, {target[41]}"]
    termdist.write("source.txt", source)
    termdist.write("target.txt", target)
    return source


def shown_rows(page):
    """The line numbers of each side of each row in view, and its score."""
    read = """rows => rows.map(row => [
      ...[...row.querySelectorAll(".side")].map(side =>
        [...side.querySelectorAll("button")].map(line => +line.textContent)),
      row.querySelector(".score")?.textContent,
    ])"""
    return page.locator(".entries .row").evaluate_all(read)


def test_rows_are_the_commands_pairs_with_unpaired_sentences_in_their_place(termdist):
    source = write_texts(termdist)
    rows, page = termdist.rows(COMMAND), termdist.open(COMMAND)
    assert facts(page)["pairs"] == len(rows) == sum(bar[0] for bar in histogram(page))
    shown = shown_rows(page)
    for _ in range(2):
        page.get_by_text("Next", exact=True).click()
        shown += shown_rows(page)
    assert [line for row in shown for line in row[0]] == list(range(1, len(source) + 1))

    def lines(row, side):
        return list(range(row[f"{side}_line"], row[f"{side}_last_line"] + 1))

    pairs = [[left, right, float(score)] for left, right, score in shown if score]
    assert pairs == [[lines(row, "source"), lines(row, "target"), row["score"]] for row in rows]


def test_groups_and_unpaired_sentences_are_one_key_away_and_lead_to_their_context(termdist):
    source = write_texts(termdist)
    page = termdist.open(COMMAND, width=400)
    page.get_by_role("button", name="Groups").press("Enter")
    assert [row[:2] for row in shown_rows(page)] == [[[41, 42], [41]]]
    page.get_by_role("button", name="Unpaired").press("Enter")
    assert texts(page, ".sentence > bdi") == [source[150]]
    page.locator(".sentence button").press("Enter")
    assert all(is_in_view(page.get_by_text(source[line])) for line in (149, 150, 151))


def test_the_overview_leads_to_an_unpaired_sentence(termdist):
    source = write_texts(termdist)
    page = termdist.open(COMMAND)
    x, y = max(pixels(page.locator("canvas"), "alarm"))
    page.locator("canvas").click(position={"x": x, "y": y})
    assert texts(page, ".row:focus .sentence > bdi") == [source[150]]
