"""What the citator shows of one judgment's treatment of a case."""

import datetime
import re
from collections.abc import Sequence

from nazeer.citator.results import Caution, CitedCase, Span
from nazeer.find.excerpts import Excerpts
from nazeer.law.tables import speech_cues
from nazeer.records import Reference, voice_at
from nazeer.results import Passage

_MOST_WEIGHED = 40
"""Of a case's mentions, only the last so many are weighed."""
_REACH = 160
_OWN_VIEW = r"\b(?:[Ww]e|[Ii]n\sour)\s"
_TRUST = {"court": 0, "concurrence": 1, "headnote": 2, None: 2}


def decisive_passage(excerpts: Excerpts, reference: Reference) -> Passage:
    """Where it treats the case, or else where the court says most of it in its own voice."""
    treatment, spans = reference.treatment, reference.spans
    if treatment:
        return excerpts.around(treatment.start, treatment.end, spans)

    def weakness(span: Span) -> tuple[int, bool, bool]:
        # "In our view" in another paragraph says nothing of this mention.
        before = excerpts.text[max(span[0] - _REACH, 0) : span[0]].rpartition("\n")[2]
        words = before + excerpts.text[span[0] : span[1] + _REACH].partition("\n")[0]
        voice = _TRUST.get(voice_at(excerpts.voices, *span), len(_TRUST))
        states_its_rule = re.search(rf"\b{speech_cues('court')}\b", words)
        return voice, not re.search(_OWN_VIEW, words), not states_its_rule

    best = spans[0] if len(spans) == 1 else min(spans[-_MOST_WEIGHED:], key=weakness)
    return excerpts.around(*best, spans)


def cautions(cited: Sequence[CitedCase], decided: datetime.date | None) -> tuple[Caution, ...]:
    """The cases that a judgment followed, and that were overruled after it."""
    found = []
    for each in cited:
        if each.treatment != "followed" or each.reported or not each.authority:
            continue
        overrulings = [x for x in each.authority.warnings if x.kind == "overruled"]
        days = [x.date for x in overrulings if x.date]
        if overrulings and not (decided and days and min(days) <= decided):
            name = each.authority.name or each.name
            found.append(Caution(each.authority.key, each.id, name, each.passage, overrulings[0]))
    return tuple(found)
