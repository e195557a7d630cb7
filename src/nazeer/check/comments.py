"""A check's report, as comments in the user's own Word file."""

from nazeer.check.results import DraftCheck, Problem
from nazeer.check.word_comments import Comment, with_comments

_LEADS = {"correct": "Correct this.", "confirm": "Confirm this."}


def commented(data: bytes, text: str, checked: DraftCheck) -> bytes:
    """The Word file `data`, whose `text` was checked, with a comment at each problem."""
    problems = sorted(checked.problems, key=lambda each: each.start)
    return with_comments(data, text, [Comment(x.start, x.end, _worded(x)) for x in problems])


def _worded(problem: Problem) -> str:
    lines = [f"{_LEADS[problem.level]} {problem.message}"]
    if problem.correction:
        lines.append(f"To copy: {problem.correction}")
    return "\n".join(lines)
