import re
import shutil
import threading
import time
from contextlib import ExitStack

import httpx
import pytest
from writing import judgment, write

from nazeer import Collection, sample
from nazeer.web.api import Api
from nazeer.web.app import application
from nazeer.web.server import listen, server_of

TOKEN = "a-token-for-tests"
MARKUP = '<img src=x onerror="document.title=1"> <b>bold</b> &amp;'
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def start(stack, folder, proxies=(), can_add=True):
    """A client of a real server, which runs in a thread until the stack is closed."""
    server = server_of(application(Api(str(folder), can_add=can_add), [TOKEN], proxies))
    listener = stack.enter_context(listen(0))
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    thread = threading.Thread(target=server.run, args=([listener],))
    thread.start()
    stack.callback(thread.join)
    stack.callback(setattr, server, "should_exit", True)
    headers = {"Authorization": f"Bearer {TOKEN}"}
    client = httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=120)
    return stack.enter_context(client)


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda folder, **options: start(stack, folder, **options)


@pytest.fixture(scope="session")
def stored(tmp_path_factory):
    """The sample, and a judgment with markup and with characters that UTF-16 counts twice."""
    root = tmp_path_factory.mktemp("web")
    collection = Collection(root / "collection")
    sample.add_to(collection)
    odd = judgment(
        "Ferryman v Toll Keeper",
        "3 May 2021",
        f"𝔸𝔹ℂ 😀😀 The notice read {MARKUP} in full.",
        "😀😀 The ferryman 😀 refused the toll, relying on Tenant v Landlord (Invented), "
        "(2004) 0 SCC 3 and on Section 420 of the Indian Penal Code, 1860.",
    )
    write(root / "odd", **{"odd #1 é": odd})
    title = f"Ferryman {MARKUP} v Toll Keeper".replace('"', '""')
    (root / "odd.csv").write_text(f'id,title,judges\nodd #1 é,"{title}",A. Arbiter\n', "utf-8")
    assert not collection.add(root / "odd", metadata=root / "odd.csv").skipped
    return collection


@pytest.fixture(scope="session")
def client(stored):
    with ExitStack() as stack:
        yield start(stack, stored.folder)


@pytest.fixture
def finished():
    def wait(client):
        deadline = time.monotonic() + 120
        while (job := client.get("/api/job").json())["state"] == "running":
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return job

    return wait


@pytest.fixture(scope="session")
def behind_proxy(stored):
    with ExitStack() as stack:
        yield start(stack, stored.folder, proxies=["Law.Example"], can_add=False)


@pytest.fixture(scope="module")
def browser():
    from browsing import expect, playwright

    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if not path:
        pytest.skip("needs chromium on PATH")
    expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=[*_OFFLINE, "--disable-gpu"])


@pytest.fixture
def visit(browser, serve):
    """Every visit must end with no fault in the page, and with no trace of the situation.

    It asks for `serve` so that its servers are still running when it ends.
    """
    from browsing import login_link

    pages, clients, faults, urls = [], [], [], []

    def open_page(client, **options):
        page = browser.new_context(**options).new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "status of 4" in said.text or faults.append(said.text))
        page.on("request", lambda request: urls.append((request.url, str(client.base_url))))
        page.on("framenavigated", lambda frame: urls.append((frame.url, str(client.base_url))))
        page.goto(login_link(client))
        pages.append(page)
        clients.append(client)
        return page

    yield open_page
    for page in pages:
        state = page.context.storage_state(indexed_db=True)
        (origin,) = state["origins"]
        kept = {each["name"]: each["value"] for each in origin["localStorage"]}
        assert kept.pop("token") and set(kept) <= {"matter", "guest"}
        assert all(re.fullmatch("[0-9a-f]{32}", key) for key in kept.values())
        assert not state["cookies"] and not origin.get("indexedDB")
        assert page.evaluate("sessionStorage.length") == 0
        assert re.fullmatch(r"[\d.-]+", page.evaluate("history.state"))
        page.context.close()
    for client in clients:  # a server that tests share keeps its unnamed shortlist
        client.post("/api/matter/change", json={"changes": [{"do": "clear"}]})
    assert faults == []
    assert [url for url, own in urls if "Zorblat" in url or not url.startswith(own)] == []
