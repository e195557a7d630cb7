"""Child processes whose parser fails."""

import sys

from nazeer.processes import COMMAND


def faulty_parser(statement):
    """A value for `processes.COMMAND`: a child that runs the statement in place of parsing."""
    patch = f"from nazeer.read import documents; documents.text_of = lambda *_: exec({statement!r})"
    return sys.executable, "-c", f"{patch}; {COMMAND[-1]}"
