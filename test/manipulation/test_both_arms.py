"""The real decision over the executor: arms set off for the step that it foresees."""

from random import Random

import numpy as np
import pytest

from sal_ros.decision.faculty import Decision
from sal_ros.guard.motors import Controllers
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


def begin(cell, operator, then=None):
    then = then and Foreseen(operator=read(then))
    step = Step(goal="g", operator=read(operator), want=(), facts=(), then=then)
    cell.loop.post([Goal(goal=step.goal, want=()), step])
    return step


def do(cell, operator, then=None):
    return cell.finish(begin(cell, operator, then))


def is_struck(cell, name, seconds):
    end = cell.clock + seconds
    while cell.clock < end:
        cell.run_for(0.1)
        for limb in cell.robot.limbs:
            room = Clearance(cell.robot, limb, cell.posture, [cell.standing[name]], {}, 0.0)
            if room.collides(cell.posture[limb.indices]):
                return True
    return False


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
        assert first(cell).done and do(cell, "(place (on a stool))").done
        return cell.clock

    halting = seconds(lambda cell: cell.do("(pick a)", want="(on a stool)"))
    assert seconds(lambda cell: do(cell, "(pick a)", "(place (on a stool))")) < halting - 0.2


def test_the_fingers_wait_for_the_step_and_another_may_come_instead(cell):
    cell.put("a", "workbench")
    cell.put("b", "stool")
    assert do(cell, "(pick a)", "(pick b)").done
    cell.run_for(3.0)
    assert distance(cell, "b") < 0.03 and list(cell.held) == ["left"]
    assert do(cell, "(place (on a workbench))").done
    assert cell.support("b") == "stool" and cell.is_parked()


def test_a_thing_that_has_moved_meanwhile_is_planned_for_anew(cell):
    cell.put("a", "workbench")
    cell.put("b", "stool")
    do(cell, "(pick a)", "(pick b)")
    cell.put("b", "stool", (0.0, -0.1))
    cell.loop.post([cell.percept()])
    assert do(cell, "(pick b)").done


def test_no_arm_sets_off_on_a_forecast_once_something_has_come_into_view(cell):
    cell.put("a", "workbench")
    cell.loop.post([Intrusion(points=[(0.9, -0.9, 0.8)])])
    assert do(cell, "(pick a)", "(place (on a stool))").done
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


def test_a_stack_is_built_on_where_its_base_is_and_not_where_it_was_expected(cell):
    cell.put("a", "workbench")
    cell.put("b", "workbench", (0, -0.12))
    do(cell, "(pick a)", "(place (on a b))")
    cell.put("b", "workbench", (0.015, -0.12))
    cell.loop.post([cell.percept()])
    assert do(cell, "(place (on a b))").done
    assert abs(cell.standing["a"].centre[0] - cell.standing["b"].centre[0]) < 0.003


def test_a_name_that_has_passed_to_another_thing_takes_the_hand_with_it(cell):
    for name, on, at in (("a", "workbench", 0.0), ("b", "stool", 0.0), ("c", "stool", -0.11)):
        cell.put(name, on, (0, at))
    do(cell, "(pick a)", "(pick b)")
    percept, swap = cell.percept, {"b": "c", "c": "b"}

    def swapped(after=""):
        seen = percept(after)
        things = [it.model_copy(update={"name": swap.get(it.name, it.name)}) for it in seen.things]
        return seen.model_copy(update={"things": tuple(things)})

    cell.percept = swapped
    cell.loop.post([cell.percept()])
    assert do(cell, "(pick b)").done and cell.held["right"].name == "c"


def test_waiting_fingers_do_not_close_where_a_hand_has_come(cell):
    cell.put("a", "workbench")
    cell.put("b", "stool")
    do(cell, "(pick a)", "(pick b)")
    cell.run_for(2.0)
    cell.loop.post([Intrusion(points=[cell.standing["b"].centre])])
    begin(cell, "(pick b)")
    cell.run_for(2.0)
    assert list(cell.held) == ["left"]


def test_a_forecast_stays_void_though_the_intruder_has_left(cell):
    for name, at in (("a", (-0.1, 0.05)), ("base", (0.05, 0.0)), ("b", (0, -0.18))):
        cell.put(name, "workbench", at)
    do(cell, "(pick a)")
    begin(cell, "(place (on a base))", "(pick b)")
    cell.run_for(0.3)
    cell.put("jug", "b", size=(0.07, 0.07, 0.1))
    cell.loop.post([Intrusion(things=[(1.6, -1.2, 0.8)]), Intrusion(), cell.percept()])
    assert not is_struck(cell, "jug", 4.0)


def test_no_arm_sets_off_for_what_a_slipped_thing_may_lie_on(cell):
    cell.put("b", "workbench", (0, -0.17))
    cell.put("a", "b", size=(0.045, 0.045, 0.09))
    standing = dict(cell.standing)
    begin(cell, "(pick a)", "(pick b)")
    cell.run_until(lambda: any(isinstance(message, Grip) for message in cell.heard))
    cell.run_for(0.1)
    cell.standing, cell.held, cell._work_fingers = standing, {}, lambda *_: None
    cell.run_for(0.7)
    assert not is_struck(cell, "a", 3.0)


def test_a_refused_forecast_is_no_fault_of_the_present_step(cell, monkeypatch):
    monkeypatch.setattr(
        Controllers, "objection", lambda _, topic, part: "it is off" if "right" in part else ""
    )
    cell.put("a", "workbench")
    cell.put("b", "stool")
    assert do(cell, "(pick a)", "(pick b)").done and cell.is_parked()


def test_no_hand_goes_for_what_a_person_has_seen_to(minded):
    far_apart(minded)
    minded.run_until(lambda: minded.of(Step))
    first = minded.of(Step)[0].operator[1]
    minded.put(*(("b", "cart") if first == "a" else ("a", "shelf")))
    minded.loop.post([minded.percept()])
    assert minded.result().status == "done" and minded.is_parked()


def test_a_hand_parks_when_its_foreseen_step_will_not_come(cell):
    cell.put("a", "workbench")
    cell.put("b", "stool")
    do(cell, "(pick a)", "(pick b)")
    cell.loop.post([Result(goal="g", want=(), status="declined")])
    cell.run_for(4.0)
    assert cell.is_parked() and list(cell.held) == ["left"]


def test_nothing_is_let_go_over_a_bowl_that_has_been_taken_away(cell):
    cell.put("a", "workbench")
    bowl = {"size": (0.16, 0.16, 0.04), "container": True, "inside": (0.15, 0.15, 0.035)}
    cell.put("bowl", "workbench", (0, -0.16), **bowl)
    do(cell, "(pick a)")
    step = begin(cell, "(place (in a bowl))")
    cell.run_for(0.3)
    del cell.standing["bowl"]
    assert cell.finish(step).reason == "the bowl is no longer where it was" and cell.held
