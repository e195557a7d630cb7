import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import nazeer

ROOT = Path(nazeer.__file__).parent
LAYERS = [
    {
        "errors",
        "paths",
        "formatting",
        "records",
        "results",
        "cache",
        "kernels",
        "processes",
        "startup",
    },
    {"text"},
    {"law"},
    {"voices"},
    {"cite"},
    {"read"},
    {"index"},
    {"store"},
    {"authorities"},
    {"ingest"},
    {"rank"},
    {"find"},
    {"citator"},
    {"library"},
    {"check"},
    {"memo"},
    {"matters"},
    {"paper"},
    {"collection"},
    {"evaluate", "training", "fetch", "sample"},
    {"cli", "web", "mcp", "__init__", "__main__"},
]
DEPTHS = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}


def modules():
    paths = {path.relative_to(ROOT.parent).with_suffix(""): path for path in ROOT.rglob("*.py")}
    return {".".join(name.parts).removesuffix(".__init__"): path for name, path in paths.items()}


def imports(path, known):
    """The project's modules that a file names, late imports and those for types included."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names if each.name in known)
        elif isinstance(node, ast.ImportFrom) and (node.level or node.module in known):
            assert not node.level, f"{path} has a relative import, which these tests do not follow"
            names = (f"{node.module}.{each.name}" for each in node.names)
            yield from (name if name in known else node.module for name in names)


@pytest.fixture(scope="module")
def graph():
    known = modules()
    return {name: set(imports(path, known)) for name, path in known.items()}


def depth(module):
    return DEPTHS[[*module.split("."), "__init__"][1]]


def test_imports_point_only_up_the_layout(graph):
    assert [(a, b) for a in graph for b in graph[a] if depth(b) > depth(a)] == []


def test_no_files_import_each_other_in_a_circle(graph):
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)  # or it names one


def test_kernels_are_compiled_only_through_numbas_public_api():
    sources = [path.read_text(encoding="utf-8") for path in modules().values()]
    assert not [text for text in sources if "llvmlite" in text or "numba.core" in text]
