"""The process of the functions, and what perception's percepts become."""

import time

import psutil
import pytest

from sal_ros.faculty import Faculty
from sal_ros.messages.decision import Step
from sal_ros.messages.envelope import Restarted
from sal_ros.messages.executor import Outcome
from sal_ros.messages.guard import Arming, Halted
from sal_ros.messages.perception import Percept, Reminder
from sal_ros.skills.beliefs import Believing
from sal_ros.skills.faculty import Skills
from sal_ros.skills.folder import SkillsFolder
from sal_ros.skills.runner import Runner
from sal_ros.world.things import Thing

STUBBORN = """
import pathlib, subprocess
def rinse(x):
    here = pathlib.Path(__file__).parent
    try:
        (here / "draft").write_text(str(subprocess.Popen(["sleep", "60"]).pid))
        (here / "draft").rename(here / "begun")
        time.sleep(60)
    finally:
        (here / "tidied").touch()
        time.sleep(60)
"""
STEP = Step(goal="g", operator=("rinse", "cup"), want=(), facts=())


@pytest.fixture
def skills(washing):
    with (washing / "skills.py").open("a") as file:
        file.write(STUBBORN)
    folder = SkillsFolder(washing)
    faculty = Skills(folder.skillset, Runner(folder.functions, folder.skillset.domain))
    yield faculty
    faculty.close()


@pytest.mark.parametrize(
    "before",
    [
        [],
        [Arming(armed=False)],
        [Arming(armed=False, dry_run=True)],
        [Arming(armed=True), Halted(voided=("g",))],
    ],
)
def test_only_an_armed_robot_starts_a_function_and_not_for_a_stopped_goal(skills, before):
    (outcome,) = (it for message in (*before, STEP) for it in skills.receive(message))
    assert not outcome.done and outcome.reason


@pytest.mark.parametrize(
    "news", [Halted(voided=("g",)), Arming(armed=False), Restarted(node="guard")]
)
def test_a_stop_ends_the_function_and_what_it_started(skills, washing, news):
    assert not [*skills.receive(Arming(armed=True)), *skills.receive(STEP)]
    while not (washing / "begun").exists():
        assert not list(skills.tick(time.time()))
    child = psutil.Process(int((washing / "begun").read_text()))
    (outcome,) = skills.receive(news)
    assert (outcome.id, outcome.done) == (STEP.id, False)
    assert (washing / "tidied").exists()
    assert not child.is_running() or child.status() == psutil.STATUS_ZOMBIE


class Camera(Faculty):
    def receive(self, message):
        return ()


def test_what_is_shut_in_is_remembered_though_the_camera_loses_it(washing):
    believing = Believing(Camera(), SkillsFolder(washing).skillset, [])
    drawer = Thing(id="d", name="drawer", fixed=True, container=True)

    def see(*names):
        things = (drawer, *(Thing(id=name, name=name) for name in names))
        facts = tuple(("in", name, "drawer") for name in names)
        (percept,) = believing.told([Percept(facts=facts, things=things)])
        return percept.facts, percept.states

    def use(verb):
        believing.receive(Step(operator=(verb, "drawer"), want=(), facts=()))
        during = see()
        believing.receive(Outcome(operator=(verb, "drawer"), done=True))
        return during

    inside = (("in", "cup", "drawer"),)
    assert see("cup") == use("shut") == (inside, ())
    assert see("lid") == use("open") == (inside, (("shut", "drawer"),))
    assert see() == ((), ())
    believing.receive(Reminder(things=(), states=(("clean", "cup"),)))
    assert see() == ((), (("clean", "cup"),))
