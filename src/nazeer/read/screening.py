"""Refuses what is not a judgment, and says what it is instead.

A text is refused only on evidence, and a line or two gives none. The evidence is which words it
uses: those of a court deciding a case, or those of another kind of document.
"""

import re
from itertools import islice

from nazeer.errors import ReadError
from nazeer.read import language
from nazeer.read.acts.detect import has_cause_title
from nazeer.read.pleadings import is_pleading
from nazeer.records import Header, Judgment

_ADJUDICATION = (
    r"appellants?|petitioners?|respondents?|plaintiffs?|defendants?|assessee|complainant"
    r"|learned|ld\.|heard|impugned|contended|submitted that|submits|urged|argued|perused|adjourned"
    r"|dismissed|disposed of|set aside|quashed|convicted|acquitted|held that|we hold|no merit"
    r"|(?:our|my) (?:opinion|view)|this court|trial court|leave granted|as to costs|overruled"
    r"|we (?:direct|are of|find|have heard)|writ petition|next date"
)
"""What a court says in deciding a case, and an Act, a form or a website seldom does."""
_LITIGATION = (
    rf"{_ADJUDICATION}|courts?|tribunal|judges?|magistrate|bench|counsel|advocates?|appeals?"
    r"|petitions?|suits?|writ|decree|order(?:s|ed)?|accused|applicants?|bail|witness(?:es)?"
    r"|evidence|prosecution|offences?|trial|hearing|proceedings|affidavit|sections?|act|parties"
    r"|notice|allowed|held|police|jurisdiction|compensation|award|alleged|sentenced?|law"
)
_COURT_FORM = (
    r"(?i)\bcoram\b|\bhon.{0,2}ble\b|\b(?:mrs?|ms|dr|sri|shri|smt)\W{1,3}justice\b",
    r"(?m)[,.…] ?(?:JJ?\.|C\.?J\.?I?\b)\W*$",
    r"[.…]{5} ?(?:J\.|C\.?J)",
    r"(?im)^\W*(?:oral |common )?(?:j ?u ?d ?g ?e? ?m ?e ?n ?t|o ?r ?d ?e ?r|award)\W*$",
    r"(?im)^\W*(?:in|before) the .{0,60}(?:court|tribunal|commission|forum)",
    r"(?im)^\W*(?:versus|v/?s?|between)\W*$",
    r"(?im)(?:\.\.|…|for (?:the )?) ?(?:appellant|petitioner|respondent|applicant|plaintiff)",
    r"(?i)date of (?:decision|judge?ment|order)|(?:reserved|pronounced|decided|delivered) on",
)
"""The marks of a court's own paper. An order may be little else, and have no prose to judge by."""
_FEWEST_WORDS = 60
"""With fewer distinct words, a text may lack those of litigation by chance."""
_LEAST_LITIGATION = 0.012
"""The share of its words that must be of litigation, for each cue of adjudication that it lacks."""
_SAMPLE = 6000
_LONGEST_ERROR_PAGE = 1500
_ERROR_PAGE = r"""(?imx)
    ^\W* (?: just[ ]a[ ]moment | attention[ ]required | access[ ]denied
        | (?:error[ ])? (?:40[0-4]|429|50[0-4]) \W{0,3}          # Error 403: Forbidden
        (?:error|forbidden|not[ ]found|bad[ ]|service|gateway|internal|too[ ]many|unauthori) )
    | enable[ ]javascript | verif(?:y|ying)[ ](?:that[ ])?you[ ]are[ ](?:a[ ])?human
    | checking[ ]your[ ]browser | you[ ]have[ ]been[ ]blocked | cloudflare[ ]ray[ ]id
    | requested[ ]url[ ]was[ ](?:rejected|not[ ]found)
    | ^\W* (?:forbidden|(?:page[ ])?not[ ]found|too[ ]many[ ]requests|service[ ]unavailable) \W*$
    | (?:enter|complete|solve)[ ](?:the[ ])?captcha
    | (?:^\W*|your[ ]) session[ ](?:has[ ]|is[ ])? (?:expired|timed?[ -]?out) | invalid[ ]session
    | (?:please|must)[ ] (?:log|sign)[ -]?(?:in|on)\b
    | (?:log[ -]?in|sign[ -]?in|subscribe)[ ] (?:again|required|to[ ](?:continue|view|read|access))
    | (?:site|server|portal)[ ]is[ ] (?:\w+[ ])? (?:under|down[ ]for)[ ]maintenance
"""
_OTHER_KINDS = {
    "a website's login or error page": (
        r"log ?in|log ?out|sign (?:in|up)|user ?(?:name|id)|password|forgot|remember me|captcha"
        r"|otp|session|click here|try again|cookies|privacy policy|rights reserved|home ?page"
        r"|browser|contact us|skip to|site ?map|subscribe"
    ),
    "an invoice or a bill": (
        r"invoice|bill (?:to|no)|billed|receipt no|gstin|[cis]gst|hsn|sac|qty|quantity|unit price"
        r"|sub-? ?total|total|amount|due date|balance due|ifsc|payment terms|professional fees?"
        r"|authori[sz]ed signatory"
    ),
}
_ENACTING = (
    r"shall|this (?:act|code|section|chapter|sanhita|article|rule|constitution)"
    r"|sub-(?:section|rule)"
    r"|provided (?:further )?that|notwithstanding|whoever|official gazette|by law|in force"
    r"|explanation(?= ?\d?\.?[—–:-])|(?<=shall be )(?:punish\w+|deemed|liable)|may extend|thereof"
    r"|prescribed|for the purposes of|as the case may be|(?:any|no|every) person|(?<=court )may"
)
_PAST = ("was", "were", "had", "did", "heard", "dated")
_NARRATING = rf"{'|'.join(_PAST)}|we|our|my|you|learned|impugned|appellants?|held that|vs?\."
_FEWEST_CUES = 3
_KEYED_ROW = r"(?m)^[A-Za-z][\w-]{0,30}\d(?:\||\t)"


