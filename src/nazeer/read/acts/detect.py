"""Detects whether a text is an Act or a judgment, and which Act it is."""

import re

from nazeer.errors import ReadError
from nazeer.law.acts import acts_named, canonical_act, name_key, split_year
from nazeer.law.tables import speech_cues
from nazeer.records import Header
from nazeer.text.words import VERSUS

_SHORT_TITLE = (
    r"(?:Th(?:is|ese) \w+|It|They) (?:may|shall) be (?:called|cited as) (?:as )?[Tt]he [\"“]?"
    r"((?:[^.;]|(?<=\b[A-Z])\.|(?<=\b(?:No|St))\.){3,150}?"
    r"(?:(?:\. )?\d{4}|Code(?=, and))|Constitution of India)"
)
_PRINTED_TITLE = (
    r"(?m)^[\d *]*(?:THE )?(CONSTITUTION OF INDIA|(?:[A-Z(][A-Z ,()’'&\n-]{2,150}?\s)?"
    r"(?:ACT|CODE|SANHITA|ADHINIYAM|RULES|REGULATIONS|ORDINANCE)"
    r"(?: OF [A-Z ]{3,40}?)?(?:,?\s*\(?\d{4}\)?)?)\d?\.? *(?:$|_|ARR)"
)
_FRONT_MATTER = (
    r"(?m)ARR[AE]NGE?MENTS? OF (?:SECTIONS|RULES|REGULATIONS)|^\W*(?:CONTENTS|PREFACE"
    r"|WE, THE PEOPLE|(?:ACT )?N[Oo]\. ?\d+ OF \d{4}|An Act (?:further )?to "
    r"|(?i:(?:be it|it is) enacted)|In exercise of the powers)"
)
_NAMES_A_LAW = r"\b(?i:Act|Code|Sanhita|Adhiniyam|Rules|Regulations|Ordinance),? \d{4}"
_SECTION_LINE = r"(?m)^\W*(?:Section \d+\w* |\d+\w*\. [^\n]{3,150}?\.[—–―-])"
_FEWEST_TO_BE_SURE = 10
_CALLED = r"Th(?:is|ese)\s+\w+\s+(?:may|shall)\s+be\s+(?:called|cited\s+as)\s"
_LONGEST_CONTENTS = 200_000
_ACT_BEGINS = (
    r"(?im)^[^\w\n]*(?:an act (?:further )?to|(?:preamble\W*)?whereas|be it enacted"
    r"|arrangement of|1\.)"
)
_AGAINST = rf"\s{VERSUS}\.?\s"
_LITIGATION = (
    r"\b(?:appellants?|petition(?:er)?s?|respondents?|plaintiffs?|defendants?|accused|appeals?"
    rf"|counsel|[Ww]e|JUDGE?MENT|reads|quoted?)\b|, (?:C\.)?J\.|{_AGAINST}"
)
_PARTIES = (
    rf"(?i:\b(?:appellants?|petitioners?|respondents?|plaintiffs?|defendants?|coram)\b)|{_AGAINST}"
)
_OPENING = (
    r"(?i)\b(no\.\s?\w+\sof\s\d{4}|an\sact\s(?:further\s)?to\s|whereas|be\sit\senacted"
    r"|arr[ae]nge?ments?\sof|in\sexercise\sof\sthe\spowers|[GS]\.\s?[SO]\.(?:\s?R\.)?\s?\d)"
)
"""Two kinds of these lines stand above the first section of nearly every Act."""
_SENTENCE = (
    r"(?m)^(?!.*(?:Act of Parliament|assent|Separate paging|published|as on)).*?(?: [a-z]+){4}"
)
UNCLEAR = "this could be a bare Act or a judgment that quotes one; give --as statutes or --as cases"


def short_title(section: str) -> str | None:
    found = re.search(_SHORT_TITLE, " ".join(section[:2000].split()))
    if not found:
        return None
    return re.sub(r"\d?\s?\*[*\s]*|\d?\[|\]", "", re.sub(r"\. (?=\d{4})", ", ", found[1]))


