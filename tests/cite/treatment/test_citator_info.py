from nazeer.cite.treatment.citator_info import Note, adverse_entries, notes_in

BLOCK = "CITATOR INFO :\n R 1966 SC1197 (15)\n E&D 1970 SC 4 (2,TO,5)\n{}\nACT:\nO 1999 SC 1 (2)"


def test_only_the_blocks_adverse_entries_are_kept():
    entries = adverse_entries(BLOCK.format(" O 1988 SC 584 (1,2)\n NF 1990 SC1002 (7)"))
    assert notes_in(entries) == [
        Note("overruled", "AIR 1988 SC 584", "O 1988 SC 584 (1,2)"),
        Note("doubted", "AIR 1990 SC 1002", "NF 1990 SC1002 (7)"),
    ]


def test_no_adverse_entry():
    assert adverse_entries(BLOCK.format(" F 1988 SC 584 (1)")) is None
    assert adverse_entries("O 1988 SC 584 (1)") is None
