import random

import pytest

from sal_ros.nodes.handshake import Handshake

NAMES = ("a", "b", "c", "d")


def exchange(calls, connected, news):
    """One tick; returns how many greetings were sent."""
    hellos = [hello for call in calls.values() if (hello := call.due())]
    for hello in hellos:
        for name, call in calls.items():
            if connected(hello.node, name):
                for restart in call.hear(hello):
                    news.append((name, restart.node))
    return len(hellos)


@pytest.mark.parametrize("seed", range(20))
def test_it_completes_only_once_every_link_works_and_then_falls_silent(seed):
    rng = random.Random(seed)
    opens = {(a, b): rng.randrange(10) for a in NAMES for b in NAMES if a != b}
    calls = {name: Handshake(name, NAMES) for name in NAMES}
    for tick in range(16):
        sent = exchange(calls, lambda a, b, tick=tick: opens.get((a, b), 0) <= tick, [])
        if tick < max(opens.values()):
            assert not any(call.complete for call in calls.values())
    assert all(call.complete for call in calls.values())
    assert sent == 0


def test_a_restart_is_news_once_to_every_node_and_to_itself():
    calls = {name: Handshake(name, NAMES) for name in NAMES}
    news = []
    for tick in range(12):
        if tick == 6:
            calls["a"] = Handshake("a", NAMES)
        exchange(calls, lambda a, b: True, news)
    assert sorted(news) == [(name, "a") for name in NAMES]
    assert all(call.complete for call in calls.values())


def test_it_is_not_complete_until_every_peer_has_heard_the_new_life():
    calls = {name: Handshake(name, NAMES) for name in NAMES}
    for tick in range(12):
        if tick == 6:
            calls["a"] = Handshake("a", NAMES)
        exchange(calls, lambda a, b, tick=tick: tick < 6 or (a, b) != ("a", "c"), [])
    assert not calls["b"].complete
    assert calls["a"].missing == ["c"]


def test_once_each_has_greeted_the_urgent_answers_alone_complete_it_and_then_cease():
    calls = {name: Handshake(name, NAMES) for name in NAMES}
    exchange(calls, lambda a, b: True, [])
    for _ in range(2):
        for hello in [call.due() for call in calls.values() if call.urgent]:
            for call in calls.values():
                call.hear(hello)
    assert all(call.complete and not call.urgent for call in calls.values())
