"""The search box, authorities and the reader, in Chromium."""

import pytest
from browsing import (
    DESKTOP,
    LODGER,
    TENANT,
    assert_accessible,
    box,
    button,
    expect,
    info,
    on_each_device,
    search,
)
from writing import collect, judgment, prose

PILOT = "Pilot v. Harbour Board, (1971) 0 SCC 11"
RULE = "a ferry licence cannot be cancelled without a hearing before the licensing authority"
PLEA = "a ferry licence is a mere privilege which may be withdrawn at pleasure"
HELD = "a boatman must be given notice and be heard before his ferry licence is cancelled"
SPLIT = f"""Boatman v Collector
Supreme Court of India

5 June 2010
Bench: A. Alpha, B. Beta, C. Gamma
JUDGMENT
A. Alpha, J.
1. The question for consideration is whether a ferry licence can be cancelled without notice.
2. Learned counsel for the respondent submitted that {PLEA}.
3. In {PILOT}, at para 12, this Court held that {RULE}.
4. We hold that {HELD}.
5. The appeal is allowed.
C. Gamma, J. (dissenting)
6. I regret that I am unable to agree with my learned brothers.
7. In my opinion a drunken oarsman forfeits his moorings at once, and I would dismiss the appeal.
"""


@pytest.fixture(scope="module")
def ferries(tmp_path_factory):
    follows = f"Following {PILOT}, para 12, where it was held that {RULE}, we quash the order."
    return collect(
        tmp_path_factory.mktemp("ferries"),
        boatman=SPLIT,
        rower=judgment("Rower v Magistrate", "1 May 1990", prose(1, 60), follows),
        toll=judgment(
            "Toll Keeper v State",
            "2 May 2020",
            f'In Boatman v. Collector (2010) this Court said: "We hold that {HELD}."',
            f"{PILOT} was overruled in part by this Court in Oarsman v. Union, (2015) 0 SCC 7.",
        ),
    ).folder


@on_each_device
def test_a_case_without_text(visit, serve, ferries, device):
    page = visit(serve(ferries), **device)
    search(page, "Zorblat's ferry licence was cancelled without a hearing")
    card = page.locator(".case", has=page.get_by_role("heading", name="Pilot v"))
    expect(card).to_contain_text("Text not in the collection")
    expect(card.locator(".passage").first).to_contain_text(RULE)
    expect(card.locator(".warning")).to_contain_text("in part by Oarsman v")
    expect(card.locator(".warning")).to_contain_text("as reported in Toll Keeper v. State")
    expect(card).not_to_contain_text("Binding")
    button(card, "Shortlist").click()
    card.get_by_role("heading").get_by_role("link").click()
    expect(page.locator("main")).to_contain_text("The text of this judgment is not in the")
    expect(page.locator(".bars > div")).to_have_count(3)
    expect(page.locator(".figures")).to_contain_text("Para 12: 2 judgments")
    expect(page.locator(".treatment")).to_have_text("Reports it as overruled in part")
    expect(button(page, "Shortlist")).to_have_attribute("aria-pressed", "true")
    assert_accessible(page)
    page.get_by_role("link", name="Rower v. Magistrate").last.click()
    expect(page.locator(".front")).to_contain_text("none found")
    expect(page.locator(".front .caution")).to_contain_text("It follows Pilot v")
    expect(page.locator(".judgment a[data-warning]")).to_contain_text("Pilot v")


@on_each_device
def test_the_box_suggests_and_goes_straight_to_what_is_named(visit, client, device):
    page = visit(client, **device)
    box(page).fill("lodger v hous")
    expect(page.locator(".suggestions a").first).to_contain_text(f"{LODGER} Overruled")
    assert_accessible(page)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(LODGER)
    for typed, heading in (("(2004) 0 SCC 3", TENANT), ("498A IPC", "Section 498A, Indian Penal")):
        page.go_back()
        box(page).fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_contain_text(heading)
    page.go_back()
    box(page).fill("(2004) 0 SCC 999")
    page.keyboard.press("Enter")
    expect(page.locator(".results > :first-child")).to_have_class("notice")
    expect(page.locator(".case")).to_have_count(0)


