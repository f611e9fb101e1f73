"""The real decision over the executor: arms set off for the step that it foresees."""

from random import Random

import numpy as np
import pytest

from sal_ros.decision.faculty import Decision
from sal_ros.innerese import name_of, read
from sal_ros.loop import Loop
from sal_ros.manipulation.clearance import Clearance
from sal_ros.messages import new_id
from sal_ros.messages.decision import Foreseen, Result, Step
from sal_ros.messages.dialogue import Goal, Stop
from sal_ros.messages.executor import Grip, Outcome
from sal_ros.messages.perception import Intrusion
from sal_ros.world.things import Thing


@pytest.fixture
def minded(new_cell):
    class Minded(new_cell):
        def __init__(self):
            super().__init__()
            self.loop = Loop([self, self.guard, self.executor, Decision()])
            self.together = 0

        def percept(self, after=""):
            seen = super().percept(after)
            fixed = [
                Thing(id=it.name, name=name_of(it.name), fixed=True, container=bool(it.rim))
                for it in self.robot.profile.surfaces
            ]
            return seen.model_copy(update={"things": (*seen.things, *fixed)})

        def receive(self, message):
            said = super().receive(message)
            return [self.percept(message.id)] if isinstance(message, Outcome) else said

        def want(self, goal):
            self.heard.clear()
            self.loop.post([self.percept(), Goal(goal=new_id(), want=read(goal))])

        def result(self):
            self.run_until(lambda: self.of(Result))
            return self.of(Result)[0]

        def of(self, kind):
            return [message for message in self.heard if isinstance(message, kind)]

        def _move(self):
            before = self.posture.copy()
            super()._move()
            moving = [(before - self.posture)[limb.indices].any() for limb in self.robot.limbs]
            self.together += all(moving)
            if all(moving) and self.together % 5 == 0:
                left = self.robot.limbs[0]
                apart = Clearance(self.robot, left, self.posture, (), {}, 0.0)
                assert not apart.collides(self.posture[left.indices])

    return Minded()


def far_apart(cell):
    cell.put("a", "workbench", (0, 0.05))
    cell.put("b", "stool")
    cell.want("(and (on a shelf) (on b cart))")


def foreseeing(cell, operator, then):
    step = Step(
        goal=new_id(),
        operator=read(operator),
        want=(),
        facts=(),
        then=Foreseen(operator=read(then)),
    )
    cell.loop.post([Goal(goal=step.goal, want=()), step])
    return cell.finish(step)


def distance(cell, name):
    hands = (limb.hand(cell.posture[limb.indices]).translation for limb in cell.robot.limbs)
    return min(np.linalg.norm(hand - cell.standing[name].centre) for hand in hands)


def test_the_arms_work_at_once_on_things_that_are_apart(minded):
    far_apart(minded)
    assert minded.result().status == "done"
    assert [minded.support(name) for name in "ab"] == ["shelf", "cart"]
    assert minded.together > 25 and minded.is_parked()


@pytest.mark.parametrize("seed", range(3))
def test_every_step_is_the_one_foreseen_and_the_arms_never_touch(minded, seed):
    rng, spots = Random(seed), [(x, y) for x in (-0.1, 0.08) for y in (-0.2, -0.08, 0.03)]
    for name, spot in zip("abc", rng.sample(spots, 3), strict=True):
        minded.put(name, "workbench", spot, yaw=rng.uniform(0, 1.5))
    minded.want("(and (on a stool) (in b bin) (on c stool))")
    assert minded.result().status == "done"
    steps = minded.of(Step)
    assert [it.then and it.then.operator for it in steps] == [
        *(it.operator for it in steps[1:]),
        None,
    ]
    assert all(it.done for it in minded.of(Outcome)) and minded.is_parked()
    assert [minded.support(name) for name in "abc"] == ["stool", "bin", "stool"]


def test_a_foreseen_step_saves_the_halt_between_two(new_cell):
    def seconds(first):
        cell = new_cell()
        cell.put("a", "workbench")
        assert first(cell).done and cell.do("(place (on a stool))").done
        return cell.clock

    halting = seconds(lambda cell: cell.do("(pick a)", want="(on a stool)"))
    assert (
        seconds(lambda cell: foreseeing(cell, "(pick a)", "(place (on a stool))")) < halting - 0.2
    )


def test_the_fingers_wait_for_the_step_and_another_may_come_instead(cell):
    cell.put("a", "workbench")
    cell.put("b", "stool")
    assert foreseeing(cell, "(pick a)", "(pick b)").done
    cell.run_for(3.0)
    assert distance(cell, "b") < 0.03 and list(cell.held) == ["left"]
    assert cell.do("(place (on a workbench))").done
    assert cell.support("b") == "stool" and cell.is_parked()


def test_a_thing_that_has_moved_meanwhile_is_planned_for_anew(cell):
    cell.put("a", "workbench")
    cell.put("b", "stool")
    foreseeing(cell, "(pick a)", "(pick b)")
    cell.put("b", "stool", (0.0, -0.1))
    cell.loop.post([cell.percept()])
    assert cell.do("(pick b)").done


def test_no_arm_sets_off_on_a_forecast_once_something_has_come_into_view(cell):
    cell.put("a", "workbench")
    cell.loop.post([Intrusion(points=[(0.9, -0.9, 0.8)])])
    assert foreseeing(cell, "(pick a)", "(place (on a stool))").done
    assert cell.is_parked()


def test_no_arm_sets_off_for_a_goal_that_has_been_replaced(minded):
    minded.put("a", "workbench")
    minded.want("(on a stool)")
    minded.run_for(0.5)
    minded.loop.post([Goal(goal=new_id(), want=read("(holding i a)"))])
    minded.run_until(lambda: len(minded.of(Result)) == 2)
    minded.run_for(2.0)
    left = minded.robot.limbs[0]
    assert left.hand(minded.posture[left.indices]).translation[1] > 0.1


@pytest.mark.parametrize("moment", [0.6, 1.7, 2.4, 3.3])
def test_a_stop_holds_both_arms_and_the_next_goal_starts_cleanly(minded, moment):
    far_apart(minded)
    minded.run_for(moment)
    minded.loop.post([Stop()])
    assert minded.result().status == "stopped"
    minded.run_for(0.8)
    held, grips = minded.posture.copy(), len(minded.of(Grip))
    minded.run_for(0.5)
    assert np.allclose(minded.posture, held) and len(minded.of(Grip)) == grips
    minded.want("(and (on a shelf) (on b cart))")
    assert minded.result().status == "done" and minded.is_parked()


@pytest.mark.parametrize("moment", [0.3, 1.6, 2.2, 3.0])
def test_both_arms_wait_for_an_intruder_and_go_on(minded, moment):
    far_apart(minded)
    minded.run_for(moment)
    hands = [limb.hand(minded.posture[limb.indices]).translation for limb in minded.robot.limbs]
    minded.loop.post([Intrusion(points=[tuple(it + np.array([0.1, 0, 0])) for it in hands])])
    minded.run_for(2.0)
    minded.loop.post([Intrusion()])
    assert minded.result().status == "done" and minded.is_parked()
    assert all(it.done for it in minded.of(Outcome))
