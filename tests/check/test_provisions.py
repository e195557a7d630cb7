import pytest


@pytest.mark.parametrize(
    ("cited", "status"),
    [
        ("Section 498A IPC", "verified"),
        ("Article 21A of the Constitution", "verified"),
        ("Section 41A CrPC", "verified"),
        ("Article 279A of the Constitution", "unverified"),
        ("Section 498Z IPC", "conflict"),
        ("Section 999 Cr.P.C.", "conflict"),
        ("Section 528 CrPC", "conflict"),
        ("Section 420 BNS", "conflict"),
        ("Section 561A of the Code of Criminal Procedure, 1898", "unverified"),
        ("Section 4 of the Ferries Act, 1878", "unverified"),
    ],
)
def test_whether_a_provision_exists(library, cited, status):
    checked = library.check(f"{cited} applies.", 0)
    assert [each.status for each in checked.provisions] == [status]
    assert bool(checked.problems) == (status == "conflict")
    assert checked.clear == (status == "verified")
