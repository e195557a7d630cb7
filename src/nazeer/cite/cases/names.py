"""Finds where the name of a case starts and ends, in running prose."""

import re
from functools import cache, lru_cache

from nazeer.law.tables import word_list
from nazeer.text.sentences import name_abbreviations
from nazeer.text.words import any_of

_WRAPPED = 45
"""A line of fewer characters was ended on purpose."""


def name_before(text: str, end: int, floor: int) -> int | None:
    """Where the party's name starts that runs up to `end`."""
    found = _backwards().match(text[max(end - 160, floor) : end][::-1])
    if not found:
        return None
    printed = text[end - found.end() : end]
    skipped = _opening(printed)
    if skipped is None:
        return None
    start = end - len(printed) + skipped
    # In "Article 14 of the Constitution and Alpha v. Beta", the law is no party.
    law = _law_in_a_list().match(text, start, end)
    if law and _provision_number().search(text, max(start - 40, 0), start):
        skipped = _opening(text[law.end() : end])
        return None if skipped is None else law.end() + skipped
    return start


def name_after(text: str, start: int, ceiling: int) -> int | None:
    """Where the party's name ends that starts at `start`."""
    found = _forwards().match(text, start, min(start + 170, ceiling))
    kept = _closing(found[0]) if found else 0
    return start + kept if kept else None


def between_cases(words: str) -> int:
    """Where the first name ends in the middle of "A v. B and C v. D" or "A v. B, C v. D"."""
    joints = list(
        re.finditer(
            r",?\s+and\s+(?!(?i:ors|anr|others|another|co|sons)\b)|,\s+(?!(?i:ltd|and|etc)\b)",
            words,
        )
    )
    after_others = [
        j
        for j in joints
        if re.search(r"(?i)(ors|anr|others|another|ltd|etc)\.?$", words[: j.start()])
    ]
    # In a list of authorities, nothing but the line's end parts them.
    return (after_others or joints)[-1].start() if joints else len(words.partition("\n")[0])


def line_ends(text: str, start: int, end: int) -> list[int]:
    """The line ends that a name cannot cross, as they close a heading or a list's item."""
    return [
        found.start()
        for found in _between_capitals().finditer(text, start, end)
        if "\n" in f"\n{text[max(found.start() - _WRAPPED, 0) : found.start()]}"[-_WRAPPED:]
        and text[max(found.start() - 12, 0) : found.start()].split()[-1][0].isupper()
    ]


@cache
def _between_capitals() -> re.Pattern[str]:
    return re.compile(r"(?<=[a-z]{2})\n(?=[A-Z][a-z])")


@lru_cache(maxsize=16384)
def _opening(printed: str) -> int | None:
    """How much to skip of the capitalised words that lead up to a name."""
    cut = 0
    for found in _lead_in().finditer(printed):
        cut = found.end()
    for word in _words().finditer(printed, cut):
        if word[0].lower().strip(",.:") not in word_list("before a party") and word[0][0].isupper():
            return word.start()
    return None


@lru_cache(maxsize=16384)
def _closing(printed: str) -> int:
    """How much to keep of the capitalised words that follow "v."."""
    if judge := re.search(
        r",[^,]{1,40}[,.]?\s(?:C\.?\s?)?J\.|,\sthe\s|\.\s+(?:The|In|It|This|That|There|We|But|See|As)\b",
        printed,
    ):
        printed = printed[: judge.start() + (judge[0][0] == ".")]
    words = printed.split()
    while words and words[-1].lower().strip(",.") in word_list("after a party"):
        printed = printed[: printed.rindex(words.pop())]
    printed = printed.rstrip(", \n\t\r")
    last = printed.rpartition(" ")[2]
    if (
        last.endswith(".")
        and last.count(".") == 1
        and len(last) > 2
        and last[:-1].lower() not in name_abbreviations()
    ):
        return len(printed) - 1
    return len(printed)


@cache
def _words() -> re.Pattern[str]:
    return re.compile(r"[^\s&]+")


