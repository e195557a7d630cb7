"""Raw text in any layout -> a judgment: clean text, its header, and where the body starts."""

import datetime

from nazeer.records import Header, Judgment


def read_judgment(id: str, text: str) -> Judgment:
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = text[:4000].split("\n")
    at = 3 if len(lines) > 3 and lines[1].startswith("Status:") else 1
    if len(lines) < at + 5 or lines[at] != "Supreme Court of India":
        return Judgment(id, text)
    try:
        date = datetime.datetime.strptime(lines[at + 2], "%d %B %Y").date()
    except ValueError:
        return Judgment(id, text)
    header = Header(lines[0].strip(), lines[at], date, status=lines[2].strip() or None)
    return Judgment(id, text, header, sum(len(line) + 1 for line in lines[: at + 5]))
