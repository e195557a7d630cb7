"""The open bulk set of the Supreme Court's reported judgments (CC BY 4.0)."""

import os
from collections.abc import Iterable

from nazeer.collection import Collection
from nazeer.fetch.bulk import Partition, Plan, Publisher, fetch_archives, plan_archives
from nazeer.law.courts import SUPREME_COURT
from nazeer.records import Progress, no_progress

BASE_URL = "https://indian-supreme-court-judgments.s3.amazonaws.com"
MIRROR_VARIABLE = "NAZEER_SUPREME_COURT_URL"

fetch_supreme_court = fetch_archives


def plan_fetch(
    collection: Collection,
    years: Iterable[int],
    *,
    again: bool = False,
    base_url: str | None = None,
    progress: Progress = no_progress,
) -> Plan:
    """Read each year's index, and change nothing. `again` includes finished archives."""
    source = publisher(base_url)
    return plan_archives(
        collection, source, SUPREME_COURT, years, lambda year: [Partition(year)], again, progress
    )


def publisher(mirror: str | None) -> Publisher:
    url = (mirror or os.environ.get(MIRROR_VARIABLE) or BASE_URL).rstrip("/")
    return Publisher(url, url != BASE_URL, "supreme-court")
