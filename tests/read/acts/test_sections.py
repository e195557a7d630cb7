import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.read.acts.sections import sections

ACT = [
    ("1", "Short title", "This Act may be called the Ferry Tolls Act, 1901."),
    ("2", "Power to levy tolls", "(1) A keeper may levy a toll.\n(2) It is paid in coin."),
    ("2A", "Refusal to pay", "Whoever refuses a toll shall be fined."),
    ("3", "Repeal", "The Boats Act, as amended by Act 5 of 1890, is hereby repealed."),
]
LAYOUTS = [
    "{0}. {1}.—{2}",
    "{0}. {1}.-- {2}",
    "{0}. {1}. ―\n{2}",
    "{0}. {1}—{2}",
    "{0}. {1}:- {2}",
    "1[{0}. {1}.–{2}",
    "{0}. {1}\n{2}",
    "{0}. {1}.\n\n{2}\n",
    "{0}. {1}. {2}",
    "Section {0}. {1}: {2}",
    "Section {0} - {1}\n{2}",
    "SECTION {0}: {1}\n{2}",
    "Article {0} {1}\n{2}",
    "Section {0}\n{1}\n{2}",
    "{1}\n{0}. {2}",
    "{0}.\n{1}.\n{0}. {1}.--{2}",
]
CONTENTS = "ARRANGEMENT OF SECTIONS\n{}\nTHE SCHEDULE.\n".format(
    "\n".join(f"{number}. {heading}." for number, heading, _ in ACT)
)
SCHEDULE = "\nTHE FIRST SCHEDULE\n" + "\n".join(f"{n}. Cart.—One coin." for n in range(1, 9))


def split(*pages):
    return [(each.number, each.heading, each.text) for each in sections(list(pages))]


def printed(layout, act=ACT):
    return "\n".join(layout.format(*section) for section in act)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    assert split(printed(layout)) == ACT
    whole = split(f"{CONTENTS}BE it enacted as follows:—\n{printed(layout)}{SCHEDULE}")
    assert whole == [*ACT, ("Schedule 1", None, SCHEDULE.strip())]


@pytest.mark.parametrize("layout", LAYOUTS[:8:6])
def test_contents_with_no_enacting_words(layout):
    assert split("1. The Tolls (Amendment) Act, 1950.\n" + CONTENTS + printed(layout)) == ACT


@pytest.mark.parametrize("layout", LAYOUTS[:10])
def test_a_repeated_number_loses_nothing(layout):
    act = [*ACT[:2], ("2", "Night ferries", "No toll shall be due at night."), *ACT[2:]]
    assert split(printed(layout, act)) == act


@pytest.mark.parametrize(
    ("layout", "heading"),
    [
        ("{0}. {1}.—{2}", "e-cart and e-rickshaw"),
        ("{0}. {1}\n{2}", "Court to decide where a toll shall be paid"),
        ("{0}. {1}\n{2}", "Tolls on carts\nand on boats"),
    ],
)
def test_unusual_headings(layout, heading):
    found = split(printed(layout, [*ACT, ("4", heading, "Pay;"), ("5", "End", "No more.")]))
    assert found[4:] == [("4", " ".join(heading.split()), "Pay;"), ("5", "End", "No more.")]


def test_sections_without_headings_are_given_none():
    assert split(printed("{0}. {2}")) == [(number, None, text) for number, _, text in ACT]


@pytest.mark.parametrize("layout", LAYOUTS[:8:6])
def test_a_list_stays_in_its_section(layout):
    act = [("1", "Boats", "A boat means:\n1. A raft.\n2. A barge.\n3. A punt."), *ACT[1:]]
    assert split(printed(layout, act)) == act


@pytest.mark.parametrize("layout", [LAYOUTS[at] for at in (0, 6, 7, 10)])
@pytest.mark.parametrize("length", [1, 2, 3, 4, 9])
@pytest.mark.parametrize("place", [1, 2, 3])
def test_items_numbered_like_sections_stay_in_theirs(layout, length, place):
    act = [ACT[0], *((str(n), "Rent", "Rent shall be due.") for n in (2, 3, 4))]
    items = "\n".join(f"{n}. Tenant means a tenant." for n in range(1, length + 1))
    act[place] = (str(place + 1), "Definitions", items)
    assert split(printed(layout.replace("—", "—\n"), act)) == act


