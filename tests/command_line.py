"""The command line, run in this process."""

from typing import NamedTuple

import pytest
from click.testing import CliRunner

from nazeer.cli import main


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


def nazeer(*arguments):
    with CliRunner().isolation() as (out, err, _):
        with pytest.raises(SystemExit) as exit:
            main([str(argument) for argument in arguments])
        return Outcome(exit.value.code, out.getvalue().decode(), err.getvalue().decode())
