"""The first screen and the library, in Chromium."""

import shutil

from browsing import assert_accessible, button, drop, expect, info, on_each_device, search, section
from bulk_set import write_bench, write_year
from file_server import serving
from printing import pdf
from small_aila import write_small_aila
from writing import add_records, judgment, prose, write

from nazeer import Collection, sample


def case(number):
    return judgment(f"Alpha {number} v Beta", "1 May 2001", prose(number, 40))


@on_each_device
def test_an_empty_collection_leads_to_adding(visit, serve, tmp_path, monkeypatch, device):
    page = visit(serve(tmp_path / "new"), **device)
    expect(page.locator("h1")).to_contain_text("Research Indian case law")
    expect(page.locator("button.primary")).to_have_text("Download the starter set")
    assert_accessible(page)
    page.locator("input[multiple]").set_input_files(
        [
            {"name": name, "mimeType": "application/pdf", "buffer": data}
            for name, data in {"1.pdf": pdf("The ferry sank."), "2.pdf": b"%PDF-"}.items()
        ]
    )
    expect(page.get_by_role("progressbar")).to_be_visible()
    drop(page, later=case(1))
    expect(page.locator(".job")).to_contain_text("1 more batch waiting")
    section(page, "Exact")
    section(page, "Library")
    reports = page.locator(".reports > div")
    expect(reports).to_contain_text(["1 skipped.Skipped 2.pdf: ", "Added 1 document."])
    page.reload()
    expect(reports).to_have_text(["Added 1 document."])

    page.get_by_text("Download judgments and models").click()
    with serving(tmp_path / "mirror") as mirror:
        write_year(mirror.folder, 2020, ["tenant", "clerk"])
        monkeypatch.setenv("NAZEER_SUPREME_COURT_URL", mirror.url)
        page.get_by_label("Years").fill("2020-21")
        button(page, "See the size").click()
        expect(page.locator("main")).to_contain_text("2 judgments, 0.0 MB to download. Nothing")
        button(page, "Download these years").click()
        expect(reports).to_contain_text("Added 2 documents")
        write_bench(mirror.folder, 2020, "7_26", "dhcdb", ["wife"])
        monkeypatch.setenv("NAZEER_HIGH_COURT_URL", mirror.url)
        page.get_by_label("High Court", exact=True).fill("delhi")
        page.get_by_label("Decided in").fill("2020")
        button(page, "See its size").click()
        expect(page.locator("main")).to_contain_text("Delhi High Court, 2020:1 judgment,")
        button(page, "Download this court").click()
        expect(reports).to_contain_text("Added 1 document.")
        write_bench(mirror.folder, 2020, "7_26", "dhcdb", ["wife", "patient"])
        button(page, "Look for new judgments").click()
        button(page, "Bring up to date").click()
        expect(reports).to_contain_text("Added 1 document, 1 already stored.")
    expect(page.locator(".stored .tally")).to_have_text("6 documents")
    section(page, "Search")
    search(page, "The ferry sank")
    expect(info(page, "1")).to_be_visible()


def test_the_recommended_start(visit, serve, tmp_path, monkeypatch):
    with serving(tmp_path / "mirror") as mirror:
        shutil.make_archive(mirror.folder / "aila", "zip", write_small_aila(tmp_path / "set"))
        monkeypatch.setenv("NAZEER_AILA_URL", f"{mirror.url}/aila.zip")
        page = visit(serve(tmp_path / "new"))
        button(page, "Download the starter set").click()
        expect(button(page, "Download the starter set")).to_be_disabled()
        expect(page.locator(".reports")).to_contain_text("Added 24 documents")
    page.get_by_role("link", name="Start searching").click()
    search(page)


