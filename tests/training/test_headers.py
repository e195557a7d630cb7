import pytest
from click.testing import CliRunner

from nazeer.cli.fit import command
from nazeer.errors import ReadError
from nazeer.read.headers import tagger
from nazeer.training import headers
from nazeer.training.preambles import read_preambles

ROWS = (
    "Tenant{n}\tB-PETITIONER\n\t\tO\nVersus\tO\n\t\tO\nLand\tB-RESPONDENT\nLord\tI-RESPONDENT\n\n"
)


def test_fit_writes_a_tagger_that_finds_the_parties(tmp_path, monkeypatch):
    (tmp_path / "bio.txt").write_text("".join(ROWS.format(n=n) for n in range(12)))
    monkeypatch.setattr(headers, "_INVENTED", 10)
    monkeypatch.setitem(headers.fit.__kwdefaults__, "rounds", 15)
    result = CliRunner().invoke(command, ["--headers", tmp_path / "bio.txt", "--output", tmp_path])
    assert result.exit_code == 0, result.output
    monkeypatch.setattr(tagger, "MODEL_FILE", tmp_path / tagger.MODEL_FILE.name)
    monkeypatch.setattr(tagger, "shipped", tagger.shipped.__wrapped__)
    names = tagger.names("Buyer\nVersus\nSeller Firm", tagger.Layout())
    assert (names.first, names.second) == ([(0, 5)], [(13, 24)])


def test_a_file_that_is_not_tagged_is_refused(tmp_path):
    (tmp_path / "bio.txt").write_text("Tenant v Landlord\n")
    with pytest.raises(ReadError, match="BIO tag"):
        read_preambles(tmp_path / "bio.txt")
