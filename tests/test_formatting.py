import json
import sys

import pytest

from nazeer.cli.options import print_json
from nazeer.cli.terminal import plain
from nazeer.evaluate.trec import format_run, read_run
from nazeer.formatting import printable

CONTROLS = "\x00\x07\x1b\x7f\x9b\u061c\u200e\u200f\u202a\u202d\u202e\u2066\u2069"


@pytest.mark.parametrize("control", CONTROLS, ids=ascii)
def test_a_control_is_never_printed_and_a_run_keeps_the_id(control, tmp_path):
    id = f"a{control}b"
    assert plain(id) == printable(id) == "a b"
    run = format_run(id, [(id, 1.0)], id)
    assert control not in run
    (tmp_path / "run").write_text(run, "utf-8")
    assert read_run(tmp_path / "run") == {id: {id: 1.0}}


def test_the_joiners_of_indian_scripts_are_kept():
    assert printable("क्\u200dष क्\u200cष") == "क्\u200dष क्\u200cष"


def test_json_at_a_terminal_is_escaped_and_means_the_same(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    print_json({"title": CONTROLS})
    printed = capsys.readouterr().out
    assert printed.isascii() and json.loads(printed) == {"title": CONTROLS}
