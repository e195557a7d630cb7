import json
from datetime import date

import pytest
from packing import inside
from printing import pdf

from nazeer.errors import ReadError
from nazeer.read.acts.sections import sections
from nazeer.read.documents import read_source
from nazeer.read.sources.source import Source
from nazeer.read.sources.walk import walk
from nazeer.records import Statute

CRUELTY = Statute("ipc-498a", "Whoever is cruel.", "Cruelty", "Indian Penal Code, 1860", "498A")


def read(suffix, data, act="IPC"):
    data = data.encode() if isinstance(data, str) else data
    return read_source(
        Source("key", "act", "stamp", 1, suffix, data=data, kind="statutes", act=act)
    )


@pytest.mark.parametrize(
    ("suffix", "data"),
    [
        (".txt", "498-A. Cruelty.—Whoever is cruel."),
        (".pdf", pdf("498A. Cruelty.--Whoever is cruel.")),
        (".html", "<p><b>498A. Cruelty.</b>—Whoever is cruel.</p>"),
        (
            ".json",
            '[{"Section": "498A.", "title": "Cruelty.", "description": "Whoever is cruel."}]',
        ),
        (".json", '{"498A": {"heading": "Cruelty", "text": "Whoever is cruel."}}'),
        (
            ".json",
            '{"sections": [{"number": "498 A", "title": "Cruelty", "text": "Whoever is cruel."}]}',
        ),
        (
            ".csv",
            "Code\nChapter;Section No.;Heading;Text\nXX;;;\n;s. 498-a;Cruelty;Whoever is cruel.",
        ),
    ],
    ids=range(7),
)
def test_formats(suffix, data):
    assert read(suffix, data) == [CRUELTY]


def test_a_repeated_number_repeats_its_id():
    found = read(".csv", "section,text\n3,One.\n3,Two.")
    assert [(each.id, each.text) for each in found] == [("ipc-3", "One."), ("ipc-3", "Two.")]


def test_an_act_that_names_itself_needs_no_name():
    text = "1. Title.—This Act may be called the Ferry Tolls Act, 1901.\n2. Tolls.—Pay."
    assert [each.id for each in read(".txt", text, None)] == ["ferry-tolls-1", "ferry-tolls-2"]
    with pytest.raises(ReadError, match='--act "Limitation Act'):
        read(".txt", "".join(f"{number}. Tolls.—Pay.\n" for number in range(1, 6)), None)


@pytest.mark.parametrize(
    ("name", "first", "act"),
    [
        ("x.json", "This Act may be called the Ferry Tolls Act, 1901.", "Ferry Tolls Act, 1901"),
        ("x.json", "It may be called the Toll (No. 2) Act, 1901.", "Toll (No. 2) Act, 1901"),
        ("ipc.json", "This Act may be called the Ferry Tolls Act, 1901.", "Ferry Tolls Act, 1901"),
        ("ipc.json", "Ferries pay.", "Indian Penal Code, 1860"),
        ("limitation_act1963.json", "Ferries pay.", "Limitation Act, 1963"),
    ],
)
def test_records_are_named_by_their_text_or_else_their_file(name, first, act):
    [source] = inside(
        name, json.dumps([{"section": 1, "text": first}, {"section": 2, "text": "Pay."}])
    )
    assert [(each.act, each.number) for each in read_source(source)] == [(act, "1"), (act, "2")]


@pytest.mark.parametrize("name", ["x.json", "mva.json"])
def test_records_that_nothing_names_are_refused_with_what_to_type(name):
    [source] = inside(name, '[{"section": 1, "text": "Ferries pay."}]')
    with pytest.raises(ReadError, match='--act "'):
        read_source(source)


def test_a_record_is_never_split():
    text = "".join(f"{number}. Tolls.—Pay.\n" for number in range(1, 6))
    (source,) = inside("x.jsonl", json.dumps({"id": "S1", "text": text}), kind="statutes")
    assert read_source(source) == [Statute("S1", text.strip())]


def test_headings_in_the_margin():
    margin, filler = " " * 135, "and the keeper of the ferry is bound to carry them\n" * 12
    page = f"1. A toll shall be due from all\n{margin}Tolls.\n{filler}"
    page += f"2. Carts shall pay double\n{margin}Heavy\n{margin}carts.\n{filler}{margin}5 of 1908."
    found = read(".pdf", pdf(page))
    assert [each.heading for each in found] == ["Tolls", "Heavy carts"]
    assert found[1].text.split() == f"Carts shall pay double {filler}".split()


@pytest.mark.parametrize(
    ("suffix", "data", "cause"),
    [
        (".txt", "A letter about tolls.", "no numbered sections"),
        (".csv", "title,text\nTolls,Pay.", "gives the sections' numbers"),
        (".csv", "section,text\n1,Pay.\n,Or else.", "line 3: the section has no number"),
        (".json", json.dumps([{"section,title,text": '1,Tolls,"Pay'}]), "a whole CSV header"),
    ],
)
def test_what_is_no_act_gets_its_cause(suffix, data, cause):
    with pytest.raises(ReadError, match=cause):
        read(suffix, data)


