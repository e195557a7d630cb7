import pytest
from word_files import docx, para

from nazeer.errors import ReadError
from nazeer.read import limits
from nazeer.read.documents import text_of
from nazeer.read.formats import extract
from nazeer.read.word.text import pieces_of_docx, text_of_docx


def listed(depth, list_id=1):
    return f'<numPr><ilvl w:val="{depth}"/><numId w:val="{list_id}"/></numPr>'


NUMBERING = """<abstractNum w:abstractNumId="0">
<lvl w:ilvl="0"><start w:val="1"/><numFmt w:val="decimal"/><lvlText w:val="%1."/></lvl>
<lvl w:ilvl="1"><start w:val="1"/><numFmt w:val="lowerRoman"/><lvlText w:val="(%2)"/></lvl>
</abstractNum><num w:numId="1"><abstractNumId w:val="0"/></num>
<num w:numId="2"><abstractNumId w:val="0"/>
<lvlOverride w:ilvl="0"><startOverride w:val="7"/></lvlOverride></num>"""


def test_word_numbers_its_paragraphs():
    settings = [listed(0), listed(1), listed(1), '<pStyle w:val="N"/>', listed(1), "", listed(0, 2)]
    data = docx(
        "".join(para("Held.", each) for each in settings),
        numbering=NUMBERING,
        styles=f'<style w:styleId="N"><pPr>{listed(0)}</pPr></style><style/>',
    )
    numbers = [line.removesuffix("Held.").strip() for line in extract(".docx", data).split("\n")]
    assert numbers == ["1.", "(i)", "(ii)", "2.", "(i)", "", "7."]


def test_word_tables_footnotes_and_tracked_changes():
    changes = "<del><r><t>not</t></r></del><ins><r><tab/><t>applies.</t></r></ins>"
    data = docx(
        f"<tbl><tr><tc>{para('Tenant')}</tc><tc>{para('...Appellant')}</tc></tr></tbl>"
        + para("Alpha", more=f'<r><footnoteReference w:id="5"/></r>{changes}')
        + para("Allowed."),
        footnotes=f'<footnote w:id="5">{para("AIR 1970 SC 10")}</footnote>',
    )
    assert (
        extract(".docx", data)
        == "Tenant ...Appellant\nAlpha[1] applies.\n[1] AIR 1970 SC 10\nAllowed."
    )


def test_word_expansion_is_bounded(monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", 1000)
    with pytest.raises(ReadError, match="limit"):
        extract(".docx", docx(para("a" * 2000)))


def run(words, settings=""):
    return f"<r><rPr>{settings}</rPr><t>{words}</t></r>"


BOX = f"<txbxContent>{para('In a box.')}</txbxContent>"
BOXED = (
    f"<r><AlternateContent><Choice>{BOX}</Choice><Fallback>{BOX}</Fallback></AlternateContent></r>"
)
STYLES = """<style w:styleId="Gone"><rPr><vanish/></rPr></style>
<style w:styleId="Child"><basedOn w:val="Gone"/></style>
<style w:styleId="Quote"><pPr><ind w:left="1440"/></pPr></style>
<style w:styleId="List"><pPr><numPr><numId w:val="1"/></numPr></pPr></style>"""
MORE_LISTS = """<abstractNum w:abstractNumId="1"><numStyleLink w:val="List"/></abstractNum>
<num w:numId="3"><abstractNumId w:val="1"/></num>
<num w:numId="4"><abstractNumId w:val="0"/><lvlOverride w:ilvl="0"><lvl w:ilvl="0">
<start w:val="1"/><numFmt w:val="upperLetter"/><lvlText w:val="%1)"/>
<pPr><ind w:left="720" w:hanging="360"/></pPr></lvl></lvlOverride></num>"""
DELETED = f"<p><pPr>{listed(0)}<rPr><del/></rPr></pPr><del>{run('Dropped.')}</del></p>"
AS_WORD_SHOWS = [
    (para("Section ", more=run("302", "<strike/>") + run("304")), "Section 304"),
    (para("Section ", more=run("302", '<strike w:val="0"/>')), "Section 302"),
    (para("Is ", more=run("not ", "<vanish/>") + run("liable")), "Is liable"),
    (para("Is ", more=run("not ", '<rStyle w:val="Child"/>') + run("liable")), "Is liable"),
    (para("Hidden", '<pStyle w:val="Gone"/>') + para("Shown"), "Shown"),
    (para("One", listed(0)) + DELETED + para("Two", listed(0)), "1. One\n2. Two"),
    (para("Run ", listed(0) + "<rPr><del/></rPr>") + para("on", listed(0)), "1. Run on"),
    (para("Before ", more=BOXED + run("after.")), "Before after.\nIn a box."),
    (para("Tenant", more="<r><ptab/></r>" + run("Appellant")), "Tenant Appellant"),
    (para("One", listed(0, 3)) + para("Two", listed(0, 3)), "1. One\n2. Two"),
    (para("One", listed(0, 4)) + para("Two", listed(0, 4)), "A) One\nB) Two"),
    (f"<tbl><tr><trPr><del/></trPr><tc>{para('Old')}</tc></tr></tbl>" + para("New"), "New"),
]


@pytest.mark.parametrize(("body", "shown"), AS_WORD_SHOWS)
def test_the_text_is_what_word_shows(body, shown):
    data = docx(body, styles=STYLES, numbering=NUMBERING + MORE_LISTS)
    assert text_of_docx(data) == shown
    pieces = "".join(piece.text for piece in pieces_of_docx(data))
    assert "".join(pieces.split()) == "".join(shown.split())


def test_a_drafts_indents_are_kept():
    body = (
        para("It was held:", listed(0, 4))
        + para("By style.", '<pStyle w:val="Quote"/>')
        + para("By hand.", '<ind w:start="36pt"/>')
        + para("Outdented.", '<ind w:left="-720"/>')
    )
    data = docx(body, styles=STYLES, numbering=NUMBERING + MORE_LISTS)
    lines = text_of("draft.docx", data).split("\n")
    assert [len(line) - len(line.lstrip()) for line in lines] == [3, 12, 6, 0]
