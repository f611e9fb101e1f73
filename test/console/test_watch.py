import pytest

from sal_ros.console.suggestions import suggestions
from sal_ros.console.watch import ATTENTION, SILENCE, SILENT, Watch
from sal_ros.faculty import Condition
from sal_ros.memory.chronicle import EPISODES, STRETCHES, chronicle
from sal_ros.messages import decode, encode
from sal_ros.messages.decision import Proposal, Result
from sal_ros.messages.dialogue import Command, Said
from sal_ros.messages.guard import Halted
from sal_ros.messages.humanoid import Approved, Finished, Held
from sal_ros.messages.memory import Erased
from sal_ros.resources import share
from sal_ros.study import Study

TASK = "put the oil jug on the stool"


def texts(watch):
    return [remark.text for remark in watch.talk]


def test_it_follows_the_talk_the_goal_and_the_choice(watched):
    robot = watched()
    robot.say(TASK)
    assert robot.watch.informed
    assert texts(robot.watch) == [TASK, "The oil jug is on the stool."]
    assert isinstance(robot.watch.deliberation, Result)
    assert robot.watch.choice.operator == ("place", ("on", ("oil", "jug"), "stool"))


def test_a_console_that_starts_late_gets_each_line_once(watched):
    robot, late = watched(), Watch(frozenset())
    robot.say(TASK)
    answer = robot.watch.talk[-1]
    late.receive(Said(text=answer.text, stamp=answer.stamp))
    late.receive(Said(text="Not in the journal yet."))
    late.receive(chronicle(robot.memory.mind))
    assert texts(late) == [TASK, answer.text, "Not in the journal yet."]


def test_an_erased_person_leaves_the_page(watched):
    robot = watched()
    robot.say("what do you see?", "I am Ann", "never move the tire", "pick up the tire", TASK)
    robot.watch.receive(overtaken := chronicle(robot.memory.mind))
    robot.say("forget me", "yes")
    robot.watch.receive(overtaken)
    robot.watch.receive(chronicle(robot.memory.mind))
    assert "what do you see?" in texts(robot.watch)
    assert "Ann" not in str((robot.watch.talk, robot.watch.chronicle, robot.watch.lessons))


def test_a_repeated_proposal_is_no_change_and_a_stop_withdraws_it():
    watch, proposal = Watch(frozenset()), Proposal(operator=("pick", "tire"), want="x", stamp=1.0)
    watch.receive(proposal)
    watch.receive(proposal.model_copy(update={"stamp": 3.0}))
    assert watch.deliberation == proposal
    watch.receive(Halted(voided=()))
    assert watch.deliberation is None


@pytest.mark.parametrize(
    "end", [Approved(id="b"), Finished(id="b", status="replaced"), Halted(voided=(), stamp=3.0)]
)
def test_the_humanoids_order_is_shown_for_as_long_as_it_waits(end):
    watch, command = (
        Watch(frozenset()),
        Command(id="b", verb="go", place=("low", "table"), stamp=2.0),
    )
    watch.receive(decode(encode(Held(id="b", command=command))))
    watch.receive(Finished(status="replaced"))
    watch.receive(Halted(voided=(), stamp=1.0))
    assert watch.held == command
    watch.receive(end)
    assert watch.held is None


def test_a_silent_node_is_down(watched):
    robot = watched()
    robot.watch.report("guard", Condition())
    assert [it.level for it in robot.watch.health.values()] == ["warn", "ok"]
    robot.now += SILENCE
    assert robot.watch.health == {"decision": SILENT, "guard": SILENT}


def test_memory_is_asked_only_after_news_and_for_an_open_page(watched):
    robot = watched()
    assert not robot.watch.renew()
    robot.watch.look()
    assert [robot.watch.renew(), robot.watch.renew()] == [True, False]
    robot.watch.receive(Erased(person=""))
    robot.now += ATTENTION
    assert not robot.watch.renew()
    robot.watch.look()
    assert robot.watch.renew()


def test_the_chronicle_has_episodes_people_and_help(watched):
    robot = watched(blank=True)
    robot.say("I am Ann", "stash means put", "never move the tire", TASK, TASK)
    command = Command(goal="walk", verb="go", place="stool")
    robot.loop.post(
        [command, Finished(id=command.id, goal="walk", status="failed", reason="it is shut")]
    )
    robot.loop.settle()
    life = decode(encode(chronicle(robot.memory.mind)))
    task, walk = life.episodes
    assert (task.task, task.person, task.ending, task.requests) == (TASK, "Ann", "done", 1)
    assert task.deeds[-1] == f"I {TASK}"
    assert (walk.task, walk.ending, walk.reason) == ("go to the stool", "failed", "it is shut")
    assert [(it.name, it.tasks, it.lessons) for it in life.people] == [("Ann", 1, 2)]
    taught = [(it.text, it.teacher) for it in robot.watch.lessons]
    assert taught == [('"stash" means "put"', "Ann"), ("I must never move the tire", "Ann")]
    assert [(it.tasks, it.requests) for it in life.stretches] == [(1, 1)]


def test_the_chronicle_does_not_grow_with_the_life(watched):
    robot = watched()
    robot.say(*["put the tire on the stool"] * 40)
    life = chronicle(robot.memory.mind)
    assert (len(life.episodes), len(life.stretches)) == (EPISODES, STRETCHES)
    assert sum(stretch.tasks for stretch in life.stretches) == 40


@pytest.mark.parametrize("scene", ["thesis", "workshop"])
def test_the_robot_understands_whatever_is_suggested(watched, scene):
    robot = watched(share() / "worlds" / "scenes" / f"{scene}.yaml")
    for at in (0, *[1] * 8):
        line = suggestions(robot.watch, Study())[at]
        robot.say(line)
        heard = robot.memory.mind.life.recall(["heard"]).last
        assert (heard.text, heard.detail["trouble"]) == (line, "")


def test_neither_the_suggestions_nor_help_offer_what_a_rule_forbids(watched):
    robot = watched()
    robot.say("never move the oil jug", "help")
    offers = suggestions(robot.watch, Study())[0], texts(robot.watch)[-1].split('"')[1]
    assert all(offer.startswith("put the tire") for offer in offers)


def test_a_robot_that_is_stuck_is_helped_by_the_suggestions(watched):
    robot = watched(blank=True)
    robot.say(TASK)
    for _ in range(2):
        robot.say(
            next(line for line in suggestions(robot.watch, Study()) if "workbench" not in line)
        )
    assert texts(robot.watch)[-1] == "The oil jug is on the stool."
