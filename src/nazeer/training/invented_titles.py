"""Invented cause titles, for the tribunals and the layouts that the labelled preambles lack.

The tagger knows a name only by its shape, so a few made-up words serve for all of them.
"""

import random
import re

from nazeer.training.preambles import Entity

_COURTS = (
    "IN THE INCOME TAX APPELLATE TRIBUNAL\n'B' BENCH, MUMBAI",
    "NATIONAL COMPANY LAW APPELLATE TRIBUNAL\nPRINCIPAL BENCH, NEW DELHI",
    "NATIONAL COMPANY LAW TRIBUNAL\nCHENNAI BENCH, COURT-II",
    "CENTRAL ADMINISTRATIVE TRIBUNAL\nERNAKULAM BENCH",
    "STATE CONSUMER DISPUTES REDRESSAL\nCOMMISSION, PUNJAB",
    "BEFORE THE NATIONAL GREEN TRIBUNAL\nWESTERN ZONE BENCH, PUNE",
    "CUSTOMS, EXCISE & SERVICE TAX APPELLATE TRIBUNAL\nREGIONAL BENCH",
    "BEFORE THE MOTOR ACCIDENT CLAIMS TRIBUNAL, BENGALURU",
    "IN THE HIGH COURT OF JUDICATURE AT BOMBAY\nCIVIL APPELLATE JURISDICTION",
    "IN THE COURT OF SHRI <J>: ADDL. SESSIONS JUDGE:\nNORTH DISTRICT: DELHI",
    "IN THE COURT OF <J>:\nRENT CONTROLLER: PUNE",
    "IN THE HIGH COURT OF HIMACHAL PRADESH, SHIMLA",
    "HIGH COURT OF JUDICATURE AT ALLAHABAD\nCourt No. - 12",
    "IN THE SUPREME COURT OF INDIA\nCRIMINAL APPELLATE JURISDICTION",
)
_NUMBERS = (
    "ITA No. 412/Mum/2019\n(Assessment Year: 2014-15)",
    "Company Appeal (AT) (Insolvency) No. 88 of 2021",
    "Original Application No. 310/2018",
    "FIRST APPEAL NO. 75 OF 2022",
    "Case :- WRIT - C No. - 4120 of 2020",
    "CRIMINAL APPEAL NO. OF 2024\n(@ S.L.P. (Crl.) No. 901 of 2023)",
    "WRIT PETITION NO. 19 OF 2024\nWITH\nINTERIM APPLICATION NO. 7 OF 2024",
)
_PARTIES = (
    "<P> ... Appellant\nVersus\n<R> ... Respondent",
    "<P> & ORS. …APPELLANT(S)\nVERSUS\n<R> & ANR. …RESPONDENT(S)",
    "IN THE MATTER OF:\n<P>\n...Financial Creditor\nVersus\n<R>\n...Corporate Debtor",
    "<P>,\n14, Station Road,\nPAN: AAB1234C\nVs.\n<R>,\nWard 3(1)\n(Appellant) (Respondent)",
    "1) <P>,\nAge 41 years,\nR/o Market Road\n]\n]\n] ...Petitioner\nV/s.\n1) <R> ]\n"
    "Through its Secretary ]\n2) <R> ] ...Respondents",
    "Petitioner :- <P>\nRespondent :- <R> And 2 Others\nCounsel for Petitioner :- <L>,<L>",
    "Applicant :- <P>\nOpposite Party :- <R>\nCounsel for Opposite Party :- G.A.",
    "<P>, Complainant\nR/o Main Road (Adv. <L>)\nVERSUS\n1. <R> Opposite Party No.1",
    "<P> and others .... Appellants\n<R> and another ... Respondents",
    "FIR No. 12/14\nPS : Xa Nagar\nU/s 420 IPC\n<P>\nVersus\n<R>\nS/o Sh. Xa Xb ... Accused",
    "APPELLANT/ACCUSED:\n<P>\nRESPONDENT/COMPLAINANT:\n<R>",
    "PETITIONER/S:\n1 <P>\nAGED 40 YEARS\nBY ADVS.\n<L>\n<L>\nRESPONDENT/S:\n1 <R>\n2 <R>",
)
_COUNSEL = (
    "Assessee by : Shri <L>, CA\nRevenue by : Shri <L>, Sr. DR",
    "Present:\nFor Appellant : Mr. <L>, Advocate.\nFor Respondent : Ms. <L>, Advocate.",
    "Mr. <L> a/w Ms. <L> i/b <L> for the Petitioner.\nMs. <L>, AGP for the State.",
    "Date of hearing : 04.03.2024\nDate of pronouncement : 11.03.2024",
)
_CORAMS = (
    "BEFORE SHRI <J>, JUDICIAL MEMBER AND\nSHRI <J>, ACCOUNTANT MEMBER",
    "Before Shri <J>, JM & Ms. <J>, AM",
    "BEFORE SHRI <J>, VICE PRESIDENT\nAND SMT. <J>, JUDICIAL MEMBER",
    "CORAM:\nHon'ble Mr. <J>, Member (J)\nHon'ble Ms. <J>, Member (A)",
    "Coram:\nShri <J>, Member (Judicial)\nShri <J>, Member (Technical)",
    "CORAM : <J>, Hon'ble Presiding Member.\n<J>, Hon'ble Member.",
    "BEFORE:\nHON'BLE MR. JUSTICE <J>, PRESIDENT\nHON'BLE DR. <J>, MEMBER",
    "CORAM: HON'BLE MR. JUSTICE <J>, CHAIRPERSON\nHON'BLE DR. <J>, EXPERT MEMBER",
    "Quorum:\nMr. <J>, President\nMrs. <J>, Member",
    "PRESENT: Smt. <J>, B.A., LL.B.,\nIII Addl. Judge & Member, MACT",
    "CORAM : <J> &\n<J>, JJ.",
    "CORAM: <J> AND\n<J>, JJ.\nDATED : 4th MARCH 2024",
    "CORAM : <J>, CJ. &\n<J>, J.",
    "Coram : <J>, J.\nReserved on : March 4, 2024",
    "Presided by: Ms. <J>",
    "Hon'ble Shri <J> J",
    "Hon'ble <J>,J.\nHon'ble <J>,J.",
    "Coram\nThe Hon'ble Mr. Justice <J>, Judge.\nWhether approved for reporting? Yes.",
)
_PERSONS = ("Xa Xb", "Xa Xb Xc", "A.B. Xc", "Xa B. Xc", "A. Xb", "Xa", "Xa A.B.", "A. B. Xc")
_BODIES = (
    "Xa Xb Pvt. Ltd.",
    "Xa Bank Limited",
    "State of Xa",
    "Union of India",
    "Income Tax Officer",
    "Xa Co-operative Housing\nSociety Ltd.",
)
_LABELS = {"P": "PETITIONER", "R": "RESPONDENT", "J": "JUDGE", "L": "LAWYER"}


def invented_titles(count: int) -> list[tuple[str, list[Entity]]]:
    """Always the same ones, each with the places of its names."""
    choose = random.Random(0).choice
    titles = []
    for _ in range(count):
        court, number, parties, counsel, coram = map(
            choose, (_COURTS, _NUMBERS, _PARTIES, _COUNSEL, _CORAMS)
        )
        order: tuple[str, ...] = choose(
            [
                (court, coram, number, parties, counsel),
                (court, number, parties, counsel, coram),
                (court, number, parties, coram, counsel),
            ]
        )
        order = tuple(part for part in order if part != coram or "<J>" not in court)
        text, entities = "", []
        for at, piece in enumerate(re.split("<([PRJL])>", "\n".join(order))):
            if at % 2:
                name = choose(_PERSONS + _BODIES * (piece in "PR"))
                entities.append(Entity(_LABELS[piece], len(text), len(text) + len(name)))
            text += name if at % 2 else piece
        titles.append((text, entities))
    return titles
