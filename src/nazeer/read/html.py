"""A web page -> the text that a reader sees, with one block a line."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from nazeer.read.headers.fields import is_title
from nazeer.read.judgment import read_judgment

_UNSEEN = (
    "script, style, noscript, template, nav, button, select, svg, iframe, [hidden], "
    "[role=navigation], body > footer, .ad_doc, .covers, .doc_options, .docoptions, "
    "[style*='display:none' i], [style*='display: none' i]"
)
_BLOCK = re.compile(
    r"address|article|aside|blockquote|br|caption|center|dd|div|dl|dt|figcaption|figure|footer"
    r"|form|h1|h2|h3|h4|h5|h6|header|hr|li|ol|p|section|table|tr|ul"
)


def text_of_html(page: str) -> str:
    tree = LexborHTMLParser(page)
    for node in reversed(tree.css(_UNSEEN)):
        node.decompose()
    if opinions := tree.css("div.judgments:not(div.judgments *)"):
        return _text(opinions)
    whole, main = _text(tree.css("body")), _text(tree.css("main"))
    if not main:
        return whole
    # A site's menus lie outside <main>, but so may the judgment's own title.
    above = whole[: max(whole.find(main), 0)]
    titled = any(map(is_title, above.split("\n"))) and not read_judgment("", main).header.title
    return above + main if titled else main


def _text(roots: list[LexborNode]) -> str:
    text = "\n".join("".join(_pieces(root)) for root in roots)
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def _pieces(root: LexborNode) -> list[str]:
    pieces: list[str] = []
    # A stack of our own, since a page of unclosed tags nests deeper than Python recurses.
    waiting: list[LexborNode | str] = [root]
    number = ""
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            if node.endswith(". "):
                number = node
            else:
                pieces.append(node)
        elif node.tag == "-text":
            words = (node.text_content or "").replace("\n", " ")
            if words.strip():
                words, number = number + words, ""
            pieces.append(words)
        elif node.tag == "pre":
            # Publishers set both cause titles and hard-wrapped reasons in these.
            pieces += ["\n", read_judgment("", node.text()).text, "\n"]
        elif node.tag == "sup" and (raised := node.text().strip()).isdecimal():
            pieces.append(f"[{raised}]")
        else:
            edge = (
                "\n"
                if _BLOCK.fullmatch(node.tag or "")
                else " "
                if node.tag in ("td", "th")
                else ""
            )
            pieces.append(edge)
            waiting += [edge, *reversed(_children(node))]
    return pieces


def _children(node: LexborNode) -> list[LexborNode | str]:
    """The node's children, with the number that a browser would draw before each list item."""
    children: list[LexborNode | str] = []
    numbered = node.tag == "ol" and node.attributes.get("type") in (None, "1")
    count = _whole_number(node.attributes.get("start"), 1) if numbered else 0
    for child in node.iter(include_text=True):
        if numbered and child.tag == "li":
            count = _whole_number(child.attributes.get("value"), count)
            children.append(f"{count}. ")
            count += 1
        children.append(child)
    return children


def _whole_number(printed: str | None, otherwise: int) -> int:
    return int(printed) if printed and printed.isdecimal() and len(printed) < 9 else otherwise
