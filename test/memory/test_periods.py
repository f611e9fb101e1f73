from datetime import datetime

import pytest

from sal_ros.language.reader import read
from sal_ros.memory.periods import period_of, when

NOW = datetime(2026, 3, 4, 10, 30).timestamp()


@pytest.mark.parametrize(
    ("words", "start", "end"),
    [
        ("yesterday", (3, 3, 0), (3, 4, 0)),
        ("this morning", (3, 4, 0), (3, 4, 12)),
        ("last night", (3, 3, 18), (3, 4, 6)),
        ("the day before yesterday", (3, 2, 0), (3, 3, 0)),
        ("three days ago", (3, 1, 0), (3, 2, 0)),
        ("on Wednesday", (2, 25, 0), (2, 26, 0)),
        ("last week", (2, 23, 0), (3, 2, 0)),
        ("last month", (2, 1, 0), (3, 1, 0)),
    ],
)
def test_periods_follow_the_calendar(words, start, end):
    _, (_, time) = read(f"what did you do {words}?")[0].readings[0].parts[0]
    period = period_of(time, NOW)
    expected = [datetime(2026, *moment).timestamp() for moment in (start, end)]
    assert [period.start, period.end] == expected


def test_moments_are_told_as_people_tell_them():
    assert [when(NOW - ago, NOW) for ago in (5, 90, 7200, 86400, 3 * 86400, 30 * 86400)] == [
        "just now",
        "1 minute ago",
        "today at 08:30",
        "yesterday at 10:30",
        "on Sunday at 10:30",
        "on 2 February 2026 at 10:30",
    ]
