"""Whether what a draft says that one case did to another can be true."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from nazeer.check.cases import DraftCase
from nazeer.check.doubts import Doubt
from nazeer.store.authorities import AuthorityInfo

_DID = (
    r"(?:followed|approved|affirmed|reaffirmed|reiterated|applied|relied (?:up)?on|distinguished|"
    r"overruled|reversed|disapproved|doubted|explained|clarified|considered|cited)"
)
_ADVERBS = r"(?:(?:\w+ly|later|since|also|again|then|thereafter) ){0,2}"
_PASSIVE = re.compile(
    rf",? (?:which |and )?(?:was|(?:has|had) {_ADVERBS}been|stands|is) {_ADVERBS}{_DID} "
    r"(?:by [^.;,\n]{1,60} in|in|by) (?:the case of )?"
)
_ACTIVE = re.compile(rf",? (?:which |has |had ){{0,2}}{_ADVERBS}{_DID} (?:the decision in )?")
_LONGEST_GAP = 120


def doubted_history(text: str, cases: Sequence[DraftCase]) -> Iterator[Doubt]:
    """No case follows or overrules a later one, and an overruling needs a judgment that says so."""
    mentions = sorted((span, at) for at, case in enumerate(cases) for span in case.checked.spans)
    for ((_, end), first), ((start, _), second) in pairwise(mentions):
        between = text[end : min(start, end + _LONGEST_GAP)]
        if _PASSIVE.fullmatch(between):
            done, doer = cases[first].info, cases[second].info
        elif _ACTIVE.fullmatch(between):
            doer, done = cases[first].info, cases[second].info
        else:
            continue
        if done and doer and _is_earlier(doer, done):
            message = f"{doer.name} ({doer.year}) was decided before {done.name} ({done.year})."
            yield Doubt("standing", "confirm", (end, start), message, source=doer.key)
    for case in cases:
        if case.info and case.called_bad_law and not case.checked.warnings:
            message = "The draft speaks against this case, but no judgment here does."
            yield Doubt("standing", "unchecked", case.checked.spans[0], message)


def _is_earlier(a: AuthorityInfo, b: AuthorityInfo) -> bool:
    """A year that is known only from a report may be one too late."""
    if a.date and b.date:
        return a.date < b.date
    return bool(a.year and b.year and a.year < b.year - 1)
