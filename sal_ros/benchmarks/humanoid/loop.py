"""The humanoid's faculty and gate on a simulated body, in that body's time and without ROS."""

from collections.abc import Callable, Iterable
from typing import Protocol

import numpy as np

from sal_ros.humanoid.faculty import Humanoid
from sal_ros.humanoid.gate import HumanoidGate
from sal_ros.humanoid.people import People
from sal_ros.humanoid.senses import Joints, Odometry, Reading, Walk
from sal_ros.manipulation.motion import Trajectory
from sal_ros.messages import Message
from sal_ros.messages.dialogue import Command
from sal_ros.messages.humanoid import Finished
from sal_ros.robot.profile import Surface
from sal_ros.robot.setting import Setting

TIME_LIMIT = 240.0


class Simulator(Protocol):
    def read(self) -> Reading: ...

    def walk(self, walk: Walk, /) -> None: ...

    def move(self, trajectory: Trajectory, /) -> None: ...


class HumanoidLoop:
    def __init__(
        self,
        simulator: Simulator,
        setting: Setting,
        surfaces: Iterable[Surface] = (),
        seed: int = 0,
        people: People | None = None,
        approval: bool = False,
    ) -> None:
        self._simulator = simulator
        self.now = 0.0
        self.said: list[Message] = []
        self.gate = HumanoidGate(simulator.walk, simulator.move, self._clock, self._clock)
        rng = np.random.default_rng(seed)
        self.humanoid = Humanoid(
            setting, surfaces, self.gate, people or People(), rng, approval=approval
        )
        self.advance()
        self.tell(self.gate.halt(armed=True))
        self.wait(1.0)

    def tell(self, message: Message) -> None:
        self.said += self.humanoid.receive(message.model_copy(update={"stamp": self.now}))

    def advance(self) -> None:
        """Up to the next reading of odometry."""
        while True:
            reading = self._simulator.read()
            if isinstance(reading, Joints):
                self.gate.feel(reading)
            if isinstance(reading, Odometry):
                self.now = reading.stamp
                self.gate.watch()
                self.said += [*self.humanoid.tick(self.now), *self.humanoid.sense(reading)]
                return
            self.said += self.humanoid.sense(reading)

    def wait(self, seconds: float, until: Callable[[], object] = lambda: False) -> None:
        deadline = self.now + seconds
        while self.now < deadline and not until():
            self.advance()

    def answer(self, command: Command) -> Finished | None:
        return next((m for m in self.said if isinstance(m, Finished) and m.id == command.id), None)

    def do(self, command: Command, limit: float = TIME_LIMIT) -> Finished:
        """Order it, and wait for the end. It is stopped after `limit` seconds."""
        self.tell(command)
        self.wait(limit, until=lambda: self.answer(command))
        if not self.answer(command):
            self.tell(self.gate.halt(armed=True))
        finished = self.answer(command)
        assert finished
        return finished

    def _clock(self) -> float:
        return self.now
