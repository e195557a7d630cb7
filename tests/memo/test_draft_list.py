import io

import docx
import pytest
from office import opened_in_libreoffice

from nazeer.errors import UsageError

DRAFT = """1. The petitioner relies on TENANT vs LANDLORD (Invented), (2004) 0 SCC 3.
2. See also Lodger v Householder (Invented), (1998) 0 SCC 2 and Section 420 IPC.
3. So held Phantom v. Spectre, (2011) 0 SCC 999, following Tenant v Landlord, (2004) 0 SCC 3.
"""


def test_the_list_of_a_drafts_authorities(invented):
    listed = docx.Document(io.BytesIO(invented.list_of_authorities(DRAFT)))
    cases, provisions = ([[c.text for c in row.cells] for row in t.rows[1:]] for t in listed.tables)
    assert [(row[1], row[2], row[4]) for row in cases] == [
        ("Tenant v. Landlord (Invented)", "(2004) 0 SCC 3", "paras 1, 3"),
        ("Lodger v. Householder (Invented)", "(1998) 0 SCC 2", "para 2"),
        ("Phantom v. Spectre", "(2011) 0 SCC 999", "para 3"),
    ]
    assert provisions == [["4", "Section 420, Indian Penal Code, 1860", "para 2"]]
    text = "\n".join(each.text for each in listed.paragraphs)
    assert "entries 2 and 3" in text and "2. Overruled, in Tenant v. Landlord" in text
    assert "invented-" not in text + invented.list_of_authorities(DRAFT, "csv").decode()


def test_a_draft_that_cites_nothing_has_no_list(invented):
    with pytest.raises(UsageError, match="No case or provision"):
        invented.list_of_authorities("The rent was due.")


def test_libreoffice_opens_the_list(invented, tmp_path):
    (tmp_path / "list.docx").write_bytes(invented.list_of_authorities(DRAFT))
    assert "Phantom v. Spectre" in opened_in_libreoffice(tmp_path / "list.docx", "fodt")
