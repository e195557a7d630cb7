"""The manual's Python examples, and the released ones, run as written on invented files."""

import re
import shutil
from pathlib import Path

import pytest
from bulk_set import write_bench, write_year
from file_server import serving
from paper_runs import needs_spacy, require_bert
from printing import pdf
from small_aila import write_small_aila

from nazeer import Collection, sample

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "tests/released_examples.md", ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = {
    code: page.stem
    for page in PAGES
    for code in re.findall(r"(?s)```python\n(.*?)```", page.read_text(encoding="utf-8"))
}


@pytest.fixture
def files(tmp_path, monkeypatch):
    """What the examples name, in the working folder, and a mirror of the public sets."""
    monkeypatch.chdir(tmp_path)
    aila = write_small_aila(tmp_path / "aila")
    with (aila / "Query_doc.txt").open("a") as queries:
        queries.write("AILA_Q2||The bank returned the cheque unpaid.\n")
    for task, id in ("statutes", "invented-nia-138"), ("priorcases", "invented-supplier"):
        with (aila / f"relevance_judgments_{task}.txt").open("a") as labels:
            labels.write(f"AILA_Q2 Q0 {id} 1\n")
    archive = shutil.make_archive("AILA_2019_dataset", "zip", aila)
    shutil.copytree(sample.FOLDER / "judgments", "judgments")
    sample.add_to(Collection("c"))
    Path("1.pdf").write_bytes(pdf("1. The rent was unpaid."))
    with serving(tmp_path / "mirror") as mirror:
        shutil.copy(archive, mirror.folder / "aila.zip")
        write_year(mirror.folder, 2023, ["tenant"])
        write_year(mirror.folder, 2024, ["clerk"])
        write_bench(mirror.folder, 2024, "7_26", "dhcdb", ["wife"])
        monkeypatch.setenv("NAZEER_AILA_URL", f"{mirror.url}/aila.zip")
        monkeypatch.setenv("NAZEER_SUPREME_COURT_URL", mirror.url)
        monkeypatch.setenv("NAZEER_HIGH_COURT_URL", mirror.url)
        Collection("my-collection").add(sample.FOLDER / "statutes", kind="statutes")
        yield


@pytest.mark.parametrize(
    "code",
    [
        pytest.param(code, id=page, marks=[needs_spacy] if "nazeer.paper" in code else [])
        for code, page in EXAMPLES.items()
    ],
)
def test_the_example_runs(files, code):
    if "nazeer.paper" in code:
        require_bert()
    exec(code, {"collection": Collection("c")})


def test_examples_were_found():
    assert len(EXAMPLES) >= 7
