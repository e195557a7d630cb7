"""The open bulk set of the High Courts' judgments and orders (CC BY 4.0)."""

import os
import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple
from urllib.parse import urlencode

from msgspec.structs import replace

from nazeer.collection import Collection
from nazeer.errors import NazeerError, UsageError
from nazeer.fetch.bulk import Partition, Plan, Publisher, fetch_archives, plan_archives
from nazeer.fetch.download import get
from nazeer.law.courts import court_of_series, high_court_over
from nazeer.law.tables import rows
from nazeer.records import Progress, no_progress

BASE_URL = "https://indian-high-court-judgments.s3.ap-south-1.amazonaws.com"
MIRROR_VARIABLE = "NAZEER_HIGH_COURT_URL"

fetch_high_court = fetch_archives


class HighCourt(NamedTuple):
    name: str
    code: str
    benches: tuple[str, ...]
    """The folders known when this was released. The publisher adds one when a bench opens."""


def plan_fetch(
    collection: Collection,
    court: str,
    years: Iterable[int],
    *,
    again: bool = False,
    base_url: str | None = None,
    progress: Progress = no_progress,
) -> Plan:
    """Read the index of each bench and year, and change nothing."""
    found = high_court(court)
    url = (base_url or os.environ.get(MIRROR_VARIABLE) or BASE_URL).rstrip("/")
    notes: list[str] = []

    def partitions_of(year: int) -> list[Partition]:
        benches = None if notes else _listed_benches(url, year, found.code)
        if benches is None:
            benches = found.benches
            notes[:] = [
                f"{url} does not list its folders, so only these benches were looked for: "
                f"{', '.join(benches)}."
            ]
        return [Partition(year, found.code, bench) for bench in benches]

    publisher = Publisher(url, url != BASE_URL, f"high-court-{found.code}")
    plan = plan_archives(collection, publisher, found.name, years, partitions_of, again, progress)
    return replace(plan, notes=tuple(notes))


def high_court(text: str) -> HighCourt:
    """The court that "Bombay", "Delhi High Court", "P&H", "Lucknow", "DHC" or "27~1" means."""
    courts, text = high_courts(), " ".join(text.split())
    for court in courts.values():
        if re.sub(r"[~_-]", "_", text) == court.code:
            return court
    named = {high_court_over(word) for word in re.findall(r"[A-Za-z]{4,}", text)} - {None}
    if len(named) > 1:
        both = " and the ".join(sorted(map(str, named)))
        raise UsageError(f"'{text[:80]}' could be the {both}. Give one court at a time.")
    place = re.sub(r"(?i)\b(?:bench|seat|circuit|principal|judicature|state|the|for)\b", " ", text)
    place = re.sub(r"(?i)^UP\b", "Uttar Pradesh", place.strip())
    name = high_court_over(place, alone=True) or court_of_series(text.upper())
    if name not in courts:
        choices = ", ".join(each.removesuffix(" High Court") for each in courts)
        raise UsageError(f"'{text[:80]}' is not a High Court. Give one of: {choices}.")
    return courts[name]


@cache
def high_courts() -> dict[str, HighCourt]:
    """By name, in alphabetical order."""
    return {
        name: HighCourt(name, code, tuple(benches.split(";")))
        for name, code, benches in rows("bench-folders.tsv")
    }


def _listed_benches(base_url: str, year: int, code: str) -> tuple[str, ...] | None:
    """The court's folders, by S3's ListObjectsV2. None from a server that is not a bucket."""
    prefix = f"data/tar/year={year}/court={code}/"
    query = urlencode({"list-type": 2, "delimiter": "/", "prefix": prefix})
    try:
        answer = get(f"{base_url}/?{query}").decode(errors="replace")
    except NazeerError:
        return None
    if "<ListBucketResult" not in answer:
        return None
    folders = re.findall(rf"<Prefix>{prefix}bench=(\w[\w.-]{{0,60}})/</Prefix>", answer)
    return tuple(sorted(set(folders)))
