import io
import shutil
import subprocess
import zipfile

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import OxmlElement
from docx.oxml.ns import nsdecls, qn
from hypothesis import given, settings
from hypothesis import strategies as st

from nazeer.check.word_comments import Comment, with_comments
from nazeer.errors import ReadError
from nazeer.read.word.text import text_of_docx


def make_draft():
    document = docx.Document()
    first = document.add_paragraph("In ", "List Number")
    first.add_run("Alpha v. Beta").italic = True
    run = first.add_run(", the\tCourt  held as under:-")
    run.element.append(OxmlElement("w:footnoteReference", {qn("w:id"): "2"}))
    document.add_paragraph("A tenant may not be turned out by force.", "Quote")
    document.add_table(1, 2).cell(0, 1).text = "Section 999 IPC"
    document.add_comment(run, "Ask the client.", "Counsel")
    note = "<w:footnote w:id='2'><w:p><w:r><w:t>AIR 1970 SC 10</w:t></w:r></w:p></w:footnote>"
    xml = f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>".encode()
    name, package = PackURI("/word/footnotes.xml"), document.part.package
    notes = Part(name, CONTENT_TYPE.WML_FOOTNOTES, xml, package)
    document.part.relate_to(notes, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(saved := io.BytesIO())
    return saved.getvalue()


DRAFT = make_draft()
TEXT = text_of_docx(DRAFT, indented=True)


def on(words, text="Check this."):
    return Comment(TEXT.index(words), TEXT.index(words) + len(words), text)


def commented(data):
    """Each comment's text, with the words that it covers."""
    document, covered, open_ids = docx.Document(io.BytesIO(data)), {}, set()
    for element in document.element.iter():
        if element.tag == qn("w:commentRangeStart"):
            open_ids.add(int(element.get(qn("w:id"))))
        elif element.tag == qn("w:commentRangeEnd"):
            open_ids.remove(int(element.get(qn("w:id"))))
        elif element.tag in (qn("w:t"), qn("w:footnoteReference")):
            for id in open_ids:
                covered[id] = covered.get(id, "") + (element.text or "*")
    assert not open_ids
    return {each.text: covered[each.comment_id] for each in document.comments}


def formats(data):
    runs = [run for each in docx.Document(io.BytesIO(data)).paragraphs for run in each.runs]
    return [(letter, run.italic) for run in runs for letter in run.text]


def test_each_comment_is_on_its_words():
    comments = [
        on("Beta, the", "One"),
        on("may not", "Two <b>\x1b\nlines"),
        on("999", "In a table"),
        on("AIR 1970", "In a footnote"),
        on("1. In", "From a number"),
    ]
    found = commented(with_comments(DRAFT, TEXT, comments))
    assert found.pop("In a footnote").endswith("*")
    assert found == {
        "Ask the client.": ", theCourt  held as under:-*",
        "One": "Beta, the",
        "Two <b> \nlines": "may not",
        "In a table": "999",
        "From a number": "In",
    }


@settings(max_examples=25)
@given(st.lists(st.tuples(*[st.integers(0, len(TEXT))] * 2).map(sorted), max_size=4))
def test_nothing_else_changes(spans):
    result = with_comments(DRAFT, TEXT, [Comment(*span, str(n)) for n, span in enumerate(spans)])
    assert text_of_docx(result, indented=True) == TEXT
    assert formats(result) == formats(DRAFT)
    assert len(commented(result)) == len(spans) + 1
    old, new = zipfile.ZipFile(io.BytesIO(DRAFT)), zipfile.ZipFile(io.BytesIO(result))
    changed = {name for name in old.namelist() if old.read(name) != new.read(name)}
    assert changed <= {"word/document.xml", "word/comments.xml"}


def test_another_files_text_is_refused():
    with pytest.raises(ReadError, match="not that of this Word file"):
        with_comments(DRAFT, "Some other draft.", [])


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_shows_the_comment(tmp_path):
    (tmp_path / "draft.docx").write_bytes(with_comments(DRAFT, TEXT, [on("may not", "Altered.")]))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "fodt", "draft.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    opened = (tmp_path / "draft.fodt").read_text("utf-8")
    assert "Altered." in opened.partition("<dc:creator>Nazeer</dc:creator>")[2]
