"""The lines that head a check's report, the same wherever it is shown."""

from collections import Counter
from collections.abc import Sequence

from nazeer.check.attestation import WORST_FIRST
from nazeer.check.results import CheckedCase, Problem, Quotation
from nazeer.formatting import count, day
from nazeer.results import Scope


def outcome(problems: Sequence[Problem], has_anything: bool) -> str:
    levels = Counter(each.level for each in problems)
    unchecked = f"{count(levels['unchecked'], 'thing')} could not be checked."
    if total := levels["correct"] + levels["confirm"]:
        found = f"{levels['correct']:,} to correct, {levels['confirm']:,} to confirm."
        return f"{count(total, 'problem')}: {found}" + f" {unchecked}" * bool(levels["unchecked"])
    if problems:
        return f"No problem was found, but {unchecked}"
    if has_anything:
        return "All clear: every citation and quotation was checked."
    return "Nothing was checked: no citation or quotation was found."


def tally(cases: Sequence[CheckedCase], quotations: Sequence[Quotation], unascribed: int) -> str:
    statuses, found = Counter(x.status for x in cases), Counter(x.found for x in quotations)
    by_status: dict[str, int] = {status: statuses[status] for status in reversed(WORST_FIRST)}
    by_verdict = {
        "found": found[True],
        "wrong": found[False],
        "not checked": found[None] + unascribed,
    }
    return f"{_counted('case', by_status)} {_counted('quotation', by_verdict)}"


def limits(scope: Scope) -> str:
    latest = f", the latest of {day(scope.latest)}" if scope.latest else ""
    return (
        "This covers citations and quotations, not whether a case is still good law. "
        f"It rests on {count(scope.cases, 'judgment')}{latest}."
    )


def _counted(noun: str, parts: dict[str, int]) -> str:
    named = {"conflict": "in conflict"}
    listed = ", ".join(f"{n:,} {named.get(name, name)}" for name, n in parts.items() if n)
    return count(sum(parts.values()), noun) + (f": {listed}." if listed else ".")
