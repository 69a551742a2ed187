"""The page of `terms link` and `terms dedupe`."""

import random
from collections import Counter

import pytest
from reading import facts, histogram, numbers, texts


def write_people(termdist):
    """Two files of the same 150 people, the second with typing errors and lost values."""
    rng = random.Random(1)

    def word():
        return "".join(rng.choice("bdklmnrst") + rng.choice("aeiou") for _ in range(3))

    def retyped(value):
        return rng.choice([value, value, value[:2] + "x" + value[3:], "", word()])

    people = [[word(), word(), word(), str(rng.randrange(10**6))] for _ in range(150)]
    header = "id,first,last,town,code"
    left = [",".join([f"a{n}", *person]) for n, person in enumerate(people)]
    right = [",".join([f"b{n}", *map(retyped, person)]) for n, person in enumerate(people)]
    termdist.write("a.csv", [header, *left])
    termdist.write("b.csv", [header, *right])
    third = [",".join([f"c{n}", *map(retyped, person)]) for n, person in enumerate(people[:50])]
    termdist.write("both.csv", [header, *left, *right, *third])


def all_pairs(page):
    """The verdict, score and two names of each pair, over all pages of the list."""
    pairs = []
    while True:
        shown = texts(page, ".verdict, .score, .name")
        pairs += [shown[at : at + 4] for at in range(0, len(shown), 4)]
        if page.get_by_text("Next", exact=True).is_disabled():
            return [(verdict, float(score), *names) for verdict, score, *names in pairs]
        page.get_by_text("Next", exact=True).click()


def test_links_are_the_commands_with_the_doubtful_ones_first(termdist):
    write_people(termdist)
    command = "terms link a.csv b.csv --id id --min-score 0.8"
    rows, page = termdist.rows(command), termdist.open(command)
    assert facts(page)["links"] == len(rows) and texts(page, ".cut") == ["cut 0.8"]
    assert sum(count for count, low, _ in histogram(page) if low >= 0.8) == len(rows)
    pairs = all_pairs(page)
    linked = {(left, right): score for verdict, score, left, right in pairs if verdict == "Linked"}
    assert linked == pytest.approx({(r["left"], r["right"]): r["score"] for r in rows}, abs=1e-4)
    doubts = [round(abs(pair[1] - 0.8), 4) for pair in pairs]
    assert doubts == sorted(doubts) and len(pairs) > len(rows)


def test_a_record_is_found_by_name_with_the_evidence_of_explain(termdist):
    write_people(termdist)
    command = "terms link a.csv b.csv --id id"
    row, page = termdist.rows(f"{command} --explain")[1], termdist.open(command)
    page.fill("input", row["left"])
    card = page.locator(".pair").first
    assert texts(card, ".name") == [row["left"], row["right"]]
    shown = {
        tuple(texts(line, "> bdi")): texts(line, ".bits") for line in card.locator(".values").all()
    }
    for reason in row["agree"] + row["disagree"]:
        [bits] = shown[reason["left"], reason["right"]]
        assert float(bits) == pytest.approx(reason["bits"], abs=0.06)


def test_only_what_differs_is_marked(termdist):
    others = ["Tomas Okafor,7 Mill Lane,555-0177", "Priya Raman,90 Orchard Road,555-0109"]
    twins = ["Ingrid Halvorsen,12 Quay Street,555-0142", '"HALVORSON, Íngrid",12 Quay,555-0142']
    termdist.write("people.csv", ["name,street,phone", *twins, *others])
    page = termdist.open("terms dedupe people.csv")
    assert sorted(texts(page.locator(".pair").first, "mark")) == ["O", "Street", "e"]


def test_duplicates_have_the_commands_groups(termdist):
    write_people(termdist)
    command = "terms dedupe both.csv --id id"
    groups = {row["record"]: row["group"] for row in termdist.rows(command)}
    sizes, page = Counter(groups.values()), termdist.open(command)
    assert facts(page) == {"duplicates": len(groups) - len(sizes), "records": len(groups)}
    card = page.locator(".pair", has_text="Merged").first
    group = groups[texts(card, ".name")[0]]
    assert numbers(card.get_by_text("group").text_content()) == [group, sizes[group]]
    pairs = all_pairs(page)
    assert all((verdict == "Merged") == (groups[a] == groups[b]) for verdict, _, a, b in pairs)
    assert sum(pair[0] == "Merged" for pair in pairs) == len(groups) - len(sizes)
    merged = {name for verdict, _, *names in pairs if verdict == "Merged" for name in names}
    assert merged == {name for name, group in groups.items() if sizes[group] > 1}
