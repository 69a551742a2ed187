"""Runs the command that $TERMDIST names, and opens its pages in Chromium, or in $CHROMIUM."""

import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

EXAMPLES = Path(__file__).parents[4] / "examples"

# Text on a canvas cannot be read back, so each canvas keeps what was last written on it.
KEEP_LABELS = """
const { fillText, scale } = CanvasRenderingContext2D.prototype;
Object.assign(CanvasRenderingContext2D.prototype, {
  scale(...factors) { this.canvas.labels = []; scale.apply(this, factors); },
  fillText(text, ...place) {
    this.canvas.labels.push([String(text), ...place]);
    fillText.call(this, text, ...place);
  },
});
"""


@pytest.fixture(scope="session")
def browser():
    path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert path, "put chromium on PATH, or name it in CHROMIUM"
    # Chromium will not start as root with its sandbox on.
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, chromium_sandbox=not is_root)


class Termdist:
    """The command, in a folder of its own that holds the manual's examples."""

    def __init__(self, folder, browser):
        self.folder, self.browser = folder, browser
        self.pages, self.faults = [], []
        (folder / "examples").symlink_to(EXAMPLES)

    def write(self, name, lines):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")

    def run(self, line):
        command = [os.environ["TERMDIST"], *shlex.split(line)]
        done = subprocess.run(
            command, cwd=self.folder, capture_output=True, encoding="utf-8", check=False
        )
        assert done.returncode == 0, done.stderr
        return done

    def rows(self, line):
        return [json.loads(row) for row in self.run(f"{line} --json").stdout.split("\n") if row]

    def open(self, line, width=1280, scheme="light"):
        """The command's page. Its `notes` are what the command said on standard error."""
        said = self.run(f"{line} -o page.html").stderr
        url = (self.folder / "page.html").as_uri()
        page = self.browser.new_page(viewport={"width": width, "height": 800}, color_scheme=scheme)
        self.pages.append(page)
        page.notes = [note.removeprefix("note: ") for note in said.splitlines()]
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda message: self.faults.append(message.text))
        page.on("request", lambda request: request.url == url or self.faults.append(request))
        page.add_init_script(KEEP_LABELS)
        page.goto(url)
        return page


@pytest.fixture
def termdist(tmp_path, browser):
    """A test fails if one of its pages throws, logs, or asks for another file."""
    termdist = Termdist(tmp_path, browser)
    yield termdist
    for page in termdist.pages:
        page.close()
    assert termdist.faults == []
