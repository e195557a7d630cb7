import json

import pytest
from packing import inside
from printing import pdf

from nazeer.errors import ReadError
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
    with pytest.raises(ReadError, match="give --act NAME"):
        read(".txt", "".join(f"{number}. Tolls.—Pay.\n" for number in range(1, 6)), None)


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
    found = real(shared, "bsa.pdf", "BSA")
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
