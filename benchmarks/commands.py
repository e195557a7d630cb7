"""Each command through each interface. Prints a Markdown table of median milliseconds.

    python benchmarks/commands.py COLLECTION...

Each collection is copied first, since `edit` and `remove` change it. The page needs Chromium on
PATH and the `browser` extra.
"""

import os
import re
import secrets
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from itertools import count, islice
from pathlib import Path

import httpx
from playwright.sync_api import sync_playwright

from nazeer import Collection
from nazeer.matters.changes import Add, Facts
from nazeer.results import to_json

NAZEER = [sys.executable, "-m", "nazeer"]
ROUNDS = 3
TOKEN = secrets.token_urlsafe()


def timed(call):
    """The first round only warms up."""
    times = []
    for _ in range(ROUNDS + 1):
        began = time.perf_counter()
        call()
        times.append(1000 * (time.perf_counter() - began))
    median = statistics.median(times[1:])
    return f"{median:,.0f}" if median >= 10 else f"{median:.1f}"


@contextmanager
def served(folder):
    command = [*NAZEER, "serve", "--port", "0", "--no-open", "--collection", folder]
    env, headers = os.environ | {"NAZEER_TOKEN": TOKEN}, {"Authorization": f"Bearer {TOKEN}"}
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
            with httpx.Client(
                base_url=url, headers=headers, timeout=300, trust_env=False
            ) as client:
                yield client
        finally:
            server.terminate()


@contextmanager
def opened(url):
    with sync_playwright() as driver:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        page = browser.new_page()
        page.set_default_timeout(300_000)
        page.goto(f"{url}#token={TOKEN}")
        yield page


class Interfaces:
    """One collection, in Python, over HTTP, on the command line and on the page."""

    def __init__(self, stored, http, page):
        self.stored, self.http, self.page = stored, http, page

    def get(self, call, **params):
        return lambda: self.http.get(f"api/{call}", params=params).raise_for_status()

    def post(self, call, **body):
        return lambda: self.http.post(f"api/{call}", json=body).raise_for_status()

    def command(self, *arguments):
        command = [*NAZEER, *arguments, "--collection", self.stored.folder]
        return partial(subprocess.run, command, check=True, capture_output=True)

    def view(self, place, answer="h1"):
        """The call follows a link on the page, and waits until its view has an `answer`."""
        script = """(place) => new Promise((done) => {
          const painted = () => requestAnimationFrame(() => setTimeout(done));
          addEventListener("viewshown", painted, { once: true });
          location.hash = place;
        })"""
        turns = count()

        def follow():
            self.page.evaluate(script, f"#/{place}?{next(turns)}")
            self.page.locator(answer).first.wait_for()

        return follow

    def form(self, place, label, text, keys, answer):
        """Fill in a view's box now. The call presses `keys`, and waits for a new `answer`."""
        self.view(place)()
        (box := self.page.get_by_label(label)).fill(text)

        def submit():
            self.page.locator(answer).evaluate_all("all => all.forEach((each) => each.remove())")
            box.press(keys)
            self.page.locator(answer).first.wait_for()

        return submit


def jobs(ways, scratch):
    """Yields each job's name, and its calls in the order of `Interfaces`."""
    stored = ways.stored
    judgments = list(islice(stored.documents("cases"), 100, 200))
    words = " ".join(each.text[each.body :] for each in judgments).split()
    facts, draft = " ".join(words[:500]), " ".join(words[:70_000])
    (file := scratch / "draft.txt").write_text(draft, encoding="utf-8")
    famous = stored.search("any", 10, ranker="most-cited").cases
    ids = [case.id for case in famous]

    def python(method, *arguments, **options):
        return lambda: to_json(method(*arguments, **options))

    for name, text in (("500 words", facts), ("a sentence", "my cheque bounced")):
        yield (
            f"`search`, {name}, with passages and statements",
            [
                python(stored.search, text),
                ways.post("search", text=text),
                ways.command("search", text),
                ways.form("search", "Facts, a question", text, "Enter", ".case"),
            ],
        )
    name = "maneka gandi"
    yield (
        "`lookup`, misspelt",
        [python(stored.lookup, name), ways.post("lookup", text=name), ways.command("lookup", name)],
    )
    yield (
        "`lookup`, for suggestions",
        [
            python(stored.lookup, name, statements=False),
            ways.post("lookup", text=name, statements=False),
        ],
    )
    for expression in ('"natural justice"', '"of the"'):
        yield (
            f"`find {expression}`",
            [
                python(stored.find, expression),
                ways.post("find", expression=expression),
                ways.command("find", expression),
                ways.form("find", "Words and phrases", expression, "Enter", ".case"),
            ],
        )
    yield (
        "`show`, the most cited",
        [
            python(stored.show, ids[0]),
            ways.get("show", id=ids[0]),
            ways.command("show", ids[0]),
            ways.view(f"document/{ids[0]}"),
        ],
    )
    yield (
        "`show --provision`, 302 IPC",
        [
            python(stored.provision, "302 IPC"),
            ways.get("provision", text="302 IPC"),
            ways.command("show", "--provision", "302 IPC"),
        ],
    )
    yield (
        "`check`, 200 pages",
        [
            python(stored.check, draft),
            ways.post("check", text=draft),
            ways.command("check", file),
            ways.form("check", "The draft", draft, "Control+Enter", ".tally"),
        ],
    )
    yield (
        "`memo`, ten cases",
        [
            partial(stored.memo, ids),
            ways.post("memo", ids=ids),
            ways.command("memo", *ids, "--output", scratch / "memo.docx", "--force"),
        ],
    )
    matter = stored.matters().create("Timed", Facts(facts), *map(Add, ids))
    yield (
        "Opening a matter of ten cases",
        [
            python(matter.open),
            ways.post("matter", id=stored.matters().list()[0].id, news=True),
            ways.command("matter", "show", "Timed"),
        ],
    )
    stored.matters().delete("Timed")
    yield (
        "`list`, a page of 50",
        [
            python(stored.list, top=50),
            ways.post("list", top=50),
            ways.command("list", "--top", "50"),
            ways.view("library", ".document"),
        ],
    )
    yield "`status`", [python(stored.status), ways.get("status"), ways.command("status")]
    spare, title = (each.id for each in judgments), "Ferryman v Toll Keeper"
    yield (
        "`edit`",
        [
            lambda: stored.edit(next(spare), title=title),
            lambda: ways.post("edit", id=next(spare), title=title)(),
            lambda: ways.command("edit", next(spare), "--title", title)(),
        ],
    )
    yield (
        "`remove`",
        [
            lambda: stored.remove(next(spare)),
            lambda: ways.post("remove", ids=[next(spare)])(),
            lambda: ways.command("remove", next(spare))(),
        ],
    )


def main():
    os.environ["NAZEER_VECTORS"] = "later"  # encoding is measured apart
    for folder in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as scratch:
            # A home of its own has no encoder, and keeps the matter out of the user's.
            os.environ["NAZEER_HOME"] = scratch
            stored = Collection(shutil.copytree(folder, Path(scratch, "collection")))
            print(f"\n| {stored.status().cases:,} judgments, ms | Python | HTTP | Command | Page |")
            print("|---|--:|--:|--:|--:|")
            with served(stored.folder) as http, opened(str(http.base_url)) as page:
                for name, calls in jobs(Interfaces(stored, http, page), Path(scratch)):
                    cells = [*map(timed, calls), *[""] * (4 - len(calls))]
                    print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