@cache
def _law_in_a_list() -> re.Pattern[str]:
    return re.compile(
        r"(?:[^,]{0,80}?\s)??(?:Constitution(?:\sof\sIndia)?|Act|Code|Sanhita|Adhiniyam|Rules|"
        r"Procedure|I\.?P\.?C\.?|C(?:r\.?\s?|\.)?P\.?C\.?|BNSS?)(?:,?\s(?:and|&)|,)\s+"
    )


@cache
def _provision_number() -> re.Pattern[str]:
    return re.compile(r"\d-?[A-Z]{0,2}(?:\s?\(\w{1,4}\)){0,4}\s(?:of\s)?(?:the\s)?$")


@cache
def _lead_in() -> re.Pattern[str]:
    return re.compile(
        r"(?=[A-Z])\b(?:In|See|Vide|Cf\.?|(?:C\.?\s?)?JJ?\.,|(?:Bench|Lords|Privy\sCouncil),|(?:This|Supreme|Apex)\sCourt,|(?:SCC|SCR|AIR),)\s+"
    )


@cache
def _backwards() -> re.Pattern[str]:
    """Matches reversed text, in which a name's words end in a capital."""
    small = any_of(word[::-1] for word in word_list("within a party"))
    short = any_of(word[::-1] for word in name_abbreviations())
    word = (
        rf"[\w'’/-]{{1,30}}+(?<=[A-Z])(?<!\d[A-Z])|(?:{small})(?!\w)|[&@]|[a-z]{{2,30}}+[A-Z](?=['‘]\s)"
        rf"|\.\.?\s?(?:[A-Z]|(?i:{short}))(?![\w-])|(?<=,)\."
        r"|\)(?!arpu[sS])[A-Za-z .,&]{1,30}+\(|rehto(?=\sdna\s)"
    )
    # A line may break within a name, but a heading on the line above is no part of it.
    return re.compile(rf"(?:[ \t\xa0]{{0,3}}+(?:\n(?![A-Z]{{2}})\r?)?(?:,\s?)?(?:{word})){{1,24}}")


@cache
def _forwards() -> re.Pattern[str]:
    """Matches the words of a party's name, from its first."""
    small = any_of(word_list("within a party"))
    short = any_of([*map(str.capitalize, name_abbreviations()), "LRs", "M/S"])
    # What may follow a name, in capitals like the name itself.
    after = (
        r"A\.?\s?I\.?\s?R(?:\b|\d|O[Nn][Ll])|J\.?T\.?\s?[(\d]|I\.?L\.?R\b|MANU/|[Ss]upra|Reported|"
        r"C(?:ivil|riminal)\s(?:App|Writ|Pet|Misc|Rev)|Crl\b|SLP|Writ\s|I{1,3}\s\(\d"
    )
    word = rf"""
        [A-Z][^\W\d]{{0,30}}+ (?: (?![.'’/-]) | \.(?=[ ]of[ ]) )                # Alpha
        | (?:[A-Z]|{short}|ors|anr|etc|ltd|ORS|ANR|LTD|PVT|CO|THR|LRS|SMT)
          \. (?:\.(?=[ ]))?                                                     # Ltd.
        | [A-Z] (?: [^\W\d] | ['’/-](?![sS]\b(?<!M/.)) | (?<=-)\s ){{0,30}}     # D'Souza
          (?: ['’]s (?=[ ](?!Case)[A-Z][a-z]) )?                                # Ann's School
        | (?:{small})(?![^\W\d]) | (?<=and\s)other\b(?!\s[a-z]) | [&@]
        | (?<=[Ss]tate\sof\s)[a-z]{{4,12}}\b
        | \( (?!{after}) (?:[A-Z]|dead|now) [A-Za-z .,&]{{0,30}}+ \)            # (dead)
        | \(\d\) (?=\s(?:&|and)\s(?:Ors|[Oo]thers|Anr))                         # (2) and Ors
    """
    return re.compile(rf"(?:(?!{after})(?:{word})\s?,?[ \t\xa0]{{0,3}}+){{1,24}}", re.X)
