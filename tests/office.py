"""Opening a file in LibreOffice. Without it, a test that does so skips."""

import shutil
import subprocess

import pytest


def opened_in_libreoffice(path, flat_format):
    """The file as LibreOffice understood it, in a flat XML format such as "fodt" or "fods"."""
    return saved_by_libreoffice(path, flat_format).read_text("utf-8")


def saved_by_libreoffice(path, suffix):
    """The path of a copy that LibreOffice has saved in another format, such as "rtf"."""
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice")
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", suffix, path.name]
    if path.suffix == ".csv":  # with no import dialog to offer UTF-8, it assumes Latin-1
        command.insert(1, "--infilter=CSV:44,34,76")
    subprocess.run(command, cwd=path.parent, check=True, capture_output=True, timeout=300)
    return path.with_suffix(f".{suffix}")
