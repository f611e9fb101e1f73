"""The whole body: arms, and fingers that take, feel and let go."""

from collections.abc import Callable, Iterator

import numpy as np

from sal_ros.innerese import spell
from sal_ros.manipulation.acts import Act, MishapError
from sal_ros.manipulation.arms import Arms
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import JointReading, Request
from sal_ros.manipulation.plans import Hold
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.timing import move_fingers
from sal_ros.messages import Message
from sal_ros.messages.executor import Grasping, Grip
from sal_ros.messages.memory import Notice
from sal_ros.world.things import Thing, Vector

EMPTY = 0.004
"""Closed fingers that are less than this many metres from their end stop hold nothing."""
PULLED = 0.15
"""A thing that leaves the fingers with an intruder this near has been taken, not dropped."""
STIRRED = 0.001
"""Fingers that have closed by less than this have not yet heard their command."""
PINCH = 0.15
"""The share of their travel by which a squeeze starts ahead of the fingers, so as not to relax."""
STILL_FINGERS = 0.01
"""Metres a second."""


class Body(Arms):
    def __init__(self, robot: Robot, submit: Callable[[Request], None]) -> None:
        super().__init__(robot, submit)
        self.grasping: dict[str, Grasping] = {}
        """What each arm last went for."""
        self.slipped: set[str] = set()
        """The names of what has slipped from the fingers since the last Outcome."""
        self.offering: Limb | None = None
        """The arm that is held out to a person."""

    def is_shut(self, limb: Limb) -> bool:
        """Nothing fits between its fingers."""
        return limb.gap(self.posture) < limb.arm.gripper.closed_gap + EMPTY

    def feel(self, reading: JointReading) -> Iterator[Message]:
        """Take in a reading, and report whatever has slipped from the fingers."""
        self.senses.feel(reading)
        for limb in self.robot.limbs:
            if limb.name in self.holds and self.is_shut(limb):
                if limb is self.offering and self._is_near(
                    limb, self.posture[limb.indices], PULLED
                ):
                    yield self._let_go(limb, None, taken=True)
                    continue
                self.undisturbed = False
                self.slipped.add(self.holds[limb.name].load.name)
                if self.holds[limb.name].guessed:
                    yield Notice(text=f"My {spell(limb.gripper)} is empty now.")
                yield self._let_go(limb, None)

    def await_fingers(self) -> Act[None]:
        """They finish a stroke whatever has become of whoever asked for it."""
        fingers = np.concatenate([limb.fingers for limb in self.robot.limbs])
        yield from self._settle(fingers, STILL_FINGERS, lambda: True, 0.0)

    def spread(self, limb: Limb, gap: float) -> Act[float]:
        """Start the fingers towards a gap, and return how many seconds they will take."""
        trajectory = move_fingers(limb, self.posture, gap)
        yield from self.submit(trajectory)
        return trajectory.duration

    def go_for(self, limb: Limb, hold: Hold, thing: Thing) -> Grasping:
        """Note what the fingers will close on."""
        self.grasping[limb.name] = Grasping(
            goal=self.goal,
            arm=limb.name,
            thing=thing,
            depth=hold.depth,
            aside=hold.offset[:2],
            plain=hold.load.is_plain,
            heap=hold.load.heap or 0.0,
        )
        return self.grasping[limb.name]

    def squeeze(self, limb: Limb) -> Act[bool]:
        """Close fingers that may be holding something already, and return whether they are."""
        gripper = limb.arm.gripper
        tighter = limb.gap(self.posture) - PINCH * (gripper.opening - gripper.closed_gap)
        stroke = move_fingers(limb, limb.posed(self.posture, gap=tighter), 0.0)
        yield from self.submit(stroke)
        yield from self._settle(
            limb.fingers, STILL_FINGERS, lambda: self.is_shut(limb), stroke.duration
        )
        return not self.is_shut(limb)

    def close(self, limb: Limb) -> Act[bool]:
        """Close the fingers, and return whether something is between them.

        A stop leaves fingers to finish, so this and `release` see them through.
        """
        start = limb.gap(self.posture)
        duration = yield from self.spread(limb, 0.0)
        closed = yield from self._settle(
            limb.fingers, STILL_FINGERS, lambda: limb.gap(self.posture) < start - STIRRED, duration
        )
        return closed and not self.is_shut(limb)

    def take(self, limb: Limb, hold: Hold, found: Thing | None = None) -> Grip:
        """Count the thing as held."""
        self.holds[limb.name] = hold
        return Grip(
            goal=self.goal,
            gripper=limb.gripper,
            thing=hold.thing,
            held=True,
            depth=hold.depth,
            aside=hold.offset[:2],
            found=found,
        )

    def release(
        self, limb: Limb, gap: float, position: Vector | None = None, taken: bool = False
    ) -> Act[None]:
        """Open the fingers, leaving what they hold at the position, or to whoever has `taken` it.

        Raises MishapError if they keep hold of it.
        """
        start = limb.gap(self.posture)
        gap = min(max(gap, start + 2 * EMPTY), limb.arm.gripper.opening)
        duration = yield from self.spread(limb, gap)
        opened = yield from self._settle(
            limb.fingers, STILL_FINGERS, lambda: limb.gap(self.posture) > gap - EMPTY, duration
        )
        if limb.name not in self.holds:
            return
        if not opened and limb.gap(self.posture) < start + EMPTY:
            self._heed_stop()
            # Fingers that something blocks may have loosened, and would never tell of a loss.
            yield from self.squeeze(limb)
            raise MishapError(f"{limb.my('gripper')} did not open")
        yield self._let_go(limb, position, taken)

    def _let_go(self, limb: Limb, position: Vector | None, taken: bool = False) -> Grip:
        thing = self.holds.pop(limb.name).thing
        return Grip(
            goal=self.goal,
            gripper=limb.gripper,
            thing=thing,
            held=False,
            position=position,
            taken=taken,
        )
