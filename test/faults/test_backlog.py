from hypothesis import given
from hypothesis import strategies as st

from sal_ros.memory.backlog import Backlog, Delivery
from sal_ros.memory.faculty import Memory
from sal_ros.messages.dialogue import Said

MARKS = st.lists(st.integers(0, 99), unique=True, max_size=8)


@given(MARKS, MARKS, st.integers(0, 8))
def test_what_follows_the_mark_is_missed_in_its_order_whatever_the_clock_did(one, other, had):
    backlog = Backlog({"one": one[:had][-1] if one[:had] else -1})
    for sender, marks in {"one": one, "other": other}.items():
        for mark in marks:
            backlog.add(Delivery(mark, sender, Said(text="")))
    assert [delivery.mark for delivery in backlog.had()] == one[:had]
    assert [it.mark for it in backlog.missed() if it.sender == "one"] == one[had:]
    assert [it.mark for it in backlog.missed() if it.sender == "other"] == other


def test_senders_are_interleaved_as_they_spoke():
    backlog = Backlog({})
    for mark, sender in ((1, "dialogue"), (4, "dialogue"), (2, "decision"), (3, "decision")):
        backlog.add(Delivery(mark, sender, Said(text="")))
    assert [delivery.mark for delivery in backlog.missed()] == [1, 2, 3, 4]


def test_a_mark_is_on_disk_with_its_event(tmp_path):
    memory = Memory(tmp_path)
    memory.marks["dialogue"] = 7
    list(memory.receive(Said(text="Hello.")))
    memory.marks["dialogue"] = 8
    memory.close()
    again = Memory(tmp_path)
    again.close()
    assert again.marks == {"dialogue": 7}
