"""A memo as a Word document: A4, in named styles that a firm can change."""

import datetime
import io
from collections.abc import Sequence

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor

from nazeer.memo.blocks import Block, Table

_STYLES = {
    # Name, size, space before and space after, in points.
    "text": ("Normal", 12, 0, 4),
    "title": ("Title", 20, 0, 10),
    "section": ("Heading 1", 14, 20, 4),
    "heading": ("Heading 2", 12, 16, 4),
    "warning": ("Warning", 12, 4, 6),
    "quotation": ("Quote", 11, 6, 2),
    "source": ("Source", 10, 0, 8),
    "cell": ("Table Text", 10, 2, 2),
}


def word(blocks: Sequence[Block | Table]) -> bytes:
    document = docx.Document()
    _set_page(document)
    _set_styles(document)
    # Looking a style up by name costs more than all the rest of a paragraph.
    ids = {kind: document.styles[name].style_id for kind, (name, *_) in _STYLES.items()}
    properties = document.core_properties
    for block in blocks:
        if isinstance(block, Table):
            _add_table(document, block, ids["cell"])
            continue
        if block.kind == "title":
            properties.title = block.text[:200]
        for line in filter(str.strip, block.text.split("\n")):
            paragraph = document.add_paragraph()
            paragraph._p.style = ids[block.kind]
            if block.lead:
                paragraph.add_run(f"{block.lead} ").bold = True
            paragraph.add_run(line)
    properties.author = properties.comments = properties.last_modified_by = ""
    properties.created = properties.modified = datetime.datetime.now(datetime.UTC)
    out = io.BytesIO()
    document.save(out)
    return out.getvalue()


def _add_table(document: Document, content: Table, style: str) -> None:
    table = document.add_table(0, len(content.columns), "Table Grid")
    table.autofit = False
    for column, width in zip(table.columns, content.widths, strict=True):
        column.width = Cm(width)
    for at, texts in enumerate((content.columns, *content.rows)):
        row = table.add_row()
        # No row is split between pages, and the first is repeated on each.
        for name in ("w:cantSplit",) if at else ("w:cantSplit", "w:tblHeader"):
            row._tr.get_or_add_trPr().append(OxmlElement(name))
        for cell, text in zip(row.cells, texts, strict=True):
            cell.paragraphs[0]._p.style = style
            cell.paragraphs[0].add_run(text).bold = not at or None


def _set_page(document: Document) -> None:
    page = document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin, page.right_margin = Cm(3), Cm(2.5)
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    number = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
    number.append(footer.add_run("1")._r)
    footer._p.append(number)


def _set_styles(document: Document) -> None:
    styles = document.styles
    for name, size, before, after in _STYLES.values():
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        font, spacing = styles[name].font, styles[name].paragraph_format
        # The template's theme fonts would win over a named one.
        styles[name].element.get_or_add_rPr().get_or_add_rFonts().attrib.clear()
        font.name, font.size, font.color.rgb = "Times New Roman", Pt(size), RGBColor(0, 0, 0)
        spacing.space_before, spacing.space_after = Pt(before), Pt(after)
    styles["Warning"].font.color.rgb = RGBColor(0x9C, 0x1C, 0x1C)
    styles["Quote"].font.italic, styles["Source"].font.italic = False, True
    styles["Quote"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.JUSTIFY
    styles["Quote"].paragraph_format.keep_with_next = True
    for name in ("Quote", "Source"):
        spacing = styles[name].paragraph_format
        spacing.left_indent = spacing.right_indent = Cm(1.25)
