from browsing import assert_accessible, button, expect, on_each_device, section
from writing import judgment, prose, write

from nazeer import Collection


@on_each_device
def test_order_page_size_and_provisions(visit, serve, tmp_path, device):
    cases = {
        f"j{n}": judgment(f"Ferry {n} v Toll", f"1 May {2000 + n}", prose(n), "The quokka left.")
        for n in range(12)
    }
    statutes = {f"s{n}": f"A quokka may cross bridge {n}. {prose(n + 20)}" for n in range(5)}
    collection = Collection(tmp_path / "collection")
    collection.add(write(tmp_path / "cases", **cases))
    collection.add(write(tmp_path / "statutes", **statutes), kind="statutes")
    page = visit(serve(collection.folder), **device)
    section(page, "Exact")
    page.get_by_label("Words and phrases").fill("quokka")
    page.keyboard.press("Enter")
    expect(page.locator(".results h2")).to_have_text(["5 provisions", "12 judgments"])
    expect(page.locator(".provision mark")).to_have_text(["quokka"] * 3)

    page.get_by_label("Order").select_option("Newest")
    expect(page.locator(".case").first).to_have_attribute("data-id", "j11")
    button(page, "More provisions").click()
    expect(page.locator(".provision")).to_have_count(5)
    button(page, "Show more").click()
    expect(page.locator(".case").last).to_have_attribute("data-id", "j0")

    page.get_by_label("Results at a time").select_option("50")
    expect(page.locator(".provision")).to_have_count(3)
    expect(page.locator(".case")).to_have_count(12)
    expect(page.get_by_label("Order")).to_have_value("newest")
    assert_accessible(page)
