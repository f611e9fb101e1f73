"""Erasing a person from the journal."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sal_ros.innerese import read, write
from sal_ros.memory.album import erase_looks
from sal_ros.memory.event import DEEDS, ENDINGS, MISHAPS, TRIPS, Event
from sal_ros.memory.journal import Journal
from sal_ros.memory.names import WORD, words_in
from sal_ros.memory.narration import quoted

SOMEONE = "someone"

# What the robot itself saw and did stays, without the person. So does the lifting of a lesson,
# which would otherwise come back to life.
_OWN = {"woke", "percept", "saw", "lost", "renamed", "pictured", "asked", "chose", "stuck"}
_OWN |= {*DEEDS, *MISHAPS, *ENDINGS, "untaught", "erased", "bidden", *TRIPS, "visited"}
_PROSE = {"text", "reason", "participant", "whom"}


def without(person: str, event: Event) -> Event:
    """The event with "someone" wherever it speaks of the person.

    The names of things and the workings of lessons stay as they are: erasing a person called Red
    must not rename the red block, nor lift another's rule about it.
    """
    words = set(words_in(person))

    def scrub(value: Any) -> Any:
        if isinstance(value, str):
            return WORD.sub(lambda m: SOMEONE if words & set(words_in(m[0])) else m[0], value)
        if isinstance(value, dict):
            return {key: scrub(item) for key, item in value.items()}
        return [scrub(item) for item in value] if isinstance(value, list | tuple) else value

    if words_in(event.person) == words_in(person):
        event = replace(event, person="")
    if event.kind in _OWN or event.kind in ("taught", "noted", "helped", "christened"):
        prose = {key: scrub(event.detail[key]) for key in event.detail.keys() & _PROSE}
        if '"doubted"' in event.detail.get("body", ""):  # A rule that quotes its teacher's line.
            rule = json.loads(event.detail["body"])
            if (quote := scrub(rule["doubted"])) != rule["doubted"]:
                prose["body"] = json.dumps(rule | {"doubted": quote})
        return replace(event, detail={**event.detail, **prose})
    what = event.what and read(scrub(write(event.what)))
    return replace(event, what=what, detail=scrub(dict(event.detail)))


def names_of(journal: Journal, person: str) -> list[str]:
    """With every other that they have gone by, as after "call me ...". Raises JournalError."""
    journal.flush()
    arrivals = journal.of_kind("arrived")
    pairs = [(it.detail["formerly"], it.person) for it in arrivals if "formerly" in it.detail]
    names = {tuple(words_in(person)): person}
    for _ in pairs:
        linked = (pair for pair in pairs if any(tuple(words_in(it)) in names for it in pair))
        if not (new := {tuple(words_in(it)): it for pair in linked for it in pair}).keys() - names:
            break
        names = new | names
    return [name for name in names.values() if name != person] + [person]


def erase(journal: Journal, person: str, now: float, announced: bool = True) -> Event | None:
    """Delete a person's looks, what they said and taught, and their name from the rest.

    Raises JournalError or AlbumError.
    Returns the `erased` event that tells the other nodes what to drop, or None for a stranger.
    Unless it is `announced` now, the robot's next start does that.
    """
    sighted = journal.home is not None and erase_looks(journal.home, person)
    journal.flush()
    words = words_in(person)
    found = {event.number: event for word in words for event in journal.mentioning(word)}
    theirs = [event for event in found.values() if words_in(event.person) == words]
    erasure = None
    if theirs or sighted:
        deleted = {event.number: event for event in theirs if event.kind not in _OWN}
        deleted |= _retellings(list(deleted.values()), found.values())
        kept = (event for event in found.values() if event.number not in deleted)
        changed = [new for event in kept if (new := without(person, event)) != event]
        refused = {
            e.detail["id"] for e in journal.mentioning('"refusal"') if e.detail.get("refusal")
        }
        namings = [e for e in theirs if e.kind == "naming" and e.detail["id"] not in refused]
        detail = {
            "goals": sorted({event.goal for event in theirs if event.kind == "helped"}),
            "names": [event.detail["name"] for event in namings],
            "announced": announced,
        }
        erasure = Event(now, "erased", detail=detail)
        journal.rewrite(changed, deleted.values(), erasure)
    # Even for a stranger, since an earlier erasure may have been cut short just here.
    journal.purge()
    return erasure


def _retellings(theirs: list[Event], naming_them: Iterable[Event]) -> dict[int, Event]:
    """The robot's replies to others that quote a person's line or lesson along with their name."""
    quotes = {quoted(event.text) for event in theirs if event.kind == "heard"}
    quotes |= {event.text for event in theirs if event.kind == "taught"}
    replies = (event for event in naming_them if event.kind in ("said", "answered"))
    return {e.number: e for e in replies if any(quote in e.text for quote in quotes)}
