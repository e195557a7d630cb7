import ast
import re
from pathlib import Path

import nazeer
from nazeer.web.page_terms import in_page_terms

ROOT = Path(nazeer.__file__).parent
TERMINAL = re.compile(r" --[a-z]|^--act|: nazeer (add|fetch|forum)")


def messages(path):
    tree = ast.parse(path.read_text("utf-8"))
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    constants = (n for n in ast.walk(tree) if isinstance(n, ast.Constant) and n not in docstrings)
    return [n.value for n in constants if isinstance(n.value, str) and TERMINAL.search(n.value)]


def test_no_message_about_a_file_or_a_search_sends_the_user_to_a_terminal():
    paths = [
        path for part in ("read", "rank", "find", "law") for path in (ROOT / part).rglob("*.py")
    ]
    found = [each for path in [*paths, ROOT / "ingest/add.py"] for each in messages(path)]
    assert len(found) > 10
    assert [each for each in map(in_page_terms, found) if TERMINAL.search(each)] == []


def test_a_missing_collection_and_its_folder(serve, tmp_path):
    answer = serve(tmp_path / "new").post("/api/search", json={"text": "bail"})
    assert answer.json() == {"error": "There is no collection. Make one in the Library."}
