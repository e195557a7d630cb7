"""A page's image -> its text, by the Tesseract program where that is installed."""

import os
import re
import shutil
import subprocess
import sys
from typing import NamedTuple

from nazeer.errors import ReadError

_SECONDS_A_PAGE = 120
_READ = ("-l", "eng", "--psm", "1")
"""Mode 1 first finds which way up the page is."""
_FIND_SCRIPT = ("--psm", "0", "-c", "min_characters_to_try=10")
_SURE_OF_SCRIPT = 1.0
_USUAL_FOLDERS = {
    "win32": (
        r"%ProgramFiles%\Tesseract-OCR",
        r"%ProgramFiles(x86)%\Tesseract-OCR",
        r"%LOCALAPPDATA%\Programs\Tesseract-OCR",
    ),
    "darwin": ("/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"),
}
"""The Windows installer does not set PATH, and programs started from the Dock get a short one."""
_INSTALL = {"win32": "winget install UB-Mannheim.TesseractOCR", "darwin": "brew install tesseract"}


class Image(NamedTuple):
    width: int
    height: int
    dpi: int
    grey: bytes
    """One byte a pixel, row by row."""


def find_tesseract() -> str | None:
    usual = map(os.path.expandvars, _USUAL_FOLDERS.get(sys.platform, ()))
    return shutil.which("tesseract", path=os.pathsep.join([*os.get_exec_path(), *usual]))


def require(unread: list[int], pages: int, *, is_garbled: bool) -> None:
    """Without Tesseract, refuse the file rather than store a judgment with pages missing."""
    if find_tesseract() is None:
        what = "a scan" if len(unread) == pages else f"partly a scan (page {unread[0] + 1})"
        if is_garbled:
            what = f"in a font whose letters cannot be copied (page {unread[0] + 1})"
        how = _INSTALL.get(sys.platform, "apt install tesseract-ocr")
        raise ReadError(
            f"the PDF is {what}, which needs OCR; install Tesseract ({how}) and add it again"
        )


def read(image: Image) -> str:
    done = _run(image, _READ)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise ReadError(f"Tesseract could not read the scan: {cause}")
    return done.stdout.decode(errors="replace").strip()


def other_script(image: Image) -> str | None:
    """The page's script, such as "Devanagari", unless it is Latin or cannot be told."""
    said = _run(image, _FIND_SCRIPT).stdout.decode(errors="replace")
    found = re.search(r"Script: (\w+)\s+Script confidence: ([\d.]+)", said)
    is_sure = found and float(found[2]) >= _SURE_OF_SCRIPT
    return found[1] if found and is_sure and found[1] not in ("Latin", "Fraktur") else None


def _run(image: Image, task: tuple[str, ...]) -> "subprocess.CompletedProcess[bytes]":
    program = find_tesseract() or "tesseract"
    try:
        return subprocess.run(
            [program, "stdin", "stdout", *task, "--dpi", str(max(image.dpi, 70))],
            input=b"P5 %d %d 255\n" % (image.width, image.height) + image.grey,
            capture_output=True,
            timeout=_SECONDS_A_PAGE,
            # Files are already read on every core, and Tesseract's own threads would fight them.
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ReadError(f"Tesseract could not read the scan: {error}") from error
