import random

import pytest

from sal_ros.roll_call import RollCall

NAMES = ("a", "b", "c", "d")


def exchange(calls, connected):
    """One tick; returns how many greetings were sent."""
    hellos = [hello for call in calls.values() if (hello := call.due())]
    for hello in hellos:
        for name, call in calls.items():
            if connected(hello.node, name):
                call.hear(hello)
    return len(hellos)


@pytest.mark.parametrize("seed", range(20))
def test_it_completes_only_once_every_link_works_and_then_falls_silent(seed):
    rng = random.Random(seed)
    opens = {(a, b): rng.randrange(10) for a in NAMES for b in NAMES if a != b}
    calls = {name: RollCall(name, NAMES) for name in NAMES}
    for tick in range(16):
        sent = exchange(calls, lambda a, b, tick=tick: opens.get((a, b), 0) <= tick)
        if tick < max(opens.values()):
            assert not any(call.complete for call in calls.values())
    assert all(call.complete for call in calls.values())
    assert sent == 0


def test_a_restarted_node_is_greeted_again():
    calls = {name: RollCall(name, NAMES) for name in NAMES}
    for tick in range(12):
        if tick == 6:
            calls["a"] = RollCall("a", NAMES)
        exchange(calls, lambda a, b: True)
    assert calls["a"].complete
