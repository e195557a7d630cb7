"""A bare Act -> its sections or articles."""

from nazeer.law.acts import act_slug, normal_number
from nazeer.records import Task


def provision_id(act: str, number: str) -> str:
    """A readable id: "ipc-302", "ipc-498a", "cpc-order-9-rule-13"."""
    return "-".join([act_slug(act), *normal_number(number)[0].lower().split()])


def is_provision(fields: dict[str, str], kind: Task | None) -> bool:
    """Whether the user, or else the metadata, says that a document is a statute."""
    if kind:
        return kind == "statutes"
    of_a_case = ("court", "date", "judges", "citations", "case_number")
    return "act" in fields and "number" in fields and fields.keys().isdisjoint(of_a_case)
