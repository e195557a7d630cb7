import pytest

from nazeer.cite.scan import scan
from nazeer.text.footnotes import footnotes, marker


@pytest.mark.parametrize("mark", [marker(12), "[^12]", "¹²"])
def test_every_marker_leads_to_its_note(mark):
    text = f"See Alpha v. Beta.{mark} It binds.\n{mark} AIR 1970 SC 10\n[3] No marker has this."
    (note,) = footnotes(text)
    assert (note.number, text[note.words : note.span[1]]) == (12, " AIR 1970 SC 10")
    assert [text[start:end] for start, end in note.markers] == [mark]
    assert [case.citations for case in scan(text).references] == [("AIR 1970 SC 10",)]
