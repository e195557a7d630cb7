import docx
import pytest

TENANT = "Tenant v Landlord (Invented), (2004) 0 SCC 3"
LODGER = "Lodger v Householder (Invented), (1998) 0 SCC 2"


@pytest.fixture
def draft(tmp_path):
    document = docx.Document()
    document.add_paragraph(f"In {TENANT} it was held as under:-")
    block = document.add_paragraph("He may be his own bailiff.")
    block.paragraph_format.left_indent = docx.shared.Inches(1)
    document.add_paragraph("See Section 498Z IPC.")
    document.save(path := tmp_path / "plaint.docx")
    return path


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (f"See {TENANT}.", 0),
        ("See Alpha Oars v. Beta Sails, (2001) 4 SCC 77.", 1),
        (f"See {LODGER}.", 1),
        (f"See {TENANT}, para 2.", 0),
        (f"See {TENANT}, para 7.", 1),
        (f"See {TENANT}, at p. 5, on section 6 of the Act.", 0),
        ("See section 4 of the Bail Reform Act, 2019.", 1),
        (f"{LODGER} was overruled in {TENANT}.", 0),
    ],
)
def test_strict(desk, tmp_path, text, code):
    (path := tmp_path / "draft.txt").write_text(text)
    assert desk("check", path, "--top", "0", "--strict")[0] == code
    assert desk("check", path, "--top", "0")[0] == 0


def test_comments_are_put_in_a_copy(desk, draft):
    output = draft.with_name("checked.docx")
    assert desk("check", draft, "--output", output)[0] == 0
    before, after = docx.Document(str(draft)), docx.Document(str(output))
    assert [each.text for each in after.paragraphs] == [each.text for each in before.paragraphs]
    altered, missing = after.comments
    assert altered.text.endswith("To copy: He may not be his own bailiff")
    assert "498Z" in missing.text


def test_no_file_is_replaced_unasked(desk, draft):
    (output := draft.with_name("checked.docx")).write_bytes(b"mine")
    original = draft.read_bytes()
    assert desk("check", draft, "--output", output)[0] == 2
    assert desk("check", draft, "--output", draft, "--force")[0] == 2
    assert (output.read_bytes(), draft.read_bytes()) == (b"mine", original)
    assert desk("check", draft, "--output", output, "--force")[0] == 0
