import pytest
from paper_runs import needs_extra

from nazeer.errors import ReadError
from nazeer.paper.phrases import PAPERS_EDITS, apply_edits, key_phrases, read_edits

HEADING = "Equality of opportunity in matters of public employment"


@needs_extra
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The Tenant was locked out (without notice).", {"tenant", "locked", "without notice"}),
        ("“fifty per cent.” of 1990", {"fifty per cent"}),
        ("the fiance\u0301e", {"fianc\u00e9e"}),
        ("of the and", set()),
        ("", set()),
        ("word " * 50_000, set()),
    ],
    ids=range(6),
)
def test_key_phrases(text, expected):
    assert key_phrases(text) == expected


@needs_extra
def test_the_best_third_is_kept():
    best = {f"long{n} phrase{n}" for n in range(7)}
    text = ", ".join([*best, *(f"word{n}" for n in range(14))])
    assert key_phrases(text) == best
    assert len(key_phrases(text, keep=1)) == 21


@pytest.mark.parametrize(
    ("id", "name", "heading", "edited"),
    [
        ("art-16", ("Constitution of India", "16"), "", True),
        ("anything", (None, None), HEADING.upper() + ".", True),
        ("S10", ("Indian Penal Code, 1860", "16"), "Another heading", False),
        ("S10", (None, None), "", False),
    ],
)
def test_the_papers_edit_finds_its_statute_by_name_or_heading(id, name, heading, edited):
    phrases = [{"fifty per cent", "office"}]
    unused = apply_edits(read_edits(PAPERS_EDITS), phrases, [id], [name], [heading])
    assert phrases == [{"discriminated" if edited else "fifty per cent", "office"}]
    assert bool(unused) != edited


@pytest.mark.parametrize(
    "file",
    [
        'id,add,remove\nS2,"Knife wound, killed",fine\n',
        "\ufeffMy edits\r\n\r\nID;Add;Remove\r\ns2;knife  wound|Killed;Fine\r\n",
        "act\tnumber\tadd\tremove\nI.P.C.\t302\tknife wound; killed\tfine\n",
        "heading,add,remove\nPunishment for murder,knife wound,\npunishment for murder,killed,fine",
    ],
)
def test_files_as_people_save_them(tmp_path, file):
    (tmp_path / "edits.csv").write_bytes(file.encode())
    phrases = [{"fine"}, {"fine", "death"}]
    names = [(None, None), ("Indian Penal Code, 1860", "302")]
    headings = ["Theft", "Punishment for murder"]
    edits = read_edits(tmp_path / "edits.csv")
    assert apply_edits(edits, phrases, ["S1", "S2"], names, headings) == []
    assert phrases == [{"fine"}, {"death", "knife wound", "killed"}]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("id,phrase\nS1,rent\n", "no header row"),
        ("act,add\nIPC,rent\n", "line 2: it names no statute"),
        ("id,add\nS1,rent,lease\n", "line 2: more cells"),
    ],
)
def test_a_bad_file_is_named(tmp_path, file, cause):
    (tmp_path / "edits.csv").write_text(file)
    with pytest.raises(ReadError, match=rf"edits\.csv: {cause}"):
        read_edits(tmp_path / "edits.csv")
