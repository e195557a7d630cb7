"""Tells whether the court speaks in a sentence or someone else does."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property

from nazeer.law.tables import speech_cues
from nazeer.records import Header

_LONGEST_QUOTATION = 5000
_LONGEST_SUBMISSION = 2500
"""Counsel is taken to go on for so many characters, unless the court speaks first."""

_ARGUMENT = f"(?i:{speech_cues('argument')})"
_PARTY = r"(?:[Aa]ppellant|[Pp]etitioner|[Rr]espondent|plaintiff|defendant|assessee|accused|State)"
_FIRST_PERSON = (
    r"\b(?:[Ww]e(?!\s(?:should|ought)\b)|(?<![a-z]\s)I(?=,?\s[a-z])|[Ii]n\s(?:our|my)|"
    r"I(?=\s(?:am|hold|think|find)\b)|[Oo]ur\s(?:conclusion|answer)s?)\b"
)
_HEADING = r"(?m:^(?=[^\n]{0,60}$(?<![.,;]))\W{0,3}(?:\w{1,4}[.)]\s)?(?:[\w'’]+\s){0,3}?"
# Each match hands the floor to the court, or to a party. A ruling on an argument is the court's.
_SPEAKER = (
    rf"(?P<court>{_FIRST_PERSON}(?:[^.\n]{{0,50}}?\b(?:accept|reject|agree|uph[eo]ld|no|not|any)\b"
    rf"[^.\n]{{0,200}}(?!:))?|\b(?:Held|HELD)\b|"
    rf"\b{_ARGUMENT}\b[^.\n]{{0,80}}?\b(?:no\s(?:merit|force|substance)|be\saccepted|rejected|fails?)\b|"
    rf"{_HEADING}(?i:analysis|discussion|findings?|conclusions?|reasoning|consideration)\b.*))|"
    rf"(?P<heading>{_HEADING}(?i:submissions|contentions|arguments)\b.*))|"
    rf"\b(?:{_ARGUMENT}|submit(?:s|ted)?,?\s(?:\w+\s){{0,3}}?(?:that|as|thus)|"
    rf"(?!submit){speech_cues('counsel')}|"
    r"[Aa]ccording\sto\s(?:him|her|them|Mr|Shri|(?:the\s)?(?:learned|counsel))|"
    rf"(?:[Aa]ccording\sto|(?:stand|case|claim|plea)\sof(?:\s\w+\sof)?|For|,\s(?:appearing\s)?for)\sthe\s{_PARTY}s?|"
    rf"{_PARTY}s?['’]s?\s(?:stand|case|plea|grievance)|Per\scontra|"
    r"(?:made|raised|advanced)\s(?:\w+\s){1,2}(?:points|grounds)|"
    r"(?:[Cc]ounsel|General|(?:Mr|Ms|Shri)\.?\s\w+)\s(?:\w+\s){0,4}?"
    r"(?:sa(?:ys|id)|maintain|assert|insist|claim|point(?:s|ed)\sout)\w{0,2})\b"
)
_ANSWER = (
    r"\s*(?:\d{1,3}[.)]\s+)?(?:[^.\n]{0,60}\b(?:[Tt]h(?:is|at|ese)|[Ss]uch|above|[Ss]o\s\w+\sthe)\s"
    rf"{_ARGUMENT}\b|(?:We|I)\s(?:disagree|(?:do\snot|cannot|\w+\sunable\sto)\sagree)\.)"
)
"""A next sentence that shows the last to have been an argument."""
_ITEM = r"\s*(?:\(?(?:[ivx]{1,4}|[a-z])[.)]|\(\d\d?\)|\d{1,3}\.\d)"
_REPORTED_LIST = r"(?:held|observed|reasoned|concluded|found)\b[^.\n]{0,30}:[\s-]*$"

_DISSENT = (
    r"(?i)[(\[]\s?(?:partly\s)?dissent(?:ing)?\b|J\.?,?\s\(?dissenting\W{0,6}$|"
    r"(?:^\W{0,6}|\.\s)(?:a\s)?dissent(?:ing)?(?:\s(?:opinion|judgment))?\s?(?:[:.]|$)|"
    r"^\W{0,6}minority\s(?:opinion|judgment|view)\W{0,6}$|\bI\s(?:\w+\s){0,2}dissent\b|"
    r"\b(?:I\s(?:\w+,?\s){0,4}unable|my\sinability|I\scannot)\s(?:\w+\s){0,4}(?:agree|concur)\b"
    r"[^.]{0,80}(?:brother|brethren|sister|majority|colleague)"
)
_DISSENT_CUES = ("dissent", "minority", "agree", "concur")
_NEW_OPINION = (
    r"(?i)\W{0,6}(?:order(?:\sof\sthe\scourt)?|by\sthe\scourt)\W{0,6}$|"
    r".{3,60}\bC?\.?J\.\s?(?:\([^)]{1,60}\))?[\s:-]{0,6}$"
)


class Voice:
    """Who is speaking at each place in a judgment."""

    def __init__(self, text: str, header: Header) -> None:
        self._text = text
        self._header = header

    def is_the_courts(self, start: int, end: int) -> bool:
        # On a bench of several, "I" is one judge, who may be in the minority.
        alone = len(self._header.judges) > 1 and re.search(
            r"\bI,?\s[a-z]|\bmy\s", self._text[start:end]
        )
        if alone or self._is_quoted(start, end) or self._is_dissent(start):
            return False
        # No one but the court says "we" or "hereby", and a headnote's verdict has no verb.
        own = rf"{_FIRST_PERSON}|\b[Oo]ur\b|\b(?:hereby|Held|HELD)\b|[\d\])],?\soverruled\.$"
        return bool(re.search(own, self._text[start:end])) or not (
            self._is_argument(start, end) or self._is_in_a_reported_list(start)
        )

    def _is_argument(self, start: int, end: int) -> bool:
        """Whether a party spoke last, or the next sentence answers one."""
        index = bisect_right(self._floor, (start, len(self._text) + _LONGEST_SUBMISSION))
        if index and start < self._floor[index - 1][1]:
            return True
        return bool(re.compile(_ANSWER).match(self._text, end, end + 200))

    def _is_in_a_reported_list(self, start: int) -> bool:
        *earlier, own = self._text[max(start - _LONGEST_SUBMISSION, 0) : start + 8].split("\n")
        lead = next((x for x in reversed(earlier) if x and not re.match(_ITEM, x)), "")
        reported = re.search(_REPORTED_LIST, lead) and not re.search(_FIRST_PERSON, lead)
        return bool(reported and re.match(_ITEM, own))

    @cached_property
    def _floor(self) -> list[tuple[int, int]]:
        """Each place where the speaker may change, and how far from there a party speaks."""
        turns = []
        until = 0
        for cue in re.finditer(_SPEAKER, self._text):
            reach = len(self._text) if cue["heading"] else cue.end() + _LONGEST_SUBMISSION
            until = 0 if cue["court"] else max(until, reach)
            turns.append((cue.start(), until))
        return turns

    def _is_quoted(self, start: int, end: int) -> bool:
        before = self._text[max(start - _LONGEST_QUOTATION, 0) : start + 1]
        after = self._text[end - 1 : end + _LONGEST_QUOTATION]
        # Quotation marks are often lost, so either one of the pair is enough.
        following = re.search(r'["“”]', after)
        if following and _closes(after, following.start()):
            return True
        paragraph = re.split(r"\n\d{1,3}\.\s", before)[-1]
        mark = max(map(paragraph.rfind, '"“”'))
        if mark >= 0 and not _closes(paragraph + " ", mark):
            return True
        *earlier, line = paragraph.split("\n")
        lead = earlier[-1][-200:] if earlier else ""
        introduced = lead.rstrip(" -—").endswith(":") and not re.search(
            r"\b(?:[Ww]e|[Oo]ur)\b", lead
        )
        return introduced or line.lstrip().startswith((". .", "..", "…", "'", "‘"))

    def _is_dissent(self, offset: int) -> bool:
        dissents, opinions = self._turns
        index = bisect_left(dissents, offset)
        if not index:
            return False
        return bisect_left(opinions, offset) == bisect_right(opinions, dissents[index - 1])

    @cached_property
    def _turns(self) -> tuple[list[int], list[int]]:
        """Where dissents start, and where other opinions do."""
        dissents, opinions = [], []
        start = 0
        for line in self._text.split("\n"):
            lower = line.lower()
            if any(cue in lower for cue in _DISSENT_CUES) and (found := re.search(_DISSENT, line)):
                dissents.append(start + found.start())
            elif dissents and re.match(_NEW_OPINION, line):
                opinions.append(start)
            start += len(line) + 1
        return dissents, opinions


def _closes(text: str, mark: int) -> bool:
    if text[mark] != '"':
        return text[mark] == "”"
    before, after = text[mark - 1 : mark], text[mark + 1 : mark + 2]
    if before.strip() and before not in "([:-":
        return True
    return after in ("\n", "") and before != "\n"