def real(shared, name, act):
    (source,) = walk([shared / "data/statutes" / name], kind="statutes", act=act)
    return read_source(source)


def test_the_penal_code_in_print_agrees_with_its_table(shared):
    printed = {each.number: each for each in real(shared, "ipc.pdf", "IPC")}
    table = {each.number: each for each in real(shared, "ipc.json", "IPC")}
    in_force = {number for number, each in table.items() if not each.heading.startswith("Rep. ")}
    # Inserted since 2000; the printed edition is older.
    later = "29A 153AA 166A 166B 174A 195A 229A 326A 326B 354A 354B 354C 354D 370A 376AB 376DA"
    assert in_force - set(printed) == {*later.split(), "376DB", "376E"}
    assert set(printed) <= set(table)
    assert printed["302"].heading == "Punishment for murder"
    assert not any("Subs. by" in each.text or "CHAPTER" in each.text for each in printed.values())


def test_the_gazette(shared):
    *found, schedule = real(shared, "bsa.pdf", "BSA")
    assert schedule.id == "bsa-schedule"
    assert [each.id for each in found] == [f"bsa-{number}" for number in range(1, 171)]
    assert all(each.heading and "GAZETTE" not in each.text for each in found)
    # The PDF stores these two headings in the wrong order.
    assert [each.heading.split()[0] for each in found[101:103]] == ["Who", "Saving"]


def test_every_table_but_the_malformed_one_reads(shared):
    for path in (shared / "data/statutes").glob("*.json"):
        if path.stem == "hma":
            with pytest.raises(ReadError, match="malformed"):
                real(shared, path.name, "HMA")
        else:
            ids = {each.id for each in real(shared, path.name, "Tolls Act")}
            assert len(ids) == len(json.loads(path.read_bytes()))


COVER = """THE FERRY TOLLS ACT, 1901
(Modified as on 3rd December, 2018)
ARRANGEMENT OF SECTIONS
1. Short title.
2. Keeper v. passenger.
3. Night ferries.
4. [Repealed.]
5. Penalty for refusal.
"""
BODY = """An Act to levy tolls.
BE it enacted as follows:—
1. Short title.—This Act may be called the 1
*** Ferry Tolls Act, 1901.
2. Keeper v. passenger.—A keeper may levy a toll of 2
[two coins] on each cart.
(5) Penalty for refusal.—Whoever refuses a toll shall be fined.

1. The word “Indian” omitted by Act 4 of 1960, s. 2.
2. Subs. by Act 9 of 1970, s. 2, for “one coin” (w.e.f. 1-4-
1970).
"""
PERIODS = """THE SCHEDULE
Description of suit Period of limitation Time from which period begins to run
PART I.—SUITS FOR TOLLS
1. For a toll that is
unpaid.
Three years. When the cart has
crossed.
PART II.—OTHER SUITS
2. For a lost oar. Thirty days. When it sinks."""


def test_an_edition_needs_no_options_and_tells_of_what_it_lacks():
    text, gaps = f"{COVER}\f{BODY}\f{PERIODS}", []
    found = sections(text.split("\f"))
    assert [each.number for each in found if each.is_missing] == ["3"]
    assert [each.history for each in found[:3]] == [
        ("The word “Indian” omitted by Act 4 of 1960, s. 2.",),
        ("Subs. by Act 9 of 1970, s. 2, for “one coin” (w.e.f. 1-4-1970).",),
        (),
    ]
    assert found[1].text == "A keeper may levy a toll of [two coins] on each cart."
    source = Source("key", "act", "stamp", 1, ".txt", data=text.encode())
    *own, toll, oar = read_source(source, gaps.append)
    assert [each.id for each in own] == ["ferry-tolls-1", "ferry-tolls-2", "ferry-tolls-5"]
    assert {(each.act, each.as_of) for each in own} == {
        ("Ferry Tolls Act, 1901", date(2018, 12, 3))
    }
    assert ["could not be found (3)" in gap for gap in gaps] == [True]
    assert (toll.number, oar.heading) == ("Schedule Article 1", "For a lost oar")
    assert toll.text.split("\n") == [
        "For a toll that is unpaid.",
        "Period of limitation: Three years.",
        "Time from which period begins to run: When the cart has crossed.",
    ]


def test_the_orders_own_contents_are_not_their_rules():
    order = "THE FIRST SCHEDULE\nORDER VII\n1. Plaint.{}\n2. Rejection.{}\n"
    text = BODY + order.format("", "") + order.format("—It shall be dated.", "—It may be refused.")
    rules = [each for each in sections([text]) if each.number.startswith("Order")]
    assert [each.text for each in rules] == ["It shall be dated.", "It may be refused."]
