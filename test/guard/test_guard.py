import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from sal_ros.guard.guard import Guard
from sal_ros.manipulation.motion import Request
from sal_ros.manipulation.timing import move_fingers
from sal_ros.messages.decision import Result
from sal_ros.messages.dialogue import Goal, Stop
from sal_ros.messages.envelope import Restarted
from sal_ros.messages.executor import Outcome
from sal_ros.messages.guard import Arming, Halted, Verdict
from sal_ros.messages.memory import Notice

WANT = ("on", "a", "b")


def reasons(messages, kind=Halted):
    return [message.reason for message in messages if isinstance(message, kind)]


def test_a_stop_voids_the_goals_that_have_not_ended():
    guard, stop = Guard(), Stop()
    guard.receive(Result(goal="overtaken", want=WANT, status="done"))
    for goal in ("overtaken", "ended", "present", "queued"):
        guard.receive(Goal(goal=goal, want=WANT))
    guard.receive(Result(goal="ended", want=WANT, status="done"))
    (halted,) = guard.receive(stop)
    assert (halted.id, halted.voided) == (stop.id, ("present", "queued"))
    assert guard.stop()[0].voided == ()


def test_the_symbolic_guard_does_without_pinocchio():
    code = "import sys, sal_ros.nodes.guard; sys.exit('pinocchio' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_real_motors_move_only_for_a_command_given_after_enable(new_rig):
    rig = new_rig(armed=False)
    assert rig.refusal(rig.swing()) == "my motors are disabled" and not rig.sent
    rig.guard.enable(True)
    assert rig.refusal(rig.swing()) == "I was stopped"
    rig.set_goal("next")
    assert rig.refusal(rig.swing(), "next") == ""


def test_disarming_stops_and_arming_resumes_nothing(rig):
    rig.refusal(rig.swing())
    rig.run(0.8)
    halted, arming = rig.guard.enable(False)
    assert halted.voided == ("g",) and not arming.armed
    rig.run(0.6)
    held = rig.angles
    rig.guard.enable(True)
    rig.run(1.0)
    assert (rig.angles == held).all() and rig.refusal(rig.swing()) == "I was stopped"


def test_a_stop_brakes_one_arm_holds_the_other_and_leaves_the_fingers(rig):
    rig.refusal(rig.swing())
    rig.run(0.8)
    rig.sent.clear()
    rig.guard.stop()
    rig.guard.stop()
    rig.run(1.0)
    left, right = rig.left.arm.topic, rig.right.arm.topic
    assert [topic for topic, _ in rig.sent] == [left, right, left]
    (_, braking), _, (_, hold) = rig.sent
    assert braking.stops and (braking.positions[-1] == rig.angles).all()
    assert (hold.stamp, hold.positions.tolist()) == (0.0, [rig.angles.tolist()])
    assert rig.guard.armed and not rig.body.unsafe


def test_another_stop_repeats_the_hold_rather_than_follow_a_sagging_arm(rig):
    rig.guard.stop()
    rig.run(0.3)
    rig.body.jammed, rig.body.posture = True, rig.left.posed(rig.robot.parked, np.full(6, 0.005))
    rig.run(0.02)
    rig.guard.stop()
    assert len(rig.sent) == 4 and not any(hold.positions.any() for _, hold in rig.sent)


def test_a_stop_never_pulls_an_arm_back_to_an_old_joint_state(rig):
    rig.refusal(rig.swing())
    rig.run(0.8)
    rig.run(0.3, guarded=False)
    rig.sent.clear()
    rig.guard.stop()
    assert not rig.sent
    rig.run(0.02)
    assert rig.sent[0][1].positions[0] == pytest.approx(rig.angles, abs=0.005)
    rig.run(1.0)
    assert not (rig.body.unsafe or rig.body.moving)


def test_a_stop_during_a_check_is_not_overridden_by_it(rig, monkeypatch):
    monkeypatch.setattr("sal_ros.guard.motors.objection", lambda *_: rig.guard.stop() and "")
    assert rig.refusal(rig.swing()) == "I was stopped"
    assert all(len(motion.times) == 1 for _, motion in rig.sent)


@pytest.mark.parametrize("dialogue_answers", [True, False])
def test_a_reflex_holds_at_once_and_the_stop_is_told_once(rig, dialogue_answers):
    rig.refusal(rig.swing())
    rig.run(0.8)
    rig.said += rig.guard.flinch()
    assert all(motion.stops for _, motion in rig.sent[-2:])
    rig.said += rig.guard.submit(Request("next", "g", rig.swing()))
    assert not rig.said
    rig.said += rig.guard.receive(Stop()) if dialogue_answers else []
    rig.run(3.0)
    halted, verdict = rig.said
    assert (halted.voided, verdict.refusal) == (("g",), "I was stopped")


