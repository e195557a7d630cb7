import ast
from pathlib import Path

import nazeer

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
    },
    {"text"},
    {"law"},
    {"cite"},
    {"read"},
    {"index"},
    {"store"},
    {"authorities"},
    {"ingest"},
    {"rank"},
    {"find"},
    {"citator"},
    {"check"},
    {"memo"},
    {"matters"},
    {"paper"},
    {"collection"},
    {"evaluate", "training", "fetch", "sample"},
    {"cli", "web", "mcp", "__init__", "__main__"},
]
DEPTHS = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module == "nazeer":
            yield from (each.name for each in node.names if each.name in DEPTHS)
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("nazeer."):
            yield node.module.split(".")[1]


def test_imports_point_only_up_the_layout():
    root = Path(nazeer.__file__).parent
    wrong = [
        f"{path.relative_to(root)} imports {other}"
        for path in root.rglob("*.py")
        for other in imported(path)
        if DEPTHS[other] > DEPTHS[path.relative_to(root).with_suffix("").parts[0]]
    ]
    assert wrong == []
