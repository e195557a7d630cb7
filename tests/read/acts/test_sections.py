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
