"""The page, in Chromium. These need it on PATH, and the `browser` extra."""

import re

import docx
from browsing import (
    FACTS,
    LODGER,
    OVERRULING,
    TENANT,
    assert_accessible,
    box,
    button,
    expect,
    info,
    login_link,
    on_each_device,
    saved,
    search,
    section,
)
from writing import judgment, write

from nazeer import Collection
from nazeer.law.acts import label
from nazeer.web.login import redirect_file

PRINTED = "Tenant v Landlord (Invented), (2004) 0 SCC 3"


@on_each_device
def test_from_facts_to_a_memo(visit, client, device):
    page = visit(client, **device)
    search(page)
    expect(info(page, "invented-lodger").locator(".warning").first).to_contain_text(OVERRULING)
    expect(page.locator(".timeline path.adverse")).to_have_count(1)
    expect(page.locator(".scope")).to_contain_text("19 judgments")
    info(page, "invented-tenant").get_by_text("of the most similar judgments").click()
    expect(info(page, "invented-tenant").locator(".lines")).to_contain_text("Shopkeeper v.")
    button(page, "Shortlist Section 6, Specific Relief Act").click()
    button(page, f"Shortlist {LODGER}").click()
    assert_accessible(page)

    info(page, "invented-lodger").locator(".warning a").first.click()
    expect(page.locator("h1")).to_have_text(TENANT)
    expect(page.locator(".judgment .lit", has_text=OVERRULING)).to_be_in_viewport()
    button(page, "Quote paragraph 5").click()
    assert_accessible(page)
    page.locator(".judgment a", has_text="Lodger v").first.click()
    expect(page.locator(".front .warning").first).to_contain_text(OVERRULING)
    expect(page.get_by_label("Citator")).to_contain_text("Treatment: overruled")
    page.locator(".judgment a", has_text="Section 106").click()
    expect(page.locator("h1")).to_contain_text("Section 106, Transfer of Property Act")
    expect(page.locator(".enactment")).not_to_be_empty()
    expect(info(page, "invented-lodger").first).to_contain_text(OVERRULING)
    assert_accessible(page)

    for _ in range(3):
        page.go_back()
    expect(box(page)).to_have_value(FACTS)
    expect(info(page, "invented-lodger").locator(".warning a").first).to_be_focused()
    expect(info(page, "invented-lodger").locator(".warning a").first).to_be_in_viewport()
    expect(button(page, f"Shortlist {TENANT}")).to_have_attribute("aria-pressed", "true")

    section(page, "Shortlist")
    button(page, f"Move up: {TENANT}").click()
    assert_accessible(page)
    memo = "\n".join(each.text for each in docx.Document(str(saved(page, "Word"))).paragraphs)
    order = (
        FACTS,
        "1. Tenant v",
        "hand over the keys",
        "2. Lodger v",
        OVERRULING,
        "3. Section 6",
    )
    assert re.search(".*".join(map(re.escape, order)), memo, re.S), memo


def test_filters_more_like_this_and_back_by_keyboard(visit, client):
    page = visit(client)
    expect(box(page)).to_be_focused()
    assert_accessible(page)
    page.keyboard.type("landlord locks")
    for key in ("Tab", "Tab", "Tab", "Enter", "Tab", "Tab", *"2005", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".results")).to_be_focused()
    expect(info(page, "invented-tenant")).to_be_visible()
    expect(info(page, "invented-shopkeeper")).to_have_count(0)
    page.get_by_text("Decided before 2005").click()
    expect(page.locator('#judges option[value="A. Arbiter"]')).to_have_count(0)  # he sat later
    page.get_by_label("Decided before").fill("someday")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert").filter(has_text="someday")).to_be_visible()
    expect(page.locator(".results")).to_be_hidden()
    page.get_by_label("Decided before").fill("")
    page.keyboard.press("Enter")
    button(info(page, "invented-shopkeeper"), "More like this").press("Enter")
    expect(page.locator(".likes")).to_contain_text("Shopkeeper v. Building Owner")
    page.go_back()
    page.go_back()
    expect(page.get_by_label("Decided before")).to_have_value("2005")
    expect(info(page, "invented-shopkeeper")).to_have_count(0)


def test_markup_stays_text_and_offsets_count_characters(visit, client):
    page = visit(client)
    section(page, "Exact search")
    page.get_by_label("Words and phrases").fill('(Zorblat OR "refused the toll"')
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("at character")
    page.get_by_label("Words and phrases").fill('Zorblat OR "refused the toll"')
    page.keyboard.press("Enter")
    expect(page.locator(".case mark")).to_have_text("refused the toll")
    assert_accessible(page)
    page.locator(".passage a").click()
    expect(page.locator(".judgment mark")).to_have_text("refused the toll")
    expect(page.locator(".judgment a").first).to_have_text(PRINTED)
    page.reload()
    expect(page.locator("h1")).to_contain_text("<b>bold</b> &amp;")
    expect(page.locator(".judgment")).to_contain_text("<img src=x onerror=")
    expect(page.locator("main :is(img, b)")).to_have_count(0)

    page.locator(".judgment a").first.select_text()
    button(page, "Quote the selection").click()
    page.locator(".judgment a", has_text="Section 420").click()
    expect(page.locator("main")).to_contain_text("Section 318(4), Bharatiya Nyaya Sanhita")
    button(page, "Shortlist Section 420").click()
    section(page, "Shortlist")
    memo = saved(page, "CSV").read_text("utf-8-sig")
    assert f'"2","{PRINTED}"' in memo and "Section 420, Indian Penal" in memo


def test_a_login_lasts_through_a_reload_and_a_new_tab(browser, client, behind_proxy):
    with browser.new_context() as context, redirect_file(login_link(client)) as file:
        page, tab = context.new_page(), context.new_page()
        page.goto(file, wait_until="commit")
        expect(box(page)).to_be_visible()
        assert "token" not in page.url
        page.reload()
        tab.goto(str(client.base_url))
        for each in (page, tab):
            expect(box(each)).to_be_visible()
        tab.goto(str(behind_proxy.base_url))  # another port is not given the token
        expect(tab.get_by_text("The token is missing")).to_be_visible()
        tab.goto(login_link(behind_proxy))
        expect(box(tab)).to_be_visible()


def test_no_character_reorders_the_page(visit, serve, tmp_path):
    write(tmp_path / "files", odd=judgment("Alpha v Beta", "1 May 2001", "The \u202etoll was due."))
    (tmp_path / "m.csv").write_text("id,title\nodd,Alpha\u202e321 v Beta\n", "utf-8")
    Collection(tmp_path / "collection").add(tmp_path / "files", metadata=tmp_path / "m.csv")
    page = visit(serve(tmp_path / "collection"))
    search(page, "toll")
    page.get_by_role("link", name="Alpha 321 v. Beta").first.click()
    expect(page).to_have_title(re.compile("Alpha 321"))
    assert "\u202e" not in page.content()


def test_the_page_names_a_provision_as_the_terminal_does(visit, client):
    acts = ["Constitution of India", "Constitution (First Amendment) Act", "Limitation Act, 1963"]
    pairs = [(act, number) for act in [*acts, None] for number in ("5", "32", "33A", "Order 7")]
    script = """async (pairs) => {
      const { labelOf } = await import("./static/wording.js");
      return pairs.map(([act, number]) => labelOf({ act, number }));
    }"""
    assert visit(client).evaluate(script, list(map(list, pairs))) == [label(*x) for x in pairs]
