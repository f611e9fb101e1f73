"""Stretches of time and moments, from and to English, on the local clock."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from sal_ros.innerese import Expr

MINUTE, HOUR, DAY = 60.0, 3600.0, 86400.0
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
PARTS_OF_DAY = {"morning": (0, 12), "afternoon": (12, 18), "evening": (18, 24), "night": (18, 30)}

_UNITS = {"second": 1.0, "minute": MINUTE, "hour": HOUR, "day": DAY, "week": 7 * DAY}
_UNITS |= {"month": 30 * DAY, "year": 365 * DAY}


@dataclass(frozen=True)
class Period:
    """From `start` up to `end`, in seconds since the epoch."""

    start: float
    end: float
    words: str = ""
    """Such as " yesterday", with its space, to end a clause."""


ALWAYS = Period(-math.inf, math.inf)


def period_of(time: Expr, now: float) -> Period | None:
    """The period of such as `(yesterday morning)` or `(ago 2 day)`; None if it names none."""
    today = datetime.fromtimestamp(now).replace(hour=0, minute=0, second=0, microsecond=0)

    def days(first: float, count: float, words: str) -> Period:
        start, end = (today + timedelta(day) for day in (first, first + count))
        return Period(start.timestamp(), end.timestamp(), f" {words}")

    def day(offset: int, words: str, part: list[Expr]) -> Period:
        first, last = PARTS_OF_DAY[str(part[0])] if part else (0, 24)
        words = " ".join([words, *map(str, part)]).replace("yesterday night", "last night")
        return days(offset + first / 24, (last - first) / 24, words)

    match (time,) if isinstance(time, str) else time:
        case ("today", *part):
            return day(0, "this" if part else "today", part)
        case ("yesterday", *part):
            return day(-1, "yesterday", part)
        case ("day-before",):
            return days(-2, 1, "the day before yesterday")
        case ("past", unit):
            return period_of(("past", "1", unit), now)
        case ("ago", str(count), "day"):
            return days(-int(count), 1, f"{counted(int(count), 'day')} ago")
        case ("ago", str(count), str(unit)):
            then, margin = now - int(count) * _UNITS[unit], max(1, int(count) / 2) * _UNITS[unit]
            return Period(then - margin, then + margin, f" about {counted(int(count), unit)} ago")
        case ("past", str(count), str(unit)):
            words = unit if count == "1" else counted(int(count), unit)
            return Period(now - int(count) * _UNITS[unit], math.inf, f" in the last {words}")
        case ("this-week" | "last-week" as week,):
            return days(-today.weekday() - 7 * (week == "last-week"), 7, week.replace("-", " "))
        case ("this-month",):
            return days(1 - today.day, today.day, "this month")
        case ("last-month",):
            length = (today - timedelta(today.day)).day
            return days(1 - today.day - length, length, "last month")
        case (str(weekday), *part) if weekday in WEEKDAYS:
            back = (today.weekday() - WEEKDAYS.index(weekday)) % 7 or 7
            return day(-back, f"on {weekday.title()}", part)
        case ("since", inner) if since := period_of(inner, now):
            return Period(since.start, math.inf, f" since{since.words.removeprefix(' on')}")
    return None


def when(stamp: float, now: float) -> str:
    """Such as "just now", "5 minutes ago" or "yesterday at 14:02"."""
    if 0 <= now - stamp < HOUR or abs(now - stamp) < MINUTE:
        minutes = int((now - stamp) / MINUTE)
        return f"{counted(minutes, 'minute')} ago" if minutes else "just now"
    then = datetime.fromtimestamp(stamp)
    days = (datetime.fromtimestamp(now).date() - then.date()).days
    if not 0 <= days < 7:
        return f"on {then.day} {then:%B %Y} at {then:%H:%M}"
    return f"{('today', 'yesterday')[days] if days < 2 else f'on {then:%A}'} at {then:%H:%M}"


def duration(seconds: float) -> str:
    """In the largest unit that fits twice: "90 seconds", "3 days"."""
    unit = next((name for name in reversed(_UNITS) if seconds >= 2 * _UNITS[name]), "second")
    return counted(max(0, round(seconds / _UNITS[unit])), unit)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
