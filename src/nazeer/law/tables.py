"""Rows of the tab-separated tables that ship in data/."""

from pathlib import Path


def rows(name: str) -> list[list[str]]:
    """Every line but comments and blanks, split into cells."""
    lines = (Path(__file__).parent / "data" / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]