def test_a_published_edition():
    first = """CHAPTER I
        PRELIMINARY
        1. Short title.—This Act extends to 1[the whole of India] 2*** and binds, under section
        3. The keeper of every ferry is bound by it from the day on which the river is first de-
        clared open under the
        First Schedule
        to this Act.
        STATE AMENDMENT
        After section 1, insert the following:—
        1A. River dues.—Dues are payable.
        1. Subs. by Act 3 of 1951, s. 3, for “the States”.
        2. The words “except the hills” omitted by Act 4 of 1960, s. 2.
        The change took effect in stages."""
    second = """3[CHAPTER II
        TOLLS
        Of keepers
        2. [Old tolls.] Rep. by the Repealing Act, 1914.
        4[2-A. Power of the keeper of a public ferry to detain boats, carts, etc., until the toll is
        paid.—The keeper may detain them.]
        Of passengers
        3. “Passenger”.—It means a person carried.
        3. Ins. by Act 9 of 1970, s. 2 (w.e.f. 1-4-1970)."""
    one, *others = split(first, second)
    assert " ".join(one[2].split()) == (
        "This Act extends to [the whole of India] *** and binds, under section 3. The keeper"
        " of every ferry is bound by it from the day on which the river is first declared open"
        " under the First Schedule to this Act. STATE AMENDMENT After section 1, insert the"
        " following:— 1A. River dues.—Dues are payable."
    )
    detain = "Power of the keeper of a public ferry to detain boats, carts, etc., until the toll is"
    assert others == [
        ("2", "Old tolls", "Rep. by the Repealing Act, 1914."),
        ("2A", f"{detain} paid", "The keeper may detain them.]"),
        ("3", "“Passenger”", "It means a person carried."),
    ]


def test_a_footnote_in_mid_page_takes_no_text_with_it():
    text = "1. Tolls.--A toll is due.\n1. Subs. by Act 3 of 1951, s. 3.\nIt is paid in coin."
    assert split(text) == [("1", "Tolls", "A toll is due.\nIt is paid in coin.")]


def test_orders_number_their_rules_afresh():
    orders = "\nTHE FIRST SCHEDULE\nORDER I\nPARTIES\n1. Joinder.—All may join.\nORDER IX\n"
    found = split(
        printed(LAYOUTS[0]) + orders + "13. Setting aside.—He may apply.\nAPPENDIX A\n1. X"
    )
    assert [number for number, _, _ in found[4:]] == ["Order I Rule 1", "Order IX Rule 13"]


PIECES = ["1.", "2. ", "2A", "Section 3", "Tolls", ".—", "[", "]", "(1) ", "Subs. by", "Rep.", "*"]
PIECES += ["\n", "\n", "\f", " ", "THE SCHEDULE", "ORDER I", "CHAPTER I", "STATE AMENDMENT", ":"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=60).map("".join))
def test_any_text_gives_sections_made_of_its_own_characters(text):
    for number, heading, body in split(*text.split("\f")):
        assert number[-1].isalnum()
        assert set((heading or "") + body) <= set(text + " \n")


def test_the_symbol_fonts_dash_is_a_dash():
    [found] = sections(["1. Tolls.\uf02dA toll is due from\uf02d\n(a) each cart."])
    assert (found.heading, found.text) == ("Tolls", "A toll is due from—\n(a) each cart.")


@pytest.mark.parametrize("front", ["", f"{CONTENTS}BE it enacted as follows:—\n"])
@pytest.mark.parametrize("mark", ["1", "1 ", "12"])
def test_an_omitted_section_after_a_footnotes_mark_stands_alone(front, mark):
    omitted = "Omitted by Act 3 of 1950, s. 2."
    lines = [printed(LAYOUTS[0], ACT[:2]), f"{mark}2A. [Refusal to pay.].—{omitted}"]
    text = "\n".join([*lines, printed(LAYOUTS[0], ACT[3:])])
    assert split(front + text) == [*ACT[:2], ("2A", "Refusal to pay", omitted), ACT[3]]


