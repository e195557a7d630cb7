"""Whether the date that a draft gives beside a case is that of its judgment."""

import re

from nazeer.check.attestation import Attestation
from nazeer.formatting import day
from nazeer.read.headers.fields import DATE, date_in
from nazeer.store.authorities import AuthorityInfo
from nazeer.text.sentences import Span

# Alpha v. Beta, AIR 1990 SC 1 (decided on 4 May 1989)
_DECIDED = re.compile(
    rf"(?i)[ ,(\[]{{1,4}}(?:(?:judgment )?dated|(?:decided|delivered|pronounced) on) ({DATE})"
)


def wrong_dates(
    text: str, mentions: tuple[Span, ...], case: AuthorityInfo
) -> list[tuple[Span, Attestation]]:
    """A stored copy may itself be misdated, so a difference is only for the user to confirm."""
    faults = []
    for _, end in mentions:
        found = _DECIDED.match(text, end)
        if found and case.date and date_in(found[1]) not in (None, case.date):
            known = day(case.date)
            doubt = f"This collection dates the judgment {known}."
            faults.append((found.span(1), Attestation("conflict", case, doubt, known, case)))
    return faults
