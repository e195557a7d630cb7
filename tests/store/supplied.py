"""A collection with every kind of thing that a user supplies. Any release can run this file."""

import json
import sys
from pathlib import Path

from nazeer import Collection

HEAD = "{} v State\nSupreme Court of India\n\n5 March 1990\n1. The {} toll is void.\n"
FILES = {
    "files/dated.txt": HEAD.format("Dated", "ferry"),
    "files/benched.txt": HEAD.format("Benched", "bridge"),
    "files/plain.txt": HEAD.format("Plain", "road"),
    "files/section.txt": "A toll may be remitted.",
    "tolls.txt": "1. Tolls.—Pay.\n2. Carts.—Pay double.\n3. Boats.—Go free.\n",
    "records.jsonl": json.dumps({"id": "row", "text": "A canal toll.", "date": "1/2/1985"}),
    "metadata.csv": "id,date,court,judges,act,number\ndated,25/03/1971,,,,\n"
    'benched,,Delhi HC,A. Alpha | B. Beta,,\nsection,,,,"Ferries Act, 1950",9\n',
}


def write_files(root):
    for name, text in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


def fill(collection, root):
    write_files(root)
    collection.add(root / "files", root / "records.jsonl", metadata=root / "metadata.csv")
    collection.add(root / "tolls.txt", act="Tolls Act, 1951")
    collection.remove("tolls-3")


def assert_kept(collection):
    dated, benched, plain, row = (
        {each.id: each.header for each in collection.documents("cases")}[id]
        for id in ("dated", "benched", "plain", "row")
    )
    assert [str(each.date) for each in (dated, plain, row)] == [
        "1971-03-25",
        "1990-03-05",
        "1985-02-01",
    ]
    assert (benched.court, benched.judges) == ("Delhi High Court", ("A. Alpha", "B. Beta"))
    assert {(each.act, each.number) for each in collection.documents("statutes")} >= {
        ("Ferries Act, 1950", "9"),
        ("Tolls Act, 1951", "1"),
        ("Tolls Act, 1951", "2"),
    }
    assert [each.id for each in collection.search("toll", court="Delhi").cases] == ["benched"]
    assert collection.verify() == []


if __name__ == "__main__":
    fill(Collection(sys.argv[1]), Path(sys.argv[2]))