@pytest.mark.parametrize(
    "foreign",
    [
        "Short Note\nSec 2 - A toll is no tax - Alpha vs. Beta, AIR 1950 SC 7.",
        "COMMENTS\nA toll is no tax: 1969 WLN 570.\nCHAPTER II",
        "C H A P T E R II\nO F T O L L S",
        "CHAPTER -II OF TOLLS",
        "\uf02aPART II\n[Of tolls].",
        "Powers and Duties of Keepers\nand their Servants",
        "(B) Special duties of keepers",
        "[BOATS.] Rep. by s. 6, ibid.",
        "[",
    ],
)
def test_what_follows_a_section_is_no_part_of_it(foreign):
    halves = [printed(LAYOUTS[0], half) for half in (ACT[:2], ACT[2:])]
    assert split(f"\n{foreign}\n".join(halves)) == ACT


def test_an_acts_own_notes_stay():
    act = [ACT[0], ("2", "Tolls", "A cart pays one coin.\nNOTES\nA cart includes a van."), ACT[3]]
    assert split(printed(LAYOUTS[0], act)) == act


def test_a_scan_that_has_lost_numbers_in_its_contents_and_its_text():
    contents = (
        "CONTENTS\n1. Short title 1\n2. Power to levy tolls 1\nSeizure of boats by the\n"
        "The Ferry Tolls Act, 1901 Contents\nRefusal to pay a toll 2\n5. Sale of boats 2\n"
        "6.\nPower to exempt 2\n7. Saving of customs 2\nBE it enacted as follows:—\n"
    )
    act = [
        ACT[0],
        ACT[1],
        ("3", "Seizure of boats by the Court", "A boat may be seized."),
        ("4", "Refusal to pay a tol", "(1) Whoever refuses shall be fined."),
        ("5", "Sale of boats", "A boat may be sold."),
        ("6", "Power to exempt", "Anyone may be exempted."),
        ("7", "Saving of customs", "Customs are saved."),
    ]
    layouts = {"3": "{1}. {2}", "4": "{1} -{2}", "6": "{1} - {2}"}
    text = "\n".join(layouts.get(each[0], LAYOUTS[0]).format(*each) for each in act)
    assert split(contents + text) == act


def test_notes_below_each_section_may_quote_old_text_over_a_page():
    act = [(str(n), f"Toll {'abcdefg'[n]}", "A keeper may levy a toll.") for n in range(1, 7)]
    note = "\n__________\n1. Inserted by Act 3 of 1950, Section 2."
    old = '\n2. Substituted by Act 4 of 1960, for the following:-\f"(1) No toll shall be levied."'
    layout = "Section {0} - {1}\n{2}" + note
    amending = "Amending Act 1 - Tolls Act, 1960\n1. Short title.—It is short."
    text = f"{printed(layout, act[:3])}{old}\n{printed(layout, act[3:])}"
    assert split(*f"{text}\n{amending}".split("\f")) == act


def test_a_footnote_under_a_symbol_is_history():
    first = f"{printed(LAYOUTS[0], ACT[:1])}\n2. Tolls.—(1) A keeper may levy a toll.\n"
    first += "\uf02a(2) It is paid in coin.\n(3) It is paid first.\n \n"
    first += "\uf02a\nThe Governor suspended it."
    second = (
        f"{printed(LAYOUTS[0], ACT[2:])}\n[(2) So is any rule.]\n \n1\n. Ins. by Act 3 of 1950."
    )
    found = sections([first, second])
    assert found[1].history == ("The Governor suspended it.",)
    assert found[1].text.endswith("first.") and found[-1].text.endswith("rule.]")


def test_a_second_version_of_an_order_goes_below_the_rules_of_the_same_number():
    rules = "ORDER I\n1. Boats.—A boat is inspected.\n2. Oars.—An oar is counted.\n"
    again = "[ORDER I\nSteam ferries\n1. Boilers.—A boiler is tested."
    assert split(f"{printed(LAYOUTS[0])}\n{rules}{again}")[-2:] == [
        (
            "Order I Rule 1",
            "Boats",
            "A boat is inspected.\n[ORDER I Steam ferries\n1. Boilers.—A boiler is tested.]",
        ),
        ("Order I Rule 2", "Oars", "An oar is counted."),
    ]
