from sal_ros.client import SymbolicRobot
from sal_ros.dialogue.callers import Call, Callers


class Programs:
    """Several calls are made before the robot has dealt with any."""

    def __init__(self, robot):
        self.robot, self.callers, self.results = robot, Callers(robot.dialogue), {}

    def send(self, messages):
        self.robot.loop.post(messages, self.robot.dialogue)

    def call(self, text):
        call = Call(text, "", lambda result: self.results.setdefault(text, result))
        self.send(self.callers.add(call))
        return call

    def statuses(self):
        while messages := self.robot.loop.settle():
            for message in messages:
                self.callers.follow(message)
            self.send(self.callers.proceed())
        return {text: result.status for text, result in self.results.items()}


def test_a_call_that_was_waiting_does_not_answer_anothers_question():
    with SymbolicRobot() as robot:
        programs = Programs(robot)
        programs.call("move the tire")
        programs.call("the workbench")
        assert programs.statuses() == {"move the tire": "asked", "the workbench": "refused"}
        assert robot.do("move the tire").reason.endswith("?")
        assert robot.do("the workbench").ok


def test_a_stop_drops_the_calls_that_wait_but_a_cancel_does_not():
    with SymbolicRobot() as robot:
        programs = Programs(robot)
        first, second = map(programs.call, ("put the jug on the stool", "pick up the jug"))
        programs.call("pick up the tire")
        programs.send(programs.callers.cancel(second) + programs.callers.cancel(first))
        assert list(programs.statuses().values()) == ["stopped", "stopped", "done"]
        programs.results.clear()
        for text in ("put the jug on the stool", "pick up the jug", "stop"):
            programs.call(text)
        statuses = programs.statuses()
        assert (statuses["put the jug on the stool"], statuses["pick up the jug"]) == (
            "stopped",
            "refused",
        )


def test_a_speaker_holds_for_one_call():
    with SymbolicRobot() as robot:
        robot.do("my name is Bob")
        assert robot.do("who am I?", speaker="ann").said == ("You are Ann.",)
        assert robot.do("who am I?").said == ("You are Bob.",)
