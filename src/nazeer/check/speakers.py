"""Who speaks in the sentence that brings in a quotation: a cited court, or someone else."""

import re

from nazeer.law.tables import speech_cues

CASE = "\ufffc"
"""Stands in a sentence for the name of the cited case."""

_PARTISAN = speech_cues("counsel", "party")
# In lower case only, as "Rules" and "States" are nouns.
_JUDICIAL = rf"(?-i:(?!rules\s\d){speech_cues('court')})"
_VERB = re.compile(
    rf"(?i)\b(?:(?P<partisan>{_PARTISAN})|{_JUDICIAL}|told|replied|reads|provides|"
    r"(?:took|was\sof)\sthe\s(?:view|opinion))\b"
)
_FORUM = r"high\scourt|tribunal|commission|(?:single|division)\s(?:judge|bench)"
_OTHER = (
    rf"(?P<forum>{_FORUM})|(?:trial|sessions?|district|lower|appellate|family|labour|special|"
    r"civil|executing)\s(?:court|judge)|courts?\sbelow|magistrate|arbitrator|authority|officer|"
    r"witness(?:es)?|[PD]\.?W\b|doctor|expert|police|deceased|victim|accused|complainant|informant|"
    r"(?:petitioner|respondent|appellant|plaintiff|defendant|applicant)s?|prosecut(?:ion|or|rix)|"
    r"defence|counsel|s?he|impugned|letter|notice|agreement|complaint|affidavit|FIR|report|"
    r"deposition|testimony|statement|charge|section|article|rule\s\d+|clause|act"
)
_OTHER_NOUN = re.compile(rf"(?i)\b(?:{_OTHER})\b")
_ANYONE = r"(?:(?:the|a|an|his|her|learned|ld\.|hon['’]?ble)\s){0,3}(?-i:[A-Z][\w.]*\s){0,2}?"
# A clause that opens with another speaker and runs to the verb, with at most one aside.
_OTHER_SUBJECT = re.compile(
    rf"(?i)(?:^|[,;]|\b(?:and|but|yet|while|whereas|because|since|as|though)\s)\s?{_ANYONE}"
    rf"(?:{_OTHER})\b(?:,[^,]{{1,100}},)?"
    rf"(?:(?!\b(?:that|which|where|wherein|it|court|bench)\b)[^,;]){{0,80}}(?<!{CASE}\s)$"
)
_OTHER_AGENT = re.compile(rf"(?i)\s(?:\w+\s)?by\s{_ANYONE}(?:{_OTHER})\b")
_THE_COURT = re.compile(
    rf"(?i)\b(?:(?:it|they)\s(?:\w+,?\s){{0,4}}(?:{_JUDICIAL})|lordships?|(?-i:J\.|Justice\s[A-Z])"
    rf"|(?:court|bench|majority|judges|{_FORUM})\b[^;]{{0,120}}?\b(?:{_JUDICIAL})|^\W*held"
    r"|observing|court['’]s|words\sof\sthe\s(?:\w+\s)?court)(?!\w)"
)
_THE_JUDGMENT = re.compile(
    r"(?i)\b(?:(?:the|that|this|said)\s(?:judge?ment|decision|ruling)|(?:that|said)\scase)\b"
)
_ITS_WORDS = re.compile(
    r"(?i)\b(?:observations?|extracts?|excerpts?|passages?|portions?|para(?:graph)?s?|ratio|dictum|"
    r"holding|principles?|test|proposition|quoted|reproduced|extracted)\b"
)
_ANOTHER_SOURCE = re.compile(
    r"(?i)\bimpugned|\bunder\s(?:appeal|challenge)|\b(?:present|instant)\scase|\bcase\sat\shand"
    r"|^(?:in|according\sto)\s(?!para|th(?:e|at|is)\b)(?-i:[A-Z])"
)
_CONTRAST = re.compile(r"(?i)\b(?:nevertheless|nonetheless|however|yet|still|wrongly|erred)\b")
_PRECEDENT = re.compile(
    r"(?i)\b(?:supreme\scourt|apex\scourt|constitution\sbench|privy\scouncil)\b"
    rf"[^;]{{0,120}}?\b(?:{_JUDICIAL})"
)
_PROVISION = re.compile(
    r"(?i)\b(?:section|article|rule|order|clause|regulation|s\.|art\.)\s?[\dIVXL]\w*"
    r"(?:(?!\b(?:held|observed|court|judge?ment)\b)[^;“\"]){0,120}\b"
    r"(?:reads?|provid(?:es|ing)|says|states|runs|enacts|mandates|stipulates|defines|declares|"
    r"is\s(?:as|in\sthese|reproduced|extracted|quoted))\b[\w\s,]{0,30}\W*$"
)
_LONGEST = 400
"""Characters of a sentence that are read, from its end."""


def is_anothers(sentence: str, court: str | None) -> bool:
    """Whether the last to speak is a witness, a party, a document or another court than `court`."""
    sentence = " ".join(sentence[-_LONGEST:].split())
    if is_a_provisions(sentence[sentence.rfind(CASE) + 1 :]):
        return True
    verbs = list(_VERB.finditer(sentence, sentence.rfind(CASE) + 1))
    if not verbs:
        return False
    verb = verbs[-1]
    other = _OTHER_AGENT.match(sentence, verb.end())
    other = other or _OTHER_SUBJECT.search(sentence, 0, verb.start())
    if other and other["forum"] and not _CONTRAST.search(sentence):
        forum = "high court" if other["forum"][0] in "sSdD" else other["forum"].lower()
        return forum not in court.lower() if court else CASE not in sentence
    return bool(other or verb["partisan"])


def is_the_courts(sentence: str) -> bool:
    """Whether a sentence that names no case goes on with the one before."""
    sentence = " ".join(sentence[-_LONGEST:].split())
    if _ANOTHER_SOURCE.search(sentence):
        return False
    if _THE_COURT.search(sentence):
        return True
    if _THE_JUDGMENT.search(sentence):
        return not re.search(rf"(?i)\b(?:of|by)\s{_ANYONE}(?:{_OTHER})\b", sentence)
    return bool(_ITS_WORDS.search(sentence)) and not _OTHER_NOUN.search(sentence)


def is_a_provisions(sentence: str) -> bool:
    """Whether a sentence brings in a statute's words, as "Section 6, which reads:" does."""
    sentence = " ".join(sentence[-_LONGEST:].split())
    return bool(_PROVISION.search(sentence)) and not _THE_JUDGMENT.search(sentence)


def is_a_precedents(sentence: str) -> bool:
    """Whether a sentence brings in words as those of a court in some other case."""
    sentence = " ".join(sentence[-_LONGEST:].split())
    return bool(_PRECEDENT.search(sentence)) and not is_anothers(sentence, None)