def test_two_whole_results_show_however_long_the_words(visit, serve, tmp_path):
    long = "the ferry licence and the toll were withheld from the boatman without notice, " * 6
    texts = {
        side: judgment(f"Boatman v {side}", "1 May 2001", f"It seems {long}as {side} said.",
                       prose(side), f"We hold that {long}against the law.")
        for side in ("Collector", "Magistrate")
    }  # fmt: skip
    page = visit(serve(collect(tmp_path, **texts).folder), **DESKTOP)
    search(page, "\n".join([long] * 6))
    expect(box(page)).to_be_in_viewport(ratio=1)
    expect(page.locator(".case").nth(1)).to_be_in_viewport(ratio=1)
    card = page.locator(".case").first
    height = card.bounding_box()["height"]
    button(card, "Show in full").click()
    expect(button(card, "Show in full")).to_be_hidden()
    assert card.bounding_box()["height"] > height


def test_a_name_that_two_cases_share_is_not_guessed(visit, serve, tmp_path):
    texts = {
        year: judgment("Kewat v Mallah", f"1 May {year}", prose(year)) for year in ("1990", "2010")
    }
    page = visit(serve(collect(tmp_path, **texts).folder))
    search(page, "Kewat v Mallah")
    expect(page.locator("h2")).to_have_text("Which case do you mean?")
    expect(page.locator(".case")).to_have_count(2)


@on_each_device
def test_filters_count_and_clear(visit, serve, ferries, device):
    page = visit(serve(ferries), **device)
    box(page).fill("Zorblat's ferry licence was cancelled without a hearing")
    page.get_by_text("Filters", exact=True).click()
    page.get_by_label("Outcome").select_option(label="Allowed (1)")
    page.get_by_label("Bench").select_option(label="3 or more judges (1)")
    expect(page.locator(".filters")).to_contain_text("1 judgment to search")
    assert_accessible(page)
    button(page, "Search").click()
    expect(page.locator(".case")).to_have_count(1)
    expect(info(page, "boatman")).to_contain_text("3 judges · Allowed Binding")
    button(page, "Clear the filters").click()
    expect(page.get_by_role("heading", name="Pilot v")).to_be_visible()
    expect(button(page, "Clear the filters")).to_be_hidden()


@on_each_device
def test_the_reader_says_who_speaks(visit, serve, ferries, device):
    page = visit(serve(ferries), **device)
    search(page, "a drunken oarsman forfeits his moorings")
    passage = info(page, "boatman").locator(".passage", has_text="drunken")
    expect(passage.locator(".voice")).to_contain_text("From a dissent by")

    tab = page.context.new_page()
    tab.goto(passage.get_by_role("link").evaluate("link => link.href"))
    marked = tab.locator("[data-voice=dissent] .lit", has_text="drunken")
    expect(marked).to_be_in_viewport()
    expect(tab.locator("[data-voice=counsel]")).to_contain_text(PLEA)
    expect(tab.locator(".bar")).to_contain_text("Marked in para 7 · Dissent by C. Gamma")
    tab.keyboard.press("c")
    expect(tab.get_by_role("complementary", name="Citator")).to_be_focused()
    tab.keyboard.press("p")
    expect(marked).to_be_focused()

    info(page, "boatman").get_by_role("heading").get_by_role("link").click()
    parts = ["question for consideration", "We hold that", "The appeal is allowed", "Dissent by"]
    expect(page.locator(".digest dd")).to_contain_text(parts)
    expect(page.locator(".digest dd").first).to_be_in_viewport()
    assert_accessible(page)
    expect(page.locator(".much-quoted")).to_contain_text("Quoted in 1 later judgment4. We hold")
    button(page.locator(".digest"), "para 5").click()
    expect(page.locator(".lit", has_text="The appeal is allowed")).to_be_in_viewport()
    button(page, "Dissent by").click()
    expect(page.get_by_role("heading", name="Dissent by")).to_be_in_viewport()


