"""Reading a page as its user does."""

import re

# Markup, quotes, Hebrew, a right-to-left override that is never closed, and a very long word.
AWKWARD = "</script><img src=x onerror=alert(1)> O'Brien & שלום \u202e" + "x" * 300


def texts(scope, selector):
    return scope.locator(selector).all_text_contents()


def numbers(text):
    return [float(found.replace(",", "")) for found in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


def facts(page):
    """The main figures of the header, by what they count."""
    pairs = (fact.split(" ", 1) for fact in texts(page, ".facts li"))
    return {noun: numbers(count)[0] for count, noun in pairs}


def cells(scope):
    """The text of each cell in the bodies of the tables."""
    read = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    return scope.locator("tbody tr").evaluate_all(read)


def histogram(page):
    """The count, lower edge and upper edge of each bar."""
    read = "bars => bars.map(bar => bar.ariaLabel)"
    return [numbers(label) for label in page.locator(".histogram button").evaluate_all(read)]


def is_in_view(locator):
    box, window = locator.bounding_box(), locator.page.viewport_size
    is_across = box["x"] >= -1 and box["x"] + box["width"] <= window["width"] + 1
    return is_across and box["y"] >= -1 and box["y"] + box["height"] <= window["height"] + 1


def wait_for_paint(page):
    for _ in range(3):
        page.evaluate("new Promise(requestAnimationFrame)")


def labels(canvas):
    """The texts that are written on a canvas."""
    wait_for_paint(canvas.page)
    return [label[0] for label in canvas.evaluate("canvas => canvas.labels")]


def pixels(canvas, color):
    """The x and y of the pixels of a canvas that have one of the page's colours, such as alarm."""
    wait_for_paint(canvas.page)
    find = """(canvas, color) => {
      const hex = getComputedStyle(canvas).getPropertyValue(`--${color}`);
      const wanted = [1, 3, 5].map(at => parseInt(hex.slice(at, at + 2), 16));
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const { data, width } = copy.getImageData(0, 0, canvas.width, canvas.height);
      const found = [];
      for (let at = 0; at < data.length; at += 4) {
        const isAlike = wanted.every((part, index) => Math.abs(data[at + index] - part) < 8);
        if (isAlike && data[at + 3] > 40) found.push([(at / 4) % width, Math.floor(at / 4 / width)]);
      }
      return found;
    }"""
    return canvas.evaluate(find, color)
