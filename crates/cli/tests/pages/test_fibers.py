"""The page of `fibers label` and `fibers cluster`."""

import math
import random
import struct

from reading import cells, facts, is_in_view, numbers, pixels, texts

# The corners of three bundles of a left hemisphere, in millimetres.
LEFT = {
    "arch": [(-50, 30, 10), (-35, 20, 30), (-35, -40, 30), (-55, -45, -10)],
    "hook": [(-15, 55, -10), (-30, 15, -5), (-35, 0, -25), (-45, 15, -35)],
    "stem": [(-5, -25, -50), (-20, -15, 0), (-25, -20, 40), (-50, -15, 60)],
}


def write_fibers(termdist, name, fibers):
    header = f"mrtrix tracks\ncount: {len(fibers)}\ndatatype: Float32LE\nfile: . 96\nEND\n"
    points = [point for fiber in fibers for point in [*fiber, [math.nan] * 3]] + [[math.inf] * 3]
    body = b"".join(struct.pack("<3f", *point) for point in points)
    (termdist.folder / name).parent.mkdir(exist_ok=True)
    (termdist.folder / name).write_bytes(header.encode().ljust(96, b"\0") + body)


def bundle(corners, count, side=1):
    rng = random.Random(count)
    shifts = ([rng.gauss(0, 1) for _ in range(3)] for _ in range(count))
    return [[(side * x + a, y + b, z + c) for x, y, z in corners] for a, b, c in shifts]


def label(termdist, fibers, flags=""):
    for name, corners in LEFT.items():
        write_fibers(termdist, f"atlas/{name}.tck", bundle(corners, 40))
    write_fibers(termdist, "<i>subject.tck", fibers)
    return f"fibers label --atlas atlas <i>subject.tck {flags}"


def right_hemisphere():
    return [fiber for corners in LEFT.values() for fiber in bundle(corners, 30, side=-1)]


def test_a_mirrored_subject_keeps_its_own_left_and_right(termdist):
    command = label(termdist, right_hemisphere(), "--allow-mirror")
    rows, page = termdist.rows(f"{command} --summary"), termdist.open(command)
    assert "<i>subject.tck" in page.text_content("h1")
    shown = {name.strip(): (int(n), float(mm), path) for name, n, mm, path in cells(page)}
    assert shown == {row["label"]: (row["count"], row["length"], row["string"]) for row in rows}
    # From its top, a right hemisphere's stem runs to the left as it descends.
    assert shown["stem"][2].startswith(("L", "I")) and "R" not in shown["stem"][2]
    find_top = """canvas => {
      const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height / 2);
      const first = data.findIndex((part, at) => at % 4 === 3 && part > 0 && at > 60 * width);
      return ((first >> 2) % width) / width;
    }"""
    pixels(page.get_by_label("From behind"), "ink")
    assert page.get_by_label("From behind").evaluate(find_top) > 0.6


def test_without_the_flag_the_page_has_the_warning_and_the_empty_bundles(termdist):
    command = label(termdist, right_hemisphere(), "--within 5")
    rows, page = termdist.rows(command), termdist.open(command)
    assert texts(page, ".note") == page.notes and any(
        "--allow-mirror" in note for note in page.notes
    )
    shown = {row[0].strip(): int(row[1]) for row in cells(page)}
    assert [shown[name] for name in LEFT] == [
        sum(row["label"] == name for row in rows) for name in LEFT
    ]
    assert 0 in shown.values()


def test_four_unlabelled_fibres_among_28_000_all_stand_out(termdist):
    strays = [[(x, -70, -40), (x, -70, 50)] for x in (-48, -36, -24, -12)]
    labelled = [fiber for corners in LEFT.values() for fiber in bundle(corners, 9332)]
    page = termdist.open(label(termdist, labelled[:5] + strays + labelled[5:], "--within 10"))
    assert facts(page)["fibres"] == 28_000 and facts(page)["unlabelled fibres"] == 4
    assert numbers(texts(page, ".omission")[0])[0] < 9332
    columns = {x for x, _ in pixels(page.get_by_label("From behind"), "ink")}
    assert sum(x - 1 not in columns and x - 2 not in columns for x in columns) == 4


def test_choosing_a_bundle_by_keyboard_changes_views_that_are_in_sight(termdist):
    write_fibers(
        termdist,
        "many.tck",
        [[(15 * (n % 8), 0, 15 * (n // 8)), (15 * (n % 8), 60, 15 * (n // 8))] for n in range(48)],
    )
    page = termdist.open("fibers cluster many.tck --clusters 48", width=400, scheme="dark")
    view = page.get_by_label("From above")
    assert pixels(view, "line") == []
    page.locator(".bundle").last.press("Enter")
    assert is_in_view(view) and pixels(view, "line") != []
    assert page.evaluate("document.documentElement.scrollWidth") <= 400
