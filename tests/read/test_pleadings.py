import pytest

from nazeer.errors import ReadError
from nazeer.read.documents import read_source
from nazeer.read.sources.source import Source
from nazeer.records import Judgment


def cause(court, number, first="Petitioner", second="Respondent"):
    return (
        f"IN THE {court}\n{number}\nRam Alpha ... {first}\nVersus\nState of Kerala ... {second}\n"
    )


HIGH_COURT = "HIGH COURT OF KERALA AT ERNAKULAM"
FACTS = (
    "1. That the shop was let in 2001, and the rent was paid on the first day of each month.\n"
    "2. That on 4.5.2023 the shop was locked without notice. In Beta v. Gamma, (1990) 2 SCC 7, "
    "it was held that a tenant cannot be put out by force.\n"
)
PLEADINGS = {
    "writ petition": cause(HIGH_COURT, "W.P. No. 12 of 2025")
    + "WRIT PETITION UNDER ARTICLE 226 OF THE CONSTITUTION OF INDIA\n"
    f"The petitioner most respectfully submits as follows:\n{FACTS}PRAYER\n"
    "Wherefore it is prayed that this Hon’ble Court be pleased to quash the order.\n"
    "Advocate for the Petitioner",
    "plaint": cause(
        "COURT OF THE CIVIL JUDGE, KOCHI", "O.S. No. ___ of 2025", "Plaintiff", "Defendant"
    )
    + f"SUIT FOR POSSESSION AND DAMAGES\nThe plaintiff above named states as follows:\n{FACTS}"
    "3. The plaintiff therefore prays that the suit be decreed with costs.\nPlaintiff\n"
    "VERIFICATION\nVerified at Kochi on 3 March 2025 that the contents are true to my knowledge.",
    "bail application": "IN THE COURT OF SH. A.B. DELTA, ADDITIONAL SESSIONS JUDGE, DELHI\n"
    "Bail Application No. 9 of 2025\nRam Alpha ... Applicant\nVersus\nState ... Respondent\n"
    "APPLICATION UNDER SECTION 439 CR.P.C. FOR GRANT OF REGULAR BAIL\n"
    f"MOST RESPECTFULLY SHOWETH:\n{FACTS}3. That his first bail application was dismissed.\n"
    "It is therefore most respectfully prayed that the applicant be released on bail.\n"
    "Place: Delhi\nDated: 03.03.2025\nApplicant\nThrough\nC. Epsilon, Advocate",
    "written statement": cause(
        "HIGH COURT OF DELHI AT NEW DELHI", "CS(OS) 4/2025", "Plaintiff", "Defendant"
    )
    + f"WRITTEN STATEMENT ON BEHALF OF THE DEFENDANT\nPRELIMINARY OBJECTIONS\n{FACTS}"
    "3. Para 3 is wrong and denied. The suit is liable to be dismissed with costs.\n"
    "Defendant\nThrough Counsel\nNew Delhi\nDated: 03.03.2025",
    "special leave petition": cause(
        "SUPREME COURT OF INDIA", "SPECIAL LEAVE PETITION (CIVIL) NO. 77 OF 2025"
    )
    + "To\nThe Hon'ble the Chief Justice of India and his Companion Justices\n"
    f"The humble petition of the petitioner above named\nMOST RESPECTFULLY SHOWETH:\n{FACTS}"
    "3. By the impugned order dated 2.1.2025 the learned Judge dismissed the writ petition.\n"
    "MAIN PRAYER\nGrant special leave to appeal.\n"
    "AND FOR THIS ACT OF KINDNESS THE PETITIONER AS IN DUTY BOUND SHALL EVER PRAY\n"
    "Drawn by: C. Epsilon\nFiled on: 03.03.2025",
    "legal notice": "C. Epsilon, Advocate, High Court of Kerala\nBY REGISTERED POST\n3 March 2025\n"
    "To\nMohan Zeta, Kochi\nSub: Legal notice under Section 138 of the Negotiable Instruments Act\n"
    f"Sir,\nUnder instructions from my client, Ram Alpha, I state as follows.\n{FACTS}"
    "I hereby call upon you to pay within 15 days, failing which my client will file a complaint "
    "in the competent court at your risk as to costs.\nYours faithfully,\nC. Epsilon",
    "written submissions": cause(HIGH_COURT, "R.S.A. No. 5 of 2024", "Appellant")
    + "CORAM: HON'BLE MR. JUSTICE A.B. DELTA\nDate of hearing: 03.03.2025\n"
    f"WRITTEN SUBMISSIONS ON BEHALF OF THE APPELLANT\n{FACTS}"
    "3. It is respectfully submitted that the learned trial court erred. The appeal deserves to "
    "be allowed.\nCounsel for the Appellant",
    "memorandum of appeal": cause(HIGH_COURT, "R.F.A. No. 6 of 2025", "Appellant")
    + "MEMORANDUM OF APPEAL UNDER SECTION 96 OF THE CODE OF CIVIL PROCEDURE\n"
    f"The appellant begs to prefer this appeal on the following\nGROUNDS\n{FACTS}"
    "3. The appellant prays that the appeal be allowed and the decree set aside.\n"
    "Dated this the 3rd day of March, 2025\nAdvocate for Appellant",
    "unsigned draft": cause(HIGH_COURT, "W.P. No. ___ of 2025")
    + f"REJOINDER ON BEHALF OF THE PETITIONER\n{FACTS}"
    "3. This Hon'ble Court may be pleased to allow it.",
}
RECITAL = (
    cause(HIGH_COURT, "W.P. No. 12 of 2025")
    + "WRIT PETITION UNDER ARTICLE 226 OF THE CONSTITUTION OF INDIA\n"
    "PRAYER: It is prayed that this Hon'ble Court may be pleased to quash the order.\n"
)
ORDERS = [
    f"{RECITAL}ORDER\nList on Monday.",
    f"{RECITAL}Heard learned counsel. Issue notice.",
    f"{RECITAL}The writ petition is dismissed.",
    f"{RECITAL}ORDER\nIt is allowed.\nA.B. DELTA, J.\nCopy to:\nCounsel for the Petitioner",
    f"{RECITAL}We find no merit in it.\nAdvocate for the Petitioner",
]


def read(text, **options):
    return read_source(Source("key", "D1", "stamp", 1, ".txt", data=text.encode(), **options))[0]


@pytest.mark.parametrize("kind", PLEADINGS)
def test_a_partys_paper_is_no_judgment(kind):
    with pytest.raises(ReadError, match=r"pleading.*--as cases"):
        read(PLEADINGS[kind])
    assert isinstance(read(PLEADINGS[kind], kind="cases"), Judgment)


@pytest.mark.parametrize("text", ORDERS, ids=range(len(ORDERS)))
def test_an_order_may_recite_the_petition(text):
    assert isinstance(read(text), Judgment)
