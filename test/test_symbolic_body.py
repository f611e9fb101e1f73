from sal_ros.innerese import read, write
from sal_ros.messages.decision import Step
from sal_ros.messages.dialogue import Naming
from sal_ros.messages.guard import Arming, Halted
from sal_ros.resources import share
from sal_ros.simulation.scene import load_scene
from sal_ros.symbolic_body import SymbolicBody


def step(operator, goal="g"):
    return Step(goal=goal, operator=read(operator), want=read("(holding i tire)"), facts=())


def test_a_step_is_answered_and_then_seen():
    body, pick = SymbolicBody(), step("(pick tire)")
    outcome, percept = body.receive(pick)
    assert outcome.done
    assert outcome.id == percept.after == pick.id
    assert read("(on tire (left gripper))") in percept.facts
    assert body.actual()["tire"] == {"on": "left gripper"}
    assert list(body.receive(pick)) == []


def test_nothing_moves_for_a_stopped_goal_or_while_disarmed():
    for obstacle in (Halted(voided=("g",)), Arming(armed=False)):
        body = SymbolicBody()
        list(body.receive(obstacle))
        outcome, _ = body.receive(step("(pick tire)"))
        assert not outcome.done
        assert body.actual()["tire"]["on"] == "stool"


def test_an_unknown_thing_is_described_until_it_is_named():
    body = SymbolicBody(load_scene(share() / "worlds/scenes/workshop.yaml"))
    (percept,) = body.status()
    assert "grease" not in percept.model_dump_json()
    (green,) = (thing for thing in percept.things if not thing.known)
    assert green.name == ("green", "thing")

    _, refused = body.receive(Naming(thing=green.id, name="tire"))
    percept, named = body.receive(Naming(thing=green.id, name=("paste", "tin")))
    assert refused.refusal
    assert not named.refusal
    assert "(on (paste tin) stool)" in write(percept.facts)
    assert body.actual()["grease can"]["on"] == "stool"
