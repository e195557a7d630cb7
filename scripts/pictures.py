"""Take the guide's pictures again, from the invented sample. Needs Chromium and the browser extra.

python scripts/pictures.py
"""

import os
import secrets
import shutil
import tempfile
import threading
from pathlib import Path

from playwright.sync_api import sync_playwright

from nazeer import Collection, sample
from nazeer.web.api import Api
from nazeer.web.app import application
from nazeer.web.server import listen, server_of

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
QUESTION = "May a landlord peaceably re-enter and change the locks when the rent is in arrears?"
DRAFT = """1. The defendant relies on Lodger v Householder (Invented), (1998) 0 SCC 2.
2. In Tenant v Landlord (Invented), (2004) 0 SCC 3 it was held: "A tenant who is locked out with \
her consent, and otherwise than in due course of law, is entitled to be put back in possession"."""


def take(page):
    def save(name, shown, height):
        page.set_viewport_size({"width": 1280, "height": height})
        page.locator(shown).first.wait_for()
        page.wait_for_load_state("networkidle")
        page.mouse.move(0, 0)
        page.screenshot(path=PICTURES / f"{name}.png", animations="disabled", caret="hide")

    page.locator("textarea").fill(QUESTION)
    page.keyboard.press("Enter")
    save("search", "text=More like this", 760)
    page.get_by_role("link", name="Lodger v. Householder").first.click()
    save("reader", "h1:has-text('Lodger')", 680)
    page.get_by_role("link", name="Check a draft").click()
    page.get_by_label("The draft").fill(DRAFT)
    page.get_by_role("button", name="Check", exact=True).click()
    save("check", ".problems del", 850)


def main(folder):
    os.environ["NAZEER_HOME"] = folder
    collection = Collection(Path(folder, "collection"))
    sample.add_to(collection)
    token = secrets.token_urlsafe()
    server = server_of(application(Api(collection.location, can_add=True), [token], ()))
    with listen(0) as listener, sync_playwright() as driver:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            offline = ["--disable-background-networking", "--disable-component-update"]
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=offline)
            page = browser.new_page()
            page.goto(f"http://127.0.0.1:{listener.getsockname()[1]}/#token={token}")
            take(page)
        finally:
            server.should_exit = True
            thread.join()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
