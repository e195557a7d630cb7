from writing import add_records, judgment, prose, write

ACT = "1. Short title.--This is the Act.\n2. Tolls.--A toll is due.\n"


def test_listing_counting_and_removing_a_folder(empty, tmp_path):
    text = judgment("Alpha v Beta", "1 May 1990", prose(1), "The appeal is allowed.")
    empty.add(write(tmp_path / "cases", alpha=text, blank=prose(2)))
    add_records(empty, tmp_path, again=text)
    empty.add(write(tmp_path / "acts", tolls=ACT), kind="statutes", act="Ferry Tolls Act, 1901")
    listed = [(each.number or each.id, each.copies) for each in empty.list().documents]
    assert listed == [
        ("again", ("alpha",)), ("alpha", ("again",)), ("blank", ()), ("1", ()), ("2", ()),
    ]  # fmt: skip
    assert empty.counts(outcome="dismissed").outcome == {"allowed": 2}
    empty.remove(*(each.id for each in empty.list(folder=tmp_path / "cases").documents))
    assert [(each.name, each.count) for each in empty.list().folders] == [
        ("acts", 2),
        ("records.json", 1),
    ]
