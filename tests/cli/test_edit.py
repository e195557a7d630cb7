from command_line import nazeer
from writing import collect, judgment


def test_edit_and_reset(tmp_path):
    collection = collect(tmp_path, a=judgment("Tenant v Landlord", "5 March 1990", "Rent."))

    def edit(*arguments):
        code, _, message = nazeer("edit", *arguments, "--collection", collection.location)
        (document,) = collection.documents("cases")
        return code, message.strip(), document.header.date.year, document.header.judges

    bench = "--judge", "Alpha, A.B.", "--judge", "C. Beta"
    judges = ("A.B. Alpha", "C. Beta")
    assert edit("a", "--date", "25/03/1971", *bench) == (0, "Corrected a.", 1971, judges)
    for wrong in (
        ["a"],
        ["--reset"],
        ["--all"],
        ["a", "--reset", "--title", "T"],
        ["a", "--act", "X"],
    ):
        assert edit(*wrong)[::2] == (2, 1971)
    assert edit("--reset", "--all") == (0, "Reset 1 document.", 1990, ())


def test_add_says_how_to_drop_a_deleted_file(tmp_path):
    collection = collect(tmp_path, **{"my order": "Rent.", "b": "Bail."})
    (tmp_path / "files/my order.txt").unlink()
    code, _, message = nazeer("add", tmp_path / "files", "--collection", collection.location)
    assert code == 0
    assert "nazeer remove 'my order'" in message
