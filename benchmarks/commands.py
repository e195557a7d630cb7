"""Each command through each interface. Prints a Markdown table of median milliseconds.

    python benchmarks/commands.py COLLECTION...

Each collection is copied first, since `remove` changes it. The page needs Chromium on PATH and the
`browser` extra.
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
from itertools import islice
from pathlib import Path

import httpx
from playwright.sync_api import sync_playwright

from nazeer import Collection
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


def on_the_page(url, text):
    with sync_playwright() as driver:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        page = driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=quiet
        ).new_page()
        page.goto(f"{url}#token={TOKEN}")
        page.get_by_label("Facts, a question").fill(text)

        def search():
            page.locator(".case").evaluate_all("cases => cases.forEach(each => each.remove())")
            page.get_by_label("Facts, a question").press("Enter")
            page.locator(".case").first.wait_for()

        return timed(search)


def measure(folder, scratch):
    """Yields a job's name, and its time by Python, HTTP and the command line."""
    stored = Collection(shutil.copytree(folder, scratch / "collection"))
    judgments = list(islice(stored.documents("cases"), 100, 200))
    words = " ".join(each.text[each.body :] for each in judgments).split()
    facts, draft = " ".join(words[:500]), " ".join(words[:70_000])
    (file := scratch / "draft.txt").write_text(draft, encoding="utf-8")
    famous = stored.search("any", 10, ranker="most-cited").cases
    ids = [case.id for case in famous]

    def run(*arguments):
        subprocess.run(
            [*NAZEER, *arguments, "--collection", stored.folder], check=True, capture_output=True
        )

    with served(stored.folder) as http:

        def row(name, call, path, body, *arguments):
            get = path in ("show", "status")
            asked = {"method": "GET", "params": body} if get else {"method": "POST", "json": body}
            return name, [
                timed(lambda: to_json(call())),
                timed(lambda: http.request(url=f"api/{path}", **asked).raise_for_status()),
                timed(lambda: run(*arguments)),
            ]

        for name, text in (("500 words", facts), ("a sentence", "my cheque bounced")):
            call = lambda text=text: stored.search(text)  # noqa: E731
            yield row(
                f"`search`, {name}, with passages", call, "search", {"text": text}, "search", text
            )
        for words in ('"natural justice"', "court", '"of the"'):
            call = lambda words=words: stored.find(words)  # noqa: E731
            yield row(f"`find {words}`", call, "find", {"expression": words}, "find", words)
        yield row(
            "`show`, the most cited",
            lambda: stored.show(ids[0]),
            "show",
            {"id": ids[0]},
            "show",
            ids[0],
        )
        yield row(
            "`cite`, 200 pages",
            lambda: stored.cite(draft),
            "cite",
            {"text": draft},
            "cite",
            "--file",
            file,
        )
        yield row(
            "`check`, 200 pages",
            lambda: stored.check(draft),
            "check",
            {"text": draft},
            "check",
            file,
        )
        memo = "memo", *ids, "--output", scratch / "memo.docx"
        yield row("`memo`, ten cases", lambda: stored.memo(ids), "memo", {"ids": ids}, *memo)
        yield row("`status`", stored.status, "status", {}, "status")
        yield "The page: a search", ["", on_the_page(str(http.base_url), facts), ""]
    spare = iter(each.id for each in judgments)
    yield (
        "`remove`",
        [timed(lambda: stored.remove(next(spare))), "", timed(lambda: run("remove", next(spare)))],
    )
    yield "`--help`", ["", "", timed(lambda: run("--help"))]


def main():
    os.environ["NAZEER_VECTORS"] = "later"  # encoding is measured apart
    rows, head = {}, ["Median ms"]
    for folder in sys.argv[1:]:
        head += [f"{Collection(folder).status().cases:,}: Python", "HTTP", "Command"]
        with tempfile.TemporaryDirectory() as scratch:
            for name, cells in measure(folder, Path(scratch)):
                rows.setdefault(name, []).extend(cells)
    print("|", " | ".join(head), "|\n|---|" + "--:|" * (len(head) - 1))
    for name, cells in rows.items():
        print(f"| {name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