def test_stop_ends_an_upload_and_keeps_the_options(visit, serve, tmp_path):
    page = visit(serve(tmp_path / "new"))
    page.get_by_text("Options").click()
    (tmp_path / "list.csv").write_text("id,title\na,Gamma v Delta\n")
    table = page.get_by_label("Titles, courts and dates")
    table.set_input_files(tmp_path / "list.csv")
    page.route("**/api/add", lambda route: None)  # so that it is never sent
    drop(page, a=case(1))
    drop(page, b=case(2))
    expect(page.locator(".job")).to_contain_text("1 more batch waiting")
    button(page, "Stop").click()
    expect(page.locator(".reports > div")).to_contain_text(["Stopped"])
    expect(page.get_by_role("progressbar")).to_be_hidden()
    assert not Collection(tmp_path / "new").exists()
    page.unroute("**/api/add")
    drop(page, a=case(1))
    expect(page.get_by_role("link", name="Start searching")).to_be_visible()
    assert [each.title for each in Collection(tmp_path / "new").list().documents] == [
        "Gamma v Delta"
    ]
    expect(table).to_have_value("")
    page.route("**/api/add", lambda route: route.fulfill(status=413, json={"error": "Too large."}))
    drop(page, huge="Words.")
    expect(page.locator(".reports")).to_have_text("Could not send huge.txt. Too large.")
    button(page, "Dismiss").click()
    expect(page.locator(".job")).to_be_hidden()


def test_a_folder_is_dropped_and_removed_whole(visit, serve, tmp_path):
    sample.add_to(Collection(tmp_path / "stored"))
    folder = write(tmp_path / "Chambers", a=case(1), **{".hidden": case(2)})
    write(folder / "2020", b=case(3))
    page = visit(serve(tmp_path / "stored"))
    section(page, "Library")
    expect(page.locator(".stored .tally")).to_have_text("24 documents")
    chromium = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for event in ("dragEnter", "dragOver", "drop"):
        chromium.send("Input.dispatchDragEvent", {"type": event, "x": 99, "y": 99, "data": data})
    expect(page.locator(".reports")).to_have_text("Added 2 documents.")
    page.get_by_role("button", name="Chambers", exact=True).click()
    expect(page.locator(".document a")).to_have_text(["Alpha 1 v. Beta", "Alpha 3 v. Beta"])
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Remove Chambers").click()
    expect(page.locator(".stored .tally")).to_have_text("24 documents")


@on_each_device
def test_finding_correcting_and_removing(visit, serve, tmp_path, device):
    collection = Collection(tmp_path / "stored")
    sample.add_to(collection)
    add_records(collection, tmp_path, blank=prose(9), one=case(1), two=case(1))
    page = visit(serve(collection.folder), **device)
    section(page, "Library")
    page.get_by_label("Show").select_option(label="Undated judgments (1)")
    button(page, "Edit Untitled (blank)").click()
    expect(page.locator(".document")).to_have_count(1)
    page.get_by_label("Parties").fill("Ferryman v Toll Keeper")
    page.get_by_label("Date (dd-mm-yyyy)").fill("someday")
    button(page, "Save").click()
    expect(page.locator(".document form > .error:last-child")).to_contain_text("someday")
    assert_accessible(page)
    page.get_by_label("Date (dd-mm-yyyy)").fill("25-03-1971")
    button(page, "Save").click()
    expect(page.locator(".document")).to_contain_text("Ferryman v. Toll Keeper25 March 1971")
    assert not collection.status().undated

    page.get_by_label("Show").select_option(label="Stored more than once")
    expect(page.locator(".document .caution a")).to_have_text(["two", "one"])
    page.once("dialog", lambda dialog: dialog.dismiss())
    button(page.locator('[data-id="one"]'), "Remove").click()
    page.on("dialog", lambda dialog: dialog.accept())
    button(page.locator('[data-id="two"]'), "Remove").click()
    expect(page.locator(".stored .tally")).to_have_text("0 documents")
    button(page, "Remove Specific Relief Act").click()
    expect(page.locator(".groups").first).not_to_contain_text("Specific Relief Act")
    assert (collection.list("one", folder=tmp_path).total, collection.status().statutes) == (1, 5)