def test_clauses_are_indented(visit, client):
    text = (
        "(1) Toll is due on— (a) carts; or (b) beasts, being— (i) oxen; (ii) goats: Provided that "
        "clause\n(a) spares the\npost. 4 [(2) These are free:\n(h) hens;\n(i) ibises.]"
    )
    script = 'async (text) => (await import("./static/clauses.js")).clausesOf(text)'
    found = [(each["depth"], each["words"][:4]) for each in visit(client).evaluate(script, text)]
    assert found == [
        (1, "(1) "), (2, "(a) "), (2, "(b) "), (3, "(i) "), (3, "(ii)"), (1, "Prov"),
        (1, "4 [("), (2, "(h) "), (2, "(i) "),
    ]  # fmt: skip


@on_each_device
def test_the_forum_changes_what_binds(visit, serve, tmp_path, monkeypatch, device):
    monkeypatch.setenv("NAZEER_HOME", str(tmp_path / "home"))
    texts = {
        place: judgment(
            f"{place} Ferry v State", "1 May 2001", "A toll.", prose(place), court=court
        )
        for place, court in (("Delhi", "Delhi High Court"), ("Patna", "Patna High Court"))
    }
    page = visit(serve(collect(tmp_path, **texts).folder), **device)
    search(page, "toll")
    page.get_by_role("link", name="Set your forum").click()
    expect(page.get_by_label("The court in which you appear")).to_be_focused()
    page.keyboard.type("delhi\n")
    expect(page.locator("main")).to_contain_text("this court: Delhi High Court")
    page.go_back()
    expect(info(page, "Delhi")).to_contain_text("Binds your forum")
    expect(info(page, "Patna")).to_contain_text("Persuasive")


def test_a_refused_file_is_named_and_the_old_results_go(visit, client):
    page = visit(client)
    search(page)
    broken = {"name": "brief.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-"}
    page.locator("input[type=file]").set_input_files(broken)
    expect(page.get_by_role("alert").first).to_contain_text("brief.pdf: ")
    expect(page.locator(".results")).to_be_hidden()
    search(page)


@on_each_device
def test_hindi_and_a_search_that_nothing_fits(visit, client, device):
    page = visit(client, **device)
    search(page, "makan malik ne mujhe ghar se nikal diya")
    expect(page.locator(".understood")).to_contain_text("makan malik = landlord")
    first = page.locator(".results > :first-child")
    box(page).fill("the wedding cake was outside")
    page.keyboard.press("Enter")
    expect(page.locator(".understood")).to_have_count(0)
    expect(first).to_contain_text("Nothing close")
    expect(first).to_have_class("notice")
    expect(page.locator(".case").first).to_contain_text("Loose match")
    expect(page.locator(".results")).not_to_contain_text("like your words")
    assert_accessible(page)
    box(page).fill("मकान मालिक ने निकाल दिया")
    page.keyboard.press("Enter")
    expect(first).to_contain_text("Download it in the Library")
    expect(page.locator(".card")).to_have_count(0)


def test_titles_are_in_one_style(visit, client):
    titles = {
        "M/S K.R. ROY PVT. LTD. vs. STATE OF U.P.": "M/S K.R. Roy Pvt. Ltd. v. State of U.P.",
        "CBI Versus D'SOUZA AND ORS": "CBI v. D'Souza and Ors",
        "McLeod v NCT of Delhi": "McLeod v. NCT of Delhi",
    }
    script = """async (titles) => {
      const { titleOf } = await import("./static/wording.js");
      return titles.map((title) => titleOf({ title }));
    }"""
    assert visit(client).evaluate(script, list(titles)) == list(titles.values())
