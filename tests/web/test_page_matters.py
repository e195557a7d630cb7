import docx
import pytest
from browsing import (
    FACTS,
    LODGER,
    OVERRULING,
    TENANT,
    assert_accessible,
    button,
    expect,
    info,
    on_each_device,
    saved,
    search,
    section,
)
from writing import judgment, write

from nazeer import Collection, sample


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("NAZEER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def shortlist(page, name):
    toggle = button(page, f"Shortlist {name}")
    toggle.click()
    expect(toggle).to_have_attribute("aria-pressed", "true")


def another_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return other


def name_it(page, name):
    page.get_by_label("Name of a new matter").fill(name)
    button(page, "Keep as a matter").click()
    expect(page.locator("h1")).to_have_text(name)


@on_each_device
def test_an_unnamed_shortlist_outlasts_its_tab_but_its_facts_do_not(visit, client, home, device):
    page = visit(client, **device)
    search(page)
    shortlist(page, TENANT)
    button(page, f"Shortlist {TENANT}").click()
    expect(page.locator("#listed")).to_be_hidden()
    assert_accessible(page)
    button(page, "Undo").click()
    expect(page.locator("#listed")).to_have_text("1")
    section(page, "Shortlist")
    expect(page.get_by_label("The facts")).to_have_value(FACTS)

    other = another_tab(page)
    expect(other.locator(".card h2")).to_have_text(TENANT)
    expect(other.get_by_label("The facts")).to_have_value("")
    for left in reversed(range(other.locator(".passage").count())):
        button(other.locator(".card"), "Leave out").first.click()
        expect(other.locator(".passage")).to_have_count(left)
    expect(page.locator(".card")).to_contain_text("quotes no passage")
    page.reload()
    memo = saved(page, "Markdown").read_text("utf-8")
    assert TENANT in memo and "\n>" not in memo and "Zorblat" not in memo
    button(page, "Quote its rule").click()
    expect(page.locator(".card .role").first).to_have_text("Rule")
    assert not home.exists()


def test_an_exact_search_brings_no_facts_and_its_own_scope(visit, client):
    page = visit(client)
    search(page)
    section(page, "Exact")
    page.get_by_label("Words and phrases").fill('"his own bailiff"')
    page.keyboard.press("Enter")
    shortlist(page, TENANT)
    section(page, "Shortlist")
    memo = saved(page, "Markdown").read_text("utf-8")
    assert "Zorblat" not in memo and 'the exact search “"his own bailiff"”' in memo


@on_each_device
def test_a_matter_from_naming_to_erasing(visit, serve, tmp_path, home, device):
    collection = Collection(tmp_path / "collection")
    sample.add_to(collection)
    page = visit(serve(collection.folder), **device)
    search(page)
    shortlist(page, LODGER)
    shortlist(page, TENANT)
    section(page, "Shortlist")
    name_it(page, "Rao <b>eviction</b>")
    other = another_tab(page)
    page.get_by_label("Your note").first.fill("Overruled, so avoid it.")
    other.get_by_label("Your note").last.fill("Our best case.")
    expect(page.get_by_label("Your note").last).to_have_value("Our best case.")
    expect(other.get_by_label("Your note").first).to_have_value("Overruled, so avoid it.")
    button(other, f"Remove: {LODGER}").click()
    button(page, f"Undo: Remove {LODGER}").click()
    expect(other.get_by_label("Your note").first).to_have_value("Overruled, so avoid it.")
    section(page, "Search")
    search(page, "Zorblat's deposit was never returned by the landlord")
    expect(other.locator(".searches li")).to_have_count(2)

    doubt = f"Tenant v Landlord (Invented), (2004) 0 SCC 3 {OVERRULING}."
    later = judgment("Gamma v Delta", "1 May 2023", sample.SITUATION, doubt)
    collection.add(write(tmp_path / "later", gamma=later))
    page = visit(serve(collection.folder), **device)  # as after a restart
    section(page, "Shortlist")
    button(page, "Rao <b>eviction</b>").click()
    expect(page.get_by_label("The facts")).to_have_value(FACTS)
    page.reload()
    expect(page.locator(".news .warning")).to_contain_text("Gamma v. Delta")
    expect(page.locator(".news .case")).to_contain_text("Gamma v. Delta")
    assert_accessible(page)
    button(page, "Mark as read").click()
    expect(page.locator(".news")).to_be_empty()
    memo = "\n".join(each.text for each in docx.Document(str(saved(page, "Word"))).paragraphs)
    assert FACTS in memo and "Note: Our best case." in memo and "deposit was never" not in memo

    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Delete the matter").click()
    expect(page.locator("h1")).to_have_text("Shortlist")
    expect(page.get_by_label("The facts")).to_have_value("")
    assert not list(home.rglob("*.json"))


@on_each_device
def test_a_case_without_text_is_quoted_from_a_later_court(visit, serve, holding, device):
    rule = (
        "a ferryman may not seize a cart for a toll unless a statute clearly gives him that power"
    )
    citing = f"In Omega v. Ferry Board, (1960) 0 SCC 9, this Court held that {rule}."
    collection = holding(alpha=("Alpha v Beta", "1 May 1990", "Heard.", citing))
    page = visit(serve(collection.folder), **device)
    page.evaluate("location.hash = '#/document/1960-0-scc-9'")
    button(page, "Quote in the memo").click()
    expect(button(page, "Quote in the memo")).to_have_attribute("aria-pressed", "true")
    section(page, "Shortlist")
    expect(page.locator(".card")).to_contain_text("Text not in the collection")
    memo = saved(page, "Markdown").read_text("utf-8")
    assert rule in memo and "As stated in Alpha v. Beta" in memo


def test_matters_are_off_if_the_proxy_names_nobody(visit, behind_proxy):
    page = visit(behind_proxy)
    search(page)
    shortlist(page, TENANT)
    section(page, "Shortlist")
    page.reload()
    expect(page.locator(".card h2")).to_have_text(TENANT)
    expect(page.locator("main")).to_contain_text("Matters are off")


@on_each_device
def test_copying_a_passage_and_listing_a_drafts_authorities(visit, client, device):
    page = visit(client, permissions=["clipboard-read", "clipboard-write"], **device)
    search(page)
    button(info(page, "invented-tenant"), "Copy with citation").first.click()
    expect(page.locator("#toast")).to_contain_text("Copied")
    words = info(page, "invented-tenant").locator("blockquote").first.text_content()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert words in copied and f"{TENANT}, (2004) 0 SCC 3, para " in copied
    info(page, "invented-lodger").locator("h3 a").click()
    page.locator(".judgment [data-paragraph]").last.select_text()
    button(page.locator(".bar"), "Copy with citation").click()
    expect(page.locator("#toast")).to_contain_text("overruled)")

    section(page, "Check")
    page.get_by_label("The draft").fill("1. Zorblat relies on Tenant v Landlord, (2004) 0 SCC 3.")
    page.keyboard.press("Control+Enter")
    assert f"| {TENANT} | (2004) 0 SCC 3 |" in saved(page, "Markdown").read_text("utf-8")
