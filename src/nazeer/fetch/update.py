"""Bringing up to date every set that was fetched into a collection."""

import os

from msgspec import Struct

from nazeer.collection import Collection
from nazeer.errors import NazeerError
from nazeer.fetch import high_court, history, job, supreme_court
from nazeer.fetch.bulk import Plan, fetch_archives
from nazeer.fetch.register import fetch_register
from nazeer.ingest.report import AddReport
from nazeer.law.courts import SUPREME_COURT
from nazeer.records import Progress, no_progress


class Update(Struct, frozen=True):
    """What an update would download, to be shown before it starts."""

    plans: tuple[Plan, ...]
    register: history.FetchedSet | None
    failures: tuple[str, ...]
    """Why a set could not be checked. The others are still brought up to date."""
    notes: tuple[str, ...]

    @property
    def size(self) -> int:
        return sum(plan.size for plan in self.plans)

    @property
    def judgments(self) -> int:
        return sum(plan.judgments for plan in self.plans)


def plan_update(collection: Collection, progress: Progress = no_progress) -> Update:
    """Read the indexes of all that was fetched, and change nothing."""
    sets = history.fetched_sets(collection)
    has_aila = (collection.folder / "aila").is_dir()
    if not sets and not has_aila:
        raise NazeerError(
            "No public set has been fetched into this collection, so there is nothing to update."
        )
    register = sets.pop(history.REGISTER, None)
    plans, failures = [], []
    for court, fetched in sorted(sets.items()):
        try:
            plans.append(_plan(collection, court, fetched, progress))
        except NazeerError as error:
            failures.append(f"{court} was not checked. {error}")
    if failures and not plans:
        raise NazeerError(" ".join(failures))
    notes = ("AILA 2019 is a fixed set, and needs no update.",) if has_aila else ()
    return Update(tuple(plans), register, tuple(failures), notes)


def fetch_update(
    collection: Collection, update: Update, progress: Progress = no_progress
) -> job.Fetched:
    """If stopped, plan and fetch again to resume."""
    fetched = [fetch_archives(collection, plan, progress) for plan in update.plans]
    notes = [note for each in fetched for note in each.notes]
    if update.register:
        mirror = os.environ.get(supreme_court.MIRROR_VARIABLE) or update.register.mirror
        notes.append(fetch_register(collection, base_url=mirror, progress=progress).summary)
    report = sum((each.report for each in fetched), AddReport())
    return job.Fetched(report, tuple(dict.fromkeys(notes)))


def _plan(
    collection: Collection, court: str, fetched: history.FetchedSet, progress: Progress
) -> Plan:
    """From where the set last came, unless the environment names a mirror."""
    years = fetched.wanted_years
    if court == SUPREME_COURT:
        mirror = os.environ.get(supreme_court.MIRROR_VARIABLE) or fetched.mirror
        return supreme_court.plan_fetch(collection, years, base_url=mirror, progress=progress)
    mirror = os.environ.get(high_court.MIRROR_VARIABLE) or fetched.mirror
    return high_court.plan_fetch(collection, court, years, base_url=mirror, progress=progress)