def printed_title(text: str) -> str | None:
    """The title at the head of a text, if what follows is an Act's front matter."""
    found = re.search(_PRINTED_TITLE, text[:500])
    front = re.search(_FRONT_MATTER, text[:3000])
    if not found or not front or front.start() < found.start():
        return None
    if re.search(rf"(?i){_LITIGATION}|\bCOURT OF\b|(?:HIGH|SUPREME) COURT", text[: found.start()]):
        return None
    if re.search(_LITIGATION, text[found.end() : front.start()]):
        return None
    return " ".join(found[1].split())


def is_plainly_an_act(text: str) -> bool:
    """Whether it is one whatever a judgment's header might be made of its first lines."""
    if printed_title(text):
        return True
    top = text[:_LONGEST_CONTENTS]
    if ("called" not in top and "cited" not in top) or not (called := re.search(_CALLED, top)):
        return False
    is_long = len(re.findall(_SECTION_LINE, top)) >= _FEWEST_TO_BE_SURE
    is_titled = re.search(_NAMES_A_LAW, text[:150]) and not re.search(
        rf"{_LITIGATION}|(?i:\bcourt\b)", text[:400]
    )
    if is_long and is_titled:
        return not _court_speaks(text)
    return _is_under_a_cover(top[: called.start()]) and not _court_speaks(text[called.start() :])


def _is_under_a_cover(front: str) -> bool:
    """Whether what precedes a short title is an Act's own opening, under any publisher's cover.

    A cover may say anything but the names of parties.
    """
    is_enacted = len({each.lower()[:3] for each in re.findall(_OPENING, front[-5000:])}) >= 2
    cover = re.split(_FRONT_MATTER, front, maxsplit=1)[0]
    return is_enacted and not re.search(_PARTIES, cover)


def _court_speaks(text: str) -> bool:
    return bool(re.search(rf"[Ll]earned (?:[Cc]ounsel|[Jj]udge)|\b[Ww]e {speech_cues('we')}", text))


def has_cause_title(header: Header) -> bool:
    is_heard = header.court and (header.judges or header.case_number)
    return bool(is_heard or re.search(_AGAINST, header.title or ""))


def refuse_judgment(header: Header) -> None:
    if has_cause_title(header):
        name = header.title or header.case_number or header.court
        raise ReadError(f"this is a judgment ({name}), not a statute; add it with --as cases")


def is_an_act(text: str) -> bool:
    """Whether a text with no cause title opens as an Act does. Raises ReadError if in doubt."""
    top = text[:_LONGEST_CONTENTS]
    if ("called" not in top and "cited" not in top) or not (called := re.search(_CALLED, top)):
        return False
    # In a judgment the words follow others of the same sentence or paragraph.
    before = top[max(called.start() - 300, 0) : called.start()]
    lead = re.search(r"(?s)(?:\A|.*\n)\W*(?:(?i:section) 1\b|1\.)(.*)", before)
    if not lead or re.search(_LITIGATION, lead[1]):
        return False
    begins = re.search(_ACT_BEGINS, top[: called.start()])
    opening = top[: begins.start() if begins else called.start() - len(lead[1])]
    if begins and begins[0].endswith("1."):
        # A first entry in the contents, or a judgment's first paragraph.
        first = top[begins.end() : called.start()].lstrip()
        opening += "" if re.match(r"(?i)\W*(?:short )?title", first) else first
    if re.search(_LITIGATION, opening):
        return False
    if re.search(_SENTENCE, opening[:2000]) or _court_speaks(text):
        raise ReadError(UNCLEAR)
    return True


def one_act(given: str, own: str) -> str | None:
    """The Act, if both names can mean the same one. "CrPC" is also the Code of 1898."""
    if shared := [act for act in acts_named(given) if act in acts_named(own)]:
        return shared[-1].title
    (name, year), (own_name, own_year) = split_year(given), split_year(own)
    if name_key(name) != name_key(own_name) or (year and own_year and year != own_year):
        return None
    return canonical_act(given if year or not own_year else own)


def named_act(given: str, own: str | None) -> str:
    """The Act to file a text under. A name that is not listed may be the user's own for it."""
    act = canonical_act(given)
    if not own:
        return act
    if acts_named(given) and (agreed := one_act(given, own)):
        return agreed
    year, own_year = split_year(act)[1], split_year(canonical_act(own))[1]
    if (acts_named(given) and acts_named(own)) or (year and own_year and year != own_year):
        raise ReadError(
            f"it calls itself the {canonical_act(own)}, not the {act}; give that name with --act"
        )
    return act
