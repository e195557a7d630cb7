"""Driving the page in Chromium. Without the `browser` extra, a test that imports this skips."""

import pytest

from nazeer import sample

playwright = pytest.importorskip("playwright.sync_api")
axe = pytest.importorskip("axe_playwright_python.sync_playwright")
expect = playwright.expect

FACTS = f"Zorblat says: {sample.SITUATION}"
TENANT, LODGER = "Tenant v. Landlord (Invented)", "Lodger v. Householder (Invented)"
OVERRULING = "was wrongly decided and is hereby overruled"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark", "has_touch": True}
on_each_device = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])


def login_link(client):
    return f"{client.base_url.join('/')}#token={client.headers['authorization'].split()[1]}"


def button(within, name):
    return within.get_by_role("button", name=name)


def section(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).first.click()


def box(page):
    return page.get_by_label("Facts, a question")


def search(page, facts=FACTS):
    box(page).fill(facts)
    page.keyboard.press("Enter")
    expect(page.locator(".case").first).to_be_visible()


def info(page, id):
    return page.locator(f'.case[data-id="{id}"]')


def saved(page, format):
    with page.expect_download() as download:
        button(page, f"Save as {format}").click()
    return download.value.path()


def assert_accessible(page):
    result = axe.Axe().run(page)
    assert not result.violations_count, result.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def drop(page, **texts):
    """Drop a text file for each name."""
    script = """(texts) => {
      const files = new DataTransfer();
      for (const name in texts) files.items.add(new File([texts[name]], `${name}.txt`));
      return files;
    }"""
    page.dispatch_event("main", "drop", {"dataTransfer": page.evaluate_handle(script, texts)})
