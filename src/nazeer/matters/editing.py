"""Applies a change to a matter, and undoes one."""

import datetime
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from nazeer.citator.stored import MOST_IDS
from nazeer.errors import NotFoundError, UsageError
from nazeer.matters import changes
from nazeer.matters.items import excerpts_of, find, item_of, reference_of
from nazeer.matters.records import Contents, Item, Matter, Search, Step
from nazeer.memo.choices import Choice, Excerpt, Origin
from nazeer.rank.filters import filters_of
from nazeer.store.protocol import Store

LONGEST_TEXT = 200_000
MOST_SEARCHES, MOST_STEPS = 200, 100
_BOTH = "\n\n[Written at the same time elsewhere:]\n"


def changed(store: Store, matter: Matter, change: changes.Change) -> Matter:
    before = matter.contents
    after, action = _applied(store, before, change)
    if matter.name is None:
        after = replace(after, facts="", searches=())
    if after == before:
        return matter
    revision, history = matter.revision + 1, matter.history
    if action:
        history = (*history, _step(revision, action, before, after))[-MOST_STEPS:]
    return replace(matter, contents=after, history=history, revision=revision)


def undone(matter: Matter, number: int | None) -> Matter:
    """With a step's `number`, it is refused if another change has been made since."""
    if not matter.history:
        raise UsageError("There is nothing to undo.")
    step, now = matter.history[-1], matter.contents
    if number not in (None, step.number):
        raise UsageError(f"Nothing was undone, as the latest change is now: {step.action}.")
    items = {each.id: each for each in (*now.items, *step.items)}
    contents = Contents(
        now.title if step.title is None else step.title,
        now.facts if step.facts is None else step.facts,
        (*now.searches, *(each for each in step.searches if each not in now.searches)),
        tuple(items[id] for id in step.order),
    )
    history, revision = matter.history[:-1], matter.revision + 1
    return replace(matter, contents=contents, history=history, revision=revision)


def _step(number: int, action: str, before: Contents, after: Contents) -> Step:
    kept = set(after.items)
    return Step(
        number,
        action,
        tuple(each.id for each in before.items),
        tuple(each for each in before.items if each not in kept),
        tuple(each for each in before.searches if each not in after.searches),
        None if before.title == after.title else before.title,
        None if before.facts == after.facts else before.facts,
    )


def _applied(store: Store, now: Contents, change: changes.Change) -> tuple[Contents, str]:
    """The new contents, and the words for undoing the change. A search is no step to undo."""
    match change:
        case changes.Add():
            return _added(store, now, change)
        case changes.Facts():
            return replace(now, facts=_written(now.facts, change)), "Edit the facts"
        case changes.Title(text):
            return replace(now, title=_checked(text)), "Edit the title"
        case changes.Keep(search):
            return _kept(now, search), ""
        case changes.Forget(search):
            others = tuple(each for each in now.searches if each != search)
            return replace(now, searches=others), "Forget a search"
        case changes.Clear():
            return replace(now, items=()), "Clear the shortlist"
    items, at = list(now.items), _place(store, now.items, change.id)
    item = items[at]
    match change:
        case changes.Remove():
            del items[at]
            action = "Remove"
        case changes.Raise():
            items.insert(max(at - 1, 0), items.pop(at))
            action = "Move up"
        case changes.Note():
            items[at] = replace(item, note=_written(item.note, change))
            action = "Edit the note on"
        case changes.Unquote(_, start, end):
            left = (each for each in item.passages if (each.start, each.end) != (start, end))
            items[at] = replace(item, passages=tuple(left))
            action = "Leave out a passage of"
    return replace(now, items=_in_order(items)), f"{action} {item.name}"


def _added(store: Store, now: Contents, change: changes.Add) -> tuple[Contents, str]:
    item, search, items = item_of(store, change.id, change.is_provision), change.search, now.items
    now = _kept(now, search) if search else now
    situation = search.text if search and search.kind == "facts" else now.facts
    if (at := _place_of_same(store, items, item)) is not None:
        item = _quoting(store, items[at], change.passages or [], change.with_holding, situation)
        return replace(now, items=(*items[:at], item, *items[at + 1 :])), f"Quote {item.name}"
    if len(items) >= MOST_IDS:
        raise UsageError(f"A shortlist has at most {MOST_IDS:,} authorities.")
    if any(each.id == item.id for each in items):
        raise UsageError(f"The shortlist has another document that had the id {item.id}.")
    item = _quoting(store, item, change.passages, change.with_holding, situation)
    item = replace(item, origin=search and _origin(search))
    return replace(now, items=_in_order([*items, item])), f"Shortlist {item.name}"


def _quoting(
    store: Store, item: Item, choices: Sequence[Choice] | None, with_holding: bool, situation: str
) -> Item:
    passages = _joined(item.passages, excerpts_of(store, item, choices, situation))
    if with_holding and not any(each.holding or each.by for each in passages):
        picked = excerpts_of(store, item, None, situation)
        passages = _joined(passages, [each for each in picked if each.holding or each.by])
    return replace(item, passages=passages)


def _place(store: Store, items: Sequence[Item], id: str) -> int:
    """Where an authority is on the list, by its item's id or by anything that `Add` takes."""
    for at, each in enumerate(items):
        if id in (each.id, each.key):
            return at
    for is_provision in (False, True):
        with suppress(NotFoundError, UsageError):
            if (same := _place_of_same(store, items, item_of(store, id, is_provision))) is not None:
                return same
    raise NotFoundError(f"{id} is not on the shortlist.")


def _place_of_same(store: Store, items: Sequence[Item], new: Item) -> int | None:
    """An older item may have the same authority under another id, or another under the same id."""
    for at, each in enumerate(items):
        if (found := find(store, each)) and reference_of(each, found) == new.id:
            return at
    return None


def _joined(old: Sequence[Excerpt], new: Sequence[Excerpt]) -> tuple[Excerpt, ...]:
    """In the judgment's order. A new passage takes the place of any inside it."""
    kept = list(old)
    for each in new:
        inside = [p for p in kept if p.by == each.by and each.start <= p.start <= p.end <= each.end]
        holding = each.holding or any(p.holding for p in inside)
        kept = [*(p for p in kept if p not in inside), replace(each, holding=holding)]
    return tuple(sorted(kept, key=lambda each: (bool(each.by), 0 if each.by else each.start)))


def _in_order(items: Sequence[Item]) -> tuple[Item, ...]:
    return tuple(sorted(items, key=lambda each: each.kind != "case"))


def _origin(search: Search) -> Origin:
    expression = search.text if search.kind == "exact" else None
    return Origin(filters_of(**search.filters), search.kind, expression, datetime.date.today())


def _kept(now: Contents, search: Search) -> Contents:
    filters_of(**search.filters)  # refuses a date that could not be searched again
    if not _checked(search.text).strip() or search in now.searches:
        return now
    return replace(now, searches=(*now.searches, search)[-MOST_SEARCHES:])


def _written(current: str, change: changes.Note | changes.Facts) -> str:
    text = _checked(change.text)
    if change.was is None or current in (change.was, text) or not current:
        return text
    return f"{current}{_BOTH}{text}" if text else current


def _checked(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise UsageError(f"A matter keeps texts of at most {LONGEST_TEXT:,} characters.")
    return text
