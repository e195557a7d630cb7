"""A judgment's text with what it relied on taken out, so that it can serve as a query."""

import re
from collections.abc import Iterable

from nazeer.cite.scan import Scan
from nazeer.law.tables import word_list
from nazeer.records import Judgment
from nazeer.text.sentences import sentences
from nazeer.text.words import VERSUS

FACT_WORDS = 500

_GAP = "\0"  # Stands where a case was cited. No text that Nazeer reads contains one.
_OPENING = 16 * FACT_WORDS * 2  # Characters: ample even if half of the sentences are dropped.
_COUNSEL = 4000  # The longest list of appeals and counsel that is passed over.

_DELIVERED = r"(?i:\b(?:was|were) delivered(?:\s+by\b|\s*:))[\s:.]*(?:[^\n]{0,60}?J\b[.:\s-]*)?"
_CITES = rf"\0|\b(?:{VERSUS}|V\.|supra)(?!\w)|\b(?:AIR|SCC|SCR|A\.I\.R|S\.C\.[CR])\b"
_LEAD_IN = r"(?i)\b(?:under|read with|r/w)\s+(?:the\s+)?\Z"
_NUMBERED = (
    r"(?i)(?:\bunder )?\b(?:(?:sub-?)?(?:section|rule)s?|articles?|(?:art|sec|s)s?\.|u/ss?\.?)"
    r" ?\d[\w()/-]*(?:(?:,| and| or) \d[\w()/-]*)*"
)
_ACT = (
    r"(?:\bCode of (?:Civil|Criminal) Procedure"
    r"|\b(?!The )[A-Z][\w.'-]*,? (?:(?:\(?[A-Z][\w.'-]*\)?,?|\(?(?:of|and|on|from|for|&)) ){0,12}"
    r"(?:Act|Code|Rules|Regulations?|Ordinance|Sanhita|Adhiniyam)\b"
    r"|(?:\([^()]{1,100}\)\W{0,2})*\bAct(?=,? [12]\d{3})"
    r"|\bConstitution(?: of India)?\b(?! Bench)"
    r"|\b(?:I\.? ?P\.? ?C|Cr\.? ?P\.? ?C|C\.? ?P\.? ?C|BNSS?)(?![A-Z]{2}|[a-z]))"
    r"(?:,? \(?(?:No\. )?(?:[\dIVXLC]+ of )?[12]\d{3}\)?)?"
)
_DEFINITION = r"(?i)\((?:hereinafter|in short|for short)[^()]{0,80}\b(?:act|code|A1)\b[^()]{0,20}\)"
_SEAT = (
    r"(?<=High Court)(?: of Judicature)? (?:of|at|for) [A-Z]\w+(?: (?:and |& |at )?[A-Z]\w+){0,2}"
)
_TITLED = (
    r"\b(?:Shri|Sri|Smt|Mst|Mrs?|Ms|Dr|Kumari|M/s)\b\.? ?(?:[A-Z]\. ?)*(?:[A-Z][a-z]+\b ?){1,3}"
)


def facts(judgment: Judgment, found: Scan) -> str:
    """The opening, masked as AILA's queries are: no law, no precedents, and P1 for a name."""
    start = _start(judgment)
    text = judgment.text[: start + _OPENING]
    cuts = [(begin, end, _GAP) for begin, end in _mentions(found)]
    for provision in found.provisions:
        window = max(provision.start - 20, 0)
        lead = re.search(_LEAD_IN, text[window : provision.start])
        cuts.append((window + lead.start() if lead else provision.start, provision.end, " "))
    text = re.sub(r"(?m)^\d{1,3}\\?\. ?", "", without(text, start, cuts))
    words: list[str] = []
    # A case's name began with a capital, which shows where a sentence starts.
    for sentence in sentences(text.replace(_GAP, f"X{_GAP}")):
        # A sentence that cites a case is argument, and often says what that case decided.
        if len(words) < FACT_WORDS and not re.search(_CITES, sentence):
            words += sentence.split()
    text = " ".join(words[: FACT_WORDS + FACT_WORDS // 5])
    for pattern, mask in ((_NUMBERED, " "), (_ACT, "A1"), (_DEFINITION, " "), (_SEAT, "")):
        text = re.sub(pattern, mask, text)
    return re.sub(r"[ ,/]+(?=[,.;](?: |$))", "", " ".join(_unnamed(text, judgment).split()))


def draft(judgment: Judgment, found: Scan) -> str:
    """The whole body without the names and citations of cases, as IRLeD's queries are."""
    cuts = [(start, end, " ") for start, end in _mentions(found)]
    return without(judgment.text, _start(judgment), cuts).strip()


def _start(judgment: Judgment) -> int:
    """Where the court's own words begin: after any headnote and list of counsel."""
    text, start = judgment.text, judgment.body
    if (headnote := text.find("HEADNOTE")) >= 0:
        heading = re.compile(r"\bJUDGMENT\b:?|\bJURISDICTION\b|\Z").search(text, headnote)
        start = max(start, heading.end() if heading else 0)
    elif "JURISDICTION" not in text[: start + 200]:
        return start
    delivered = re.compile(_DELIVERED).search(text, start, start + _COUNSEL)
    return delivered.end() if delivered else start


def _mentions(found: Scan) -> list[tuple[int, int]]:
    spans = [span for reference in found.references for span in reference.spans]
    return spans + [(citation.start, citation.end) for citation in found.citations]


def without(text: str, start: int, cuts: Iterable[tuple[int, int, str]]) -> str:
    """The text from `start`, with each span replaced. Spans may overlap."""
    pieces = []
    for begin, end, mask in sorted(cuts):
        if end > start and begin < len(text):
            pieces += [text[start:begin], mask]
            start = end
    return "".join([*pieces, text[start:]])


def _unnamed(text: str, judgment: Judgment) -> str:
    """The text with P1, P2 ... for the parties, and for anyone named with a title."""
    # A word that the court also writes in lower case ("bank", "workmen") is a fact, not a name.
    names = {
        word.title()
        for word in re.findall(r"[a-z]{3,}", (judgment.header.title or "").lower())
        if word not in word_list("not a name") and not re.search(rf"{word}\b", judgment.text)
    }
    spellings = "|".join(sorted(names | {name.upper() for name in names}))
    party = rf"|\b(?:[A-Z]\. ?)*(?:(?:{spellings})\b ?)+" if names else ""
    numbers: dict[str, int] = {}
    return re.sub(
        _TITLED + party,
        lambda name: f"P{numbers.setdefault(name[0].strip().lower(), len(numbers) + 1)} ",
        text,
    )
