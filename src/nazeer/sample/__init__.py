"""A few invented judgments, for the demo and for tests. None of them is law.

The provisions that they cite are real. Their reporter citations are all to volume 0, which no
reporter has.
"""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nazeer.collection import Collection

FOLDER = Path(__file__).parent

SITUATION = (
    "My landlord changed the locks while I was away and put my furniture outside. "
    "I was two months behind with the rent, but he gave no notice and has no court order."
)


def add_to(collection: "Collection") -> None:
    """Add the invented judgments and the summaries of statutes."""
    collection.add(FOLDER / "judgments", kind="cases", metadata=FOLDER / "judgments.csv")
    collection.add(FOLDER / "statutes", kind="statutes", metadata=FOLDER / "statutes.csv")
