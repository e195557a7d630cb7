"""A provision's page, in Chromium."""

from browsing import assert_accessible, expect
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
