import tomllib
from pathlib import Path

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
BY_THE_CALENDAR = ("dask", "fsspec", "pyarrow")


def test_no_new_major_version_reaches_a_user_untested():
    extras = PROJECT["optional-dependencies"]
    needed = PROJECT["dependencies"] + extras["paper"] + extras["cluster"] + extras["mcp"]
    assert [n for n in needed if "<" not in n and not n.startswith(BY_THE_CALENDAR)] == []