def refuse_error_page(text: str) -> None:
    """A page that a website sent in place of the file."""
    if len(text) >= _LONGEST_ERROR_PAGE or not (found := re.search(_ERROR_PAGE, text)):
        return
    if _cues(_ADJUDICATION, text) < 2 and not _has_court_form(text):
        said = " ".join(found[0].split())
        raise ReadError(
            f"a website's login, error or block page ({said!r}), not a judgment; download it "
            "again, or if it is one, save it as text and add that with --as cases"
        )


def screen_file(judgment: Judgment) -> None:
    """Raises ReadError if the text is something else."""
    text, header = judgment.text, judgment.header
    _refuse_other_script(text)
    if is_pleading(text, header):
        raise _looks_like("a pleading, an affidavit or a legal notice")
    if _is_decided(header):
        return
    refuse_error_page(text)
    if len(text) > 2 * _SAMPLE:
        text = f"{text[:_SAMPLE]}\n{text[-_SAMPLE:]}"
    if _has_court_form(text):
        return
    if not has_cause_title(header) and _is_legislation(text):
        raise ReadError(
            "this reads like part of an Act, not a judgment; give --as statutes or --as cases"
        )
    if kind := _other_kind(text, header):
        raise _looks_like(kind)


def _looks_like(kind: str) -> ReadError:
    return ReadError(
        f"this looks like {kind}, not a judgment; if it is one, add it with --as cases"
    )


def screen_record(judgment: Judgment, fields: dict[str, str]) -> None:
    """A record may be about anything, as those of a test set are, but it may not be a section."""
    text = judgment.text
    _refuse_other_script(text)
    if has_cause_title(judgment.header):
        return
    refuse_error_page(text)
    if not fields.keys() & {"act", "number"} or fields.keys() - {"act", "number", "title"}:
        return
    if _cues(_ADJUDICATION, text[:_SAMPLE]) < _FEWEST_CUES:
        lacks = "its section's number" if "act" in fields else "the name of its Act"
        raise ReadError(
            f"this looks like part of an Act, but lacks {lacks}; fill that in, "
            "or if it is a judgment, add it with --as cases"
        )


def _refuse_other_script(text: str) -> None:
    if script := language.other_script(text):
        raise ReadError(
            f"it is in {script} script, and judgments are searched in English; add a translation, "
            "or store it as it is with --as cases"
        )


def _is_decided(header: Header) -> bool:
    if header.outcome and has_cause_title(header):
        return True
    return bool(header.court and header.judges and header.date)


def _has_court_form(text: str) -> bool:
    found = (mark for mark in _COURT_FORM if re.search(mark, text))
    return len(list(islice(found, 2))) == 2


def _is_legislation(text: str) -> bool:
    """An Act says what shall be, and a judgment tells what was."""
    enacting, narrating = _found(_ENACTING, text), _found(_NARRATING, text)
    if "we" in narrating or "learned" in narrating or len(set(enacting)) < 2:
        return False
    # An Act's illustrations and footnotes narrate too, but name no case and no appellant.
    is_plain = len(set(enacting)) >= 4 and set(narrating) <= set(_PAST)
    return len(enacting) > (1 if is_plain or len(set(enacting)) >= 10 else 4) * len(narrating)


def _other_kind(text: str, header: Header) -> str | None:
    rows = len(re.findall(_KEYED_ROW, text))
    if rows >= _FEWEST_CUES and rows > 0.6 * text.strip().count("\n"):
        return "a table of queries, labels or other data"
    adjudication = _cues(_ADJUDICATION, text)
    cues, kind = max((_cues(words, text), kind) for kind, words in _OTHER_KINDS.items())
    words = text.split()
    # Anything long has a few of every kind's words.
    if cues >= _FEWEST_CUES + 2 * adjudication + len(words) // 300:
        return kind
    if has_cause_title(header) or header.outcome or len(set(words)) < _FEWEST_WORDS:
        return None
    if not language.is_english(text):
        if language.is_garbled(text):
            return "garbled text, as is copied from a PDF with a broken font"
        is_data = len(re.findall(r"[^\W\d]{3,}", text)) * 3 < len(words) or _is_code(text)
        return "a table of figures, labels or other data" if is_data else None
    litigation = len(_found(_LITIGATION, text))
    if litigation < _LEAST_LITIGATION * len(words) * (_FEWEST_CUES - adjudication):
        return "a manual, a letter or other prose in which no court decides anything"
    return None


def _is_code(text: str) -> bool:
    return sum(map(text.count, "{}<>=_")) * 25 > len(text)


def _found(words: str, text: str) -> list[str]:
    return re.findall(rf"\b(?:{words})(?!\w)", text.lower())


def _cues(words: str, text: str) -> int:
    return len(set(_found(words, text)))
