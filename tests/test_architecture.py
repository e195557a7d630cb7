"""docs/architecture.md names only what exists, and leaves no part out."""

import re
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src" / "nazeer"
PAGE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
NAMED = sorted(set(re.findall(r"`(\w[\w/]*(?:\.py|/))(?::([\w.]+))?`", PAGE)))


@pytest.mark.parametrize(("path", "name"), NAMED)
def test_what_it_names_exists(path, name):
    assert ((ROOT if path.startswith(("src/", "tests/")) else SOURCE) / path).exists()
    if name:
        module = import_module("nazeer." + path.removesuffix(".py").replace("/", "."))
        found = reduce(getattr, name.split("."), module)
        assert getattr(found, "__module__", module.__name__) == module.__name__


def test_it_names_every_part():
    parts = {f"{each.parent.name}/" for each in SOURCE.glob("*/__init__.py")}
    parts |= {each.name for each in SOURCE.glob("[a-z]*.py")}
    assert parts - {path for path, _ in NAMED} == set()
