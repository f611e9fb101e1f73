import pytest

from sal_ros.humanoid.senses import STAND
from sal_ros.messages.decision import Ruling, Step
from sal_ros.messages.dialogue import Command, Gesture, Heard
from sal_ros.messages.humanoid import Approved, Held
from sal_ros.messages.perception import Percept
from sal_ros.world.things import Thing


def keeps_still(robot, floor):
    since = len(floor.postures) - 1
    robot.wait(3.0)
    poses, postures = floor.trail[since + 1 :], floor.postures[since:]
    return len(set(poses)) == 1 and all(posture == postures[0] for posture in postures)


def news(robot, kind):
    return [message.id for message in robot.said if isinstance(message, kind)]


@pytest.mark.parametrize("command", [Command(verb="step", amount=0.2), Command(verb="nod")])
def test_an_order_waits_for_its_own_approval(humanoid, command):
    robot, floor = humanoid(approval=True)
    robot.tell(command)
    robot.tell(Ruling(id="another"))
    robot.tell(Ruling(id=command.id, operator=("pick", "tire")))
    assert keeps_still(robot, floor)
    assert news(robot, Held) == [command.id]
    assert robot.humanoid.status()[0].command.id == command.id, "for a console that starts late"
    robot.tell(Ruling(id=command.id))
    assert not keeps_still(robot, floor)
    assert (news(robot, Approved), robot.answer(command).status) == ([command.id], "done")


def test_it_looks_where_the_thing_is_by_the_time_of_the_approval(humanoid):
    robot, floor = humanoid(approval=True)
    jug = Thing(id="t1", name="jug", position=(-1.5, 0.3, 0.8), size=(0.05, 0.07, 0.11))
    robot.tell(Percept(facts=(), things=(jug,)))
    robot.tell(command := Command(verb="look", thing="t1"))
    moved = jug.model_copy(update={"position": (-1.5, -0.3, 0.8)})
    robot.tell(Percept(facts=(), things=(moved,)))
    robot.tell(Ruling(id=command.id))
    robot.wait(10.0, until=lambda: robot.answer(command))
    assert floor.pixel(moved.position) == pytest.approx((160, 120), abs=15)


def test_it_makes_no_motion_unbidden(humanoid):
    robot, floor = humanoid(approval=True)
    step = Step(operator=("pick", "tire"), want="x", facts=())
    for cause in (Heard(text="hello"), Gesture(verb="nod"), step):
        robot.tell(cause)
        assert keeps_still(robot, floor)


def test_a_new_order_ends_the_approved_one_and_waits_in_its_turn(humanoid):
    robot, floor = humanoid(approval=True)
    robot.tell(first := Command(verb="turn", amount=3.0))
    robot.tell(Ruling(id=first.id))
    robot.wait(5.0, until=lambda: floor.walking != STAND)
    robot.tell(Command(verb="explore"))
    robot.tell(Ruling(id=first.id))
    assert robot.answer(first).status == "replaced"
    assert keeps_still(robot, floor)


def test_an_approval_after_a_stop_moves_nothing(humanoid):
    robot, floor = humanoid(approval=True)
    robot.tell(command := Command(verb="explore"))
    robot.tell(robot.gate.halt(armed=True))
    robot.tell(Ruling(id=command.id))
    assert keeps_still(robot, floor)
    assert (news(robot, Approved), robot.answer(command).status) == ([], "stopped")


def test_an_order_that_is_rejected_ends_with_no_motion(humanoid):
    robot, floor = humanoid(approval=True)
    robot.tell(command := Command(verb="step", amount=0.2))
    robot.tell(Ruling(id=command.id, rejected=True))
    robot.tell(Ruling(id=command.id))
    assert keeps_still(robot, floor)
    assert robot.answer(command).reason == "my move was rejected"
