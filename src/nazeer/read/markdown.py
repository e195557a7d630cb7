"""Markdown -> its text without the markup, under the paragraph numbers that the file gives."""

from markdown_it import MarkdownIt
from markdown_it.token import Token

from nazeer.errors import ReadError
from nazeer.read.html import text_of_html

_DEEPEST = 102
"""A list and its item are a level each."""


def text_of_markdown(source: str) -> str:
    # Indented paragraphs are not code here, and "[1]: AIR 1970 SC 10" is a note, not a link.
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST})
    parser.enable("table").disable(["code", "reference"])
    pieces = []
    in_row = False
    for token in parser.parse(source.replace("\xa0", " ")):
        if token.nesting > 0 and token.level + 1 >= _DEEPEST:
            # The parser would drop the rest of the file.
            raise ReadError(f"lists are nested over the limit of {_DEEPEST // 2 - 1} deep")
        if token.type == "list_item_open" and token.info:
            pieces.append(f"{token.info}{token.markup} ")
        elif token.type in ("tr_open", "tr_close"):
            in_row = token.type == "tr_open"
            pieces.append("" if in_row else "\n")
        elif token.type == "inline":
            pieces += [*map(_words, token.children or ()), " " if in_row else "\n"]
        elif token.type == "fence":
            pieces.append(token.content)
        elif token.type == "html_block":
            pieces += [text_of_html(token.content), "\n"]
    return "\n".join(filter(None, map(str.strip, "".join(pieces).split("\n"))))


def _words(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak") or token.content.lower().startswith("<br"):
        return "\n"
    return "" if token.type == "html_inline" else token.content
