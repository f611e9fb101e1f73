import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sal_ros.innerese import read
from sal_ros.messages import MessageError, decode, encode
from sal_ros.messages.decision import Candidate, Step
from sal_ros.messages.dialogue import Heard


def test_a_message_travels_with_its_innerese_readable():
    pick = read("(pick (oil jug))")
    step = Step(
        goal="g",
        operator=pick,
        want=read("(on (oil jug) stool)"),
        facts=(read("(on tire stool)"),),
        candidates=(Candidate(operator="externalize", value=0.5),),
    )
    assert '"operator": "(pick (oil jug))"' in encode(step)
    assert decode(encode(step)) == step


@given(st.text())
def test_peoples_text_survives_the_wire(text):
    assert decode(encode(Heard(text=text))).text == text


@pytest.mark.parametrize(
    "text",
    [
        "(pick tire)",
        "[]",
        "[" * 100_000,
        json.dumps({"kind": "no such kind"}),
        json.dumps({"kind": "goal"}),
        json.dumps({"kind": "goal", "want": "(on a"}),
        json.dumps({"kind": "goal", "want": ["on", "a", "b"]}),
    ],
    ids=range(7),
)
def test_a_malformed_message_is_refused(text):
    with pytest.raises(MessageError):
        decode(text)


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text("ab() "),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("ab"), inner, max_size=2),
    max_leaves=6,
)


@given(st.sampled_from(["step", "percept", "said"]) | JSON, JSON, st.data())
def test_any_json_is_a_message_or_is_refused(kind, value, data):
    fields = {"kind": kind, "operator": "a", "want": "a", "facts": [], "things": [], "text": ""}
    fields[data.draw(st.sampled_from([*fields, "stamp", "id", "candidates"]))] = value
    with suppress(MessageError):
        message = decode(json.dumps(fields))
        assert decode(encode(message)) == message
