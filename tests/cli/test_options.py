import os
import platform
import sys

import click
import pytest
from command_line import nazeer
from faulty import faulty_parser
from writing import write

from nazeer import processes
from nazeer.cli import main


@pytest.mark.parametrize("command", [["check"], ["search", "--file"], ["cite", "--file"]])
def test_a_parser_that_crashes_is_one_line(invented, tmp_path, monkeypatch, command):
    monkeypatch.setattr(processes, "COMMAND", faulty_parser("import os; os._exit(9)"))
    (draft := tmp_path / "draft.pdf").write_bytes(b"%PDF")
    outcome = nazeer(*command, draft, "--collection", invented.folder)
    assert outcome == (1, "", f"nazeer: {draft}: its parser crashed\n")


@pytest.mark.parametrize("seconds", ["soon", "0", "-1", "inf", "nan"])
@pytest.mark.parametrize("command", ["check", "add"])
def test_a_bad_time_limit_is_named(tmp_path, monkeypatch, invented, command, seconds):
    monkeypatch.setenv("NAZEER_READ_SECONDS", seconds)
    (draft := tmp_path / "draft.html").write_text("<p>Rent.")
    folder = invented.folder if command == "check" else tmp_path / "new"
    outcome = nazeer(command, draft, "--collection", folder)
    assert outcome.code == 2
    assert "NAZEER_READ_SECONDS must be" in outcome.err


def test_on_windows_add_expands_patterns(tmp_path, monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Windows")
    folder = write(tmp_path / "[2020] SCC", a="Rent.", b="Bail.", other="Toll.")
    outcome = nazeer("add", folder / "?.txt", "--collection", tmp_path / "new")
    assert outcome.err.endswith("Added 2 documents.\n")


def test_on_windows_a_search_is_not_a_pattern(invented, tmp_path, monkeypatch, capsys):
    class Windows:
        name = "nt"

        def __getattr__(self, name):
            return getattr(os, name)

    monkeypatch.setattr(click.core, "os", Windows())
    monkeypatch.chdir(write(tmp_path, **{"dismissal-order": "Text."}))
    arguments = ["nazeer", "find", "dismiss*", "--collection", str(invented.folder)]
    monkeypatch.setattr(sys, "argv", arguments)
    with pytest.raises(SystemExit):
        main()
    assert "invented-" in capsys.readouterr().out