@pytest.mark.parametrize(
    ("signal", "seconds", "reason"),
    [
        ("joints", 0.5, "no joint states are coming from my left arm"),
        ("camera", 3.0, "my camera is sending no pictures"),
        ("decision", 5.0, "my decision node is silent"),
    ],
)
def test_silence_stops_and_disarms_it_until_it_is_enabled(rig, signal, seconds, reason):
    rig.silent.add(signal)
    rig.run(seconds - 0.4)
    rig.refusal(rig.swing())
    rig.run(0.3)
    assert rig.guard.armed
    rig.run(2.0)
    assert [type(message) for message in rig.said] == [Halted, Arming, Notice]
    assert reasons(rig.said) == [reason] and rig.guard.condition().level == "error"
    assert not rig.body.moving and rig.angles[0] > -0.3 and not rig.body.unsafe
    rig.guard.enable(True)
    assert not rig.guard.armed and rig.guard.objection_to_arming() == reason
    rig.silent.clear()
    rig.run(1.0)
    assert not rig.guard.armed
    rig.guard.enable(True)
    assert rig.guard.armed and rig.refusal(rig.swing()) == "I was stopped"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda reading: replace(reading, stamp=7.0),
        lambda reading: replace(reading, positions=reading.positions | {"left_elbow": np.nan}),
    ],
)
def test_joint_states_that_say_nothing_new_count_as_silence(rig, spoil):
    reading = rig.body.reading
    rig.body.reading = lambda: spoil(reading())
    rig.run(0.6)
    assert reasons(rig.said) == ["no joint states are coming from my left arm"]


def test_a_guard_that_was_frozen_does_not_go_on_when_it_thaws(rig):
    rig.refusal(rig.swing())
    rig.run(0.4)
    rig.run(10.0, guarded=False)
    rested = rig.angles
    rig.run(1.0)
    assert not rig.guard.armed and (rig.angles == rested).all()


def test_a_blocked_arm_is_held_and_disarmed(rig):
    rig.refusal(rig.swing())
    rig.run(0.8)
    rig.body.jammed = True
    rig.run(0.7)
    assert reasons(rig.said) == ["my left arm is not where it was told to be"]
    assert not rig.guard.armed and rig.sent[-2][1].positions.tolist() == [rig.angles.tolist()]


def test_a_simulation_arms_itself_again_after_a_fault_but_not_after_a_person(new_rig):
    rig = new_rig(armed=False, guard={"simulated": True})
    rig.silent.add("camera")
    rig.run(4.0)
    assert not rig.guard.armed
    rig.silent.clear()
    rig.run(0.1)
    assert rig.guard.armed and rig.refusal(rig.swing()) == "I was stopped"
    rig.guard.enable(False)
    rig.run(1.0)
    assert not rig.guard.armed


@pytest.mark.parametrize(("node", "armed"), [("executor", False), ("memory", True)])
def test_a_restart_of_a_node_that_matters_disarms_it(rig, node, armed):
    rig.guard.receive(Restarted(node=node))
    assert rig.guard.armed == armed


def test_a_repeated_or_late_request_moves_nothing(rig):
    fingers = move_fingers(rig.left, rig.robot.parked, 0.01)
    assert rig.refusal(fingers, id="step.0") == ""
    assert rig.refusal(fingers, id="step.0") == "I have been asked for that motion before"
    rig.guard.receive(Outcome(id="step", goal="g", operator=("pick", "a"), done=False))
    assert rig.refusal(fingers, id="step.1") == "the motion was asked for too late"
    assert len(rig.sent) == 1


def test_a_stop_also_bars_a_goal_that_ended_before_its_step_had_begun(rig):
    rig.guard.receive(Result(goal="g", want=WANT, status="declined"))
    rig.guard.stop()
    assert rig.refusal(rig.swing()) == "I was stopped"


def test_a_new_guard_waits_for_a_goal_that_is_on_its_way_but_resumes_no_old_one(rig):
    rig.start_guard(simulated=True)
    assert not rig.guard.submit(Request("old", "g", rig.swing()))
    rig.run(5.1)
    assert [m.refusal for m in rig.said] == ["the motion serves no goal that I know of"]
    assert not rig.guard.submit(Request("early", "new", rig.swing())) and not rig.sent
    (verdict,) = rig.set_goal("new")
    assert isinstance(verdict, Verdict) and not verdict.refusal and rig.sent


def test_a_dry_run_checks_each_motion_after_the_last_and_sends_nothing(new_rig):
    rig = new_rig(guard={"dry_run": True})
    there = rig.swing()
    assert "does not start where" in rig.refusal(there.backwards(), id="step.0")
    assert rig.refusal(there, id="step.1") == rig.refusal(there.backwards(), id="step.2") == ""
    rig.guard.stop()
    rig.run(1.0)
    assert not rig.sent and not rig.guard.armed


def test_a_forward_gripper_is_led_along_its_stroke(new_rig, rig):
    arm = rig.left.arm
    arm = arm.model_copy(update={"gripper": arm.gripper.model_copy(update={"kind": "forward"})})
    rig = new_rig(arms=(arm,))
    assert rig.refusal(move_fingers(rig.left, rig.robot.parked, 0.08)) == ""
    rig.run(0.3)
    rig.guard.stop()
    rig.run(1.0)
    steps = np.diff([m.positions[0, 0] for topic, m in rig.sent if topic == arm.gripper.topic])
    assert steps.min() >= 0 and steps.max() < 1.6 * 0.02 * rig.left.finger_speeds[0]
    assert rig.left.gap(rig.body.posture) == pytest.approx(0.08)
