"""A set in AILA's layout, made from the invented sample."""

import shutil

from nazeer import sample


def write_small_aila(folder):
    shutil.copytree(sample.FOLDER / "judgments", folder / "Object_casedocs")
    shutil.copytree(sample.FOLDER / "statutes", folder / "Object_statutes")
    (folder / "Query_doc.txt").write_text(
        f"AILA_Q1||The cheque was dishonoured.\nAILA_Q11||{sample.SITUATION}\n"
    )
    (folder / "relevance_judgments_priorcases.txt").write_text(
        "AILA_Q1 Q0 invented-supplier 1\nAILA_Q11 Q0 invented-tenant 1\n"
    )
    (folder / "relevance_judgments_statutes.txt").write_text(
        "AILA_Q1 Q0 invented-nia-138 1\nAILA_Q11 Q0 invented-sra-6 1\n"
    )
    return folder
