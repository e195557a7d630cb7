"""A page's image -> its text, by the Tesseract program where that is installed."""

import os
import shutil
import subprocess
from typing import NamedTuple

from nazeer.errors import ReadError

_SECONDS_A_PAGE = 120
_COMMAND = ("tesseract", "stdin", "stdout", "-l", "eng", "--psm", "1")
"""Mode 1 first finds which way up the page is."""


class Image(NamedTuple):
    width: int
    height: int
    dpi: int
    grey: bytes
    """One byte a pixel, row by row."""


def require(scanned: list[int], pages: int) -> None:
    """Refuse the file, rather than hold a judgment with pages missing."""
    if shutil.which("tesseract") is None:
        what = "a scan" if len(scanned) == pages else f"partly a scan (page {scanned[0] + 1})"
        raise ReadError(f"the PDF is {what}, which needs OCR; install Tesseract and add it again")


def read(image: Image) -> str:
    try:
        done = subprocess.run(
            [*_COMMAND, "--dpi", str(max(image.dpi, 70))],
            input=b"P5 %d %d 255\n" % (image.width, image.height) + image.grey,
            capture_output=True,
            timeout=_SECONDS_A_PAGE,
            # Files are already read on every core, and Tesseract's own threads would fight them.
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ReadError(f"Tesseract could not read the scan: {error}") from error
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise ReadError(f"Tesseract could not read the scan: {cause}")
    return done.stdout.decode(errors="replace").strip()
