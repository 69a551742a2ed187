"""The page of `streams watch`."""

import math
import random
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from reading import cells, facts, is_in_view, labels, numbers, pixels, texts

COMMAND = "streams watch log.csv --time time --train-steps 3000"
DAY = 1440
SPIKE, BLANK, JUMP = 3 * DAY + 100, range(4 * DAY, 4 * DAY + 180), range(5 * DAY, 5 * DAY + 20)


def write_log(termdist, days):
    """A reading a minute, with one of -9999, three blank hours and a short jump."""
    rng, rows = random.Random(1), []
    for step in range(days * DAY):
        time = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=step)
        wave = 5 * math.sin(step / DAY * math.tau)
        heat, damp, flow = (level + wave + rng.gauss(0, 0.2) for level in (20, 50, 80))
        heat = "-9999" if step == SPIKE else f"{heat:.2f}"
        damp = "" if step in BLANK else f"{damp:.2f}"
        rows.append([f"{time:%Y-%m-%d %H:%M}", heat, damp, f"{flow + 9 * (step in JUMP):.2f}"])
    termdist.write("log.csv", ["time,heat,damp,flow", *map(",".join, rows)])
    return rows


def plot(page, name):
    return page.get_by_label(f"Readings of {name}")


def test_in_90_days_an_incident_leads_to_the_readings_around_it(termdist):
    log = write_log(termdist, 90)
    events, page = termdist.rows(f"{COMMAND} --events"), termdist.open(COMMAND)
    assert facts(page)["time steps"] == len(log) and texts(page, ".omission") == []
    events.sort(key=lambda event: event["start_step"])
    for event, button in zip(events, page.locator(".incident").all(), strict=True):
        assert numbers(texts(button, ".steps")[0]) == [event["start_step"], event["end_step"]]
        assert texts(button, ".times") == [f"{event['start_time']} to {event['end_time']}"]
        assert float(texts(button, ".score")[0]) == event["score"]
        assert texts(button, ".description")[0].startswith(event["culprit"])

    page.locator(".incident", has_text="flow is higher").click()
    assert texts(page, ".streams h2")[0] == "flow" and is_in_view(plot(page, "flow"))
    across = [x for x, _ in pixels(page.locator("canvas.scores"), "alarm") if x > 60]
    assert max(across.count(x) for x in set(across)) > 20
    plot(page, "flow").press("Enter")
    shown = {row[0]: float(row[2]) for row in cells(page.locator("dialog"))}
    assert len(shown) == 21 and log[JUMP.start][0] in shown
    assert shown == {row[0]: float(row[3]) for row in log if row[0] in shown}


def test_one_wild_reading_is_marked_and_leaves_the_scale_alone(termdist):
    write_log(termdist, 7)
    written = labels(plot(termdist.open(COMMAND), "heat"))
    assert "-9999" in written and "▼" in written
    scale = [float(label) for label in written if label not in ("-9999", "▼")]
    assert len(set(scale)) == len(scale) >= 2 and all(13 < value < 27 for value in scale)


def test_blank_hours_are_a_gap_in_the_line(termdist):
    write_log(termdist, 7)
    page = termdist.open(COMMAND)
    page.locator(".incident", has_text="damp has stopped").click()
    assert "no readings" in labels(plot(page, "damp"))
    columns = sorted({x for x, _ in pixels(plot(page, "damp"), "accent")})
    widest = max(after - before for before, after in pairwise(columns))
    assert widest == pytest.approx((columns[-1] - columns[0]) / 2, rel=0.05)


@pytest.mark.parametrize("width", [400, 1280])
def test_pointing_at_an_alarm_gives_its_own_time_and_score(termdist, width):
    write_log(termdist, 7)
    events, page = termdist.rows(f"{COMMAND} --events"), termdist.open(COMMAND, width)
    event = max(events, key=lambda event: event["score"])
    scores = page.locator("canvas.scores")
    x, y = min(pixels(scores, "alarm"), key=lambda pixel: pixel[1])
    scores.hover(position={"x": x + 1, "y": y + 2})
    time, score = texts(page, ".tooltip b")
    assert event["start_time"] <= time <= event["end_time"] and float(score) == event["score"]
    assert is_in_view(page.locator(".tooltip"))
    assert len(set(labels(scores))) == len(labels(scores))


def test_a_log_too_long_to_hold_says_so_and_keeps_the_readings_around_an_alarm(termdist):
    rng, alarm = random.Random(1), range(100_000, 100_020)
    levels = [round(rng.random() + 50 * (step in alarm), 2) for step in range(400_000)]
    termdist.write("log.csv", ["level", *levels])
    page = termdist.open("streams watch log.csv --train-steps 3000")
    assert "lowest and highest" in texts(page, ".omission")[0]
    page.locator(".incident", has_text="higher").first.click()
    plot(page, "level").press("Enter")
    shown = {int(numbers(row[0])[0]): float(row[2]) for row in cells(page.locator("dialog"))}
    assert alarm.start + 1 in shown and shown == {step: levels[step - 1] for step in shown}
