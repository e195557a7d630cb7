"""A provision's page, in Chromium."""

from browsing import assert_accessible, expect, search
from writing import collect, judgment

RULING = "We accordingly strike down Section 379 IPC as unconstitutional."


def test_its_standing_and_both_texts_are_shown(visit, serve, tmp_path):
    collection = collect(
        tmp_path, goats=judgment("Alpha Goats v Beta Herder", "1 May 1990", RULING)
    )
    for name, words in (("one", "A thief is fined."), ("two", "A thief is banished.")):
        (tmp_path / f"{name}.csv").write_text(f"section,text\n379,{words}")
        collection.add(tmp_path / f"{name}.csv", act="IPC")
    page = visit(serve(collection.folder))
    page.evaluate("location.hash = '#/document/ipc-379'")
    expect(page.locator(".warning")).to_contain_text(["Struck down in Alpha Goats"])
    expect(page.locator(".warning blockquote")).to_contain_text(RULING)
    for words in ("The stored texts differ", "A thief is fined.", "A thief is banished."):
        expect(page.get_by_text(words)).to_be_visible()
    assert_accessible(page)


def test_its_card_warns_and_its_page_offers_discussions(visit, serve, tmp_path):
    urged = "Counsel urged that Section 379 IPC is unconstitutional."
    collection = collect(
        tmp_path,
        goats=judgment("Alpha Goats v Beta Herder", "1 May 1990", "A goat was stolen.", RULING),
        carts=judgment("Gamma Carts v Delta Smith", "1 May 1980", "A cart was stolen.", urged),
    )
    page = visit(serve(collection.folder))
    search(page, "My goat was stolen, and he is charged under section 379 IPC")
    card = page.locator(".card.provision").first
    expect(card.locator(".warning")).to_contain_text("Struck down in Alpha Goats")
    assert_accessible(page)
    card.get_by_role("link").first.click()
    page.get_by_text("Its validity is discussed").click()
    expect(page.locator("details blockquote")).to_contain_text(urged)
