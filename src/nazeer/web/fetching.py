"""The page's downloads: their size, and the fetch itself."""

from nazeer.collection import Collection
from nazeer.fetch import high_court, supreme_court
from nazeer.fetch.bulk import Plan, fetch_archives
from nazeer.fetch.update import fetch_update, plan_update
from nazeer.fetch.years import parse_years
from nazeer.records import Progress, no_progress
from nazeer.web.messages import Download, Fetch, Job, Years


def download_for(collection: Collection, asked: Years) -> Download:
    if asked.source != "update":
        plan = _plan(collection, asked, no_progress)
        return Download(plan.size, plan.judgments, plan.missing_years, (plan.title,), plan.notes)
    update = plan_update(collection)
    titles, notes = tuple(plan.title for plan in update.plans), (*update.failures, *update.notes)
    return Download(update.size, update.judgments, (), titles, notes, bool(update.register))


def fetch(collection: Collection, request: Fetch, progress: Progress) -> Job:
    from nazeer.fetch import aila, model, register

    if request.source in ("model", "hindi"):
        model.fetch_model(progress, hindi=request.source == "hindi")
        if collection.exists():
            collection.encode(progress)
        return Job("done", notes=("The language model is ready.",))
    if request.source == "register":
        return Job("done", notes=(register.fetch_register(collection, progress=progress).summary,))
    if request.source == "update":
        update = plan_update(collection, progress)
        fetched = fetch_update(collection, update, progress)
        return Job("done", report=fetched.report, notes=(*update.failures, *fetched.notes))
    if request.source == "aila":
        fetched = aila.fetch_aila(collection, progress=progress)
    else:
        fetched = fetch_archives(collection, _plan(collection, request, progress), progress)
    return Job("done", report=fetched.report, notes=fetched.notes)


def _plan(collection: Collection, asked: Years | Fetch, progress: Progress) -> Plan:
    years = parse_years(asked.years)
    if asked.source == "high-court":
        return high_court.plan_fetch(collection, asked.court, years, progress=progress)
    return supreme_court.plan_fetch(collection, years, progress=progress)
