"""Stop and arming, which every body has, and the answer to every request for a motion."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from sal_ros.faculty import Condition, Faculty
from sal_ros.guard import watchdog
from sal_ros.guard.dry_run import ImaginedBody, account
from sal_ros.guard.goals import Goals
from sal_ros.guard.watchdog import Watchdog
from sal_ros.innerese import Expr
from sal_ros.manipulation.motion import JointReading, Request
from sal_ros.messages import Message, new_id
from sal_ros.messages.dialogue import Stop
from sal_ros.messages.envelope import Heartbeat, Restarted
from sal_ros.messages.executor import DryRunReport, Grasping
from sal_ros.messages.guard import Arming, Halted, Seeing, Squeezing, Verdict
from sal_ros.messages.humanoid import Permit
from sal_ros.messages.memory import Notice
from sal_ros.messages.perception import Intrusion, Percept
from sal_ros.robot.profile import Timeouts

if TYPE_CHECKING:
    from sal_ros.guard.motors import Motors

AWAIT_GOAL = 5.0
"""Seconds to wait for a Goal that a request has overtaken."""
AWAIT_STOP = 2.0
"""And for dialogue's Stop, after a reflex."""
MAX_WAITING = 8
DISABLED = "my motors are disabled"
DRY_RUN = "this is a dry run"


class Gate(Protocol):
    """To a humanoid's motors."""

    @property
    def permit(self) -> Permit: ...

    def halt(self, armed: bool) -> Permit: ...


class Guard(Faculty):
    """`feel`, `flinch` and `stop` may be called from a second thread, and wait for no check."""

    def __init__(
        self,
        motors: "Motors | None" = None,
        gate: Gate | None = None,
        *,
        timeouts: Timeouts = Timeouts(),  # noqa: B008
        simulated: bool = False,
        dry_run: bool = False,
        steady: Callable[[], float] = time.monotonic,
    ) -> None:
        """Real motors start disarmed. The symbolic body has neither `motors` nor a `gate`."""
        self._motors, self._gate, self._steady = motors, gate, steady
        self._harmless = simulated or not (motors or gate)
        self._dry_run = dry_run
        self._disarmed = DRY_RUN if dry_run else "" if self._harmless else DISABLED
        """Why, as a clause; empty while armed."""
        self._tripped = False
        self._imagined = ImaginedBody()
        self._watchdog = Watchdog(timeouts, motors.parts if motors else (), bool(gate), steady)
        self._goals = Goals()
        self._grasping: dict[str, Grasping] = {}
        self._lives: dict[str, str] = {}
        self._waiting: deque[tuple[Request, float]] = deque()
        self._void_at, self._void_reason = math.inf, ""
        self._lock = threading.RLock()
        self.names: tuple[Expr, ...] = ()
        """Of the things in sight, since one may be called a "stop sign"."""
        if gate and not dry_run:
            gate.halt(self.armed)

    @property
    def armed(self) -> bool:
        return not self._disarmed

    @property
    def busy(self) -> bool:
        """A motor is moving, or is about to."""
        motors = self._motors
        return bool((motors or self._gate) and self._goals.working) or bool(
            motors and motors.moving
        )

    def status(self) -> list[Message]:
        with self._lock:
            fingers = [Squeezing(arms=self._motors.squeezing)] if self._motors else []
            permit = [self._gate.permit] if self._gate else []
            return [self._arming(), *self._grasping.values(), *fingers, *permit]

    def condition(self) -> Condition:
        values = {"armed": self.armed, "dry_run": self._dry_run}
        if self.armed:
            return Condition("ok", "armed", values)
        reason = self._disarmed if self._tripped else self._watchdog.missing() or self._disarmed
        return Condition("error" if self._tripped else "warn", f"disarmed: {reason}", values)

    def receive(self, message: Message) -> list[Message]:
        said: list[Message] = []
        with self._lock:
            self._goals.follow(message)
            match message:
                case Stop():
                    said = self.stop(cause=message)
                case Heartbeat(node="decision"):
                    said = self.hear(watchdog.DECISION)
                case Seeing():
                    said = self.hear(watchdog.CAMERA)
                case Grasping():
                    self._grasping[message.arm] = message
                case Percept():
                    self.names = tuple(thing.name for thing in message.things)
                case Intrusion() if self._motors:
                    self._motors.intruders.see(message.points, message.things)
                    said += self._motors.keep_apart()
                case Restarted() if message.node not in ("memory", "guard"):
                    if self._motors and message.node == "perception":
                        self._motors.intruders.see(())
                    said = (self.flinch if self._harmless else self.trip)(message.reason)
                case DryRunReport():
                    told = Notice(goal=message.goal, text=account(message))
                    said = [told, *self.stop(f"{DRY_RUN}, so nothing has moved")]
        return said + self._answer()

    def tick(self, now: float) -> list[Message]:
        """`now` is ignored: the wall clock can be set, and the steady one cannot."""
        with self._lock:
            said = self._watch()
            said += self._motors.keep_apart() if self._motors else ()
            if self._goals.suspended and self._steady() > self._void_at:
                said += self.stop(self._void_reason)
            # Nobody stands by a simulation to call `enable`. What was stopped stays stopped.
            if self._tripped and self._harmless and not self._watchdog.overdue():
                said += [*self.enable(True), Notice(text="I am ready for a new command.")]
        return said + self._answer()

    def hear(self, signal: str) -> list[Message]:
        """One of the watchdog's signals has come, though perhaps too late."""
        with self._lock:
            said = self._watch()
            self._watchdog.hear(signal)
            return said

    def meet(self, node: str, life: str) -> list[Message]:
        """A node of the body's own has sent a joint state. What an earlier life carried ends."""
        with self._lock:
            last, self._lives[node] = self._lives.get(node, life), life
            return [] if last == life else self.trip(Restarted(node=node).reason)

    def feel(self, reading: JointReading) -> list[Message]:
        assert self._motors
        with self._lock:
            parts = self._motors.news(reading)
            said = self._watch()
            for part in parts:
                self._watchdog.hear(watchdog.numbness(part))
            fault = self._motors.feel(reading, parts)
            return said + self.trip(fault) if fault else said

    def flinch(self, reason: str = "") -> list[Message]:
        """Hold at once, and leave the telling to dialogue's Stop, unless that fails to come."""
        with self._lock:
            if not self._goals.suspended:
                self._void_at, self._void_reason = self._steady() + AWAIT_STOP, reason
            self._goals.suspend()
            return self._halt()

    def stop(self, reason: str = "", cause: Message | None = None) -> list[Message]:
        """Hold everything, and void every goal that has not ended."""
        answer, speaker = (cause.id, cause.speaker) if cause else (new_id(), "")
        with self._lock:
            permit = self._halt()
            voided = self._goals.void()
            return [Halted(id=answer, speaker=speaker, voided=voided, reason=reason), *permit]

    def trip(self, fault: str) -> list[Message]:
        """Stop and disarm for a fault, which is a clause."""
        with self._lock:
            if not self.armed:
                return []
            self._disarmed, self._tripped = fault, True
            said = [*self.stop(fault), self._arming()]
        if not self._harmless:
            said.append(Notice(text="My motors stay disabled until someone enables them."))
        return said

    def objection_to_arming(self) -> str:
        """As a clause; empty if `enable` would arm it."""
        with self._lock:
            if self._dry_run:
                return DRY_RUN
            return self._watchdog.overdue() if self._harmless else self._watchdog.missing()

    def enable(self, armed: bool) -> list[Message]:
        """Arm, unless there is an objection, or stop and disarm. Arming resumes nothing."""
        with self._lock:
            said: list[Message] = []
            if armed and not self.armed and not self.objection_to_arming():
                self._disarmed, self._tripped = "", False
                # A command that was given to a disarmed robot must not set off now.
                if self._goals.live:
                    said = self.stop("my motors were disabled when I was given that command")
                elif self._gate:
                    said = [self._gate.halt(True)]
            elif not armed and not self._dry_run:
                was_armed, self._disarmed, self._tripped = self.armed, DISABLED, False
                said = self.stop("my motors were disabled") if was_armed else []
            return [*said, self._arming()]

    def submit(self, request: Request) -> list[Message]:
        """Each gets one Verdict, in order: at once, unless its Goal or a Stop may be on its way."""
        self._waiting.append((request, self._steady() + AWAIT_GOAL))
        return self._answer()

    def _answer(self) -> list[Message]:
        verdicts: list[Message] = []
        while self._waiting:
            request, deadline = self._waiting[0]
            early = self._steady() < deadline and self._goals.is_unheard_of(request.goal)
            in_doubt = early or request.goal in self._goals.suspended
            if in_doubt and len(self._waiting) < MAX_WAITING:
                break
            self._waiting.popleft()
            verdicts += self._try(request)
        return verdicts

    def _try(self, request: Request) -> list[Message]:
        """Set the motion going, or say why not."""

        def verdict(refusal: str) -> list[Message]:
            return [Verdict(id=request.id, goal=request.goal, refusal=refusal)]

        if (motors := self._motors) is None:
            return verdict("I have no motors")
        if (posture := motors.senses.posture) is None:
            return verdict("I cannot feel where my joints are")
        if self._dry_run:
            posture = self._imagined.posture(request, posture)
        with self._lock:
            refusal = self._objection(request, motors)
            loads = {arm: it.reach for arm, it in self._grasping.items()}
        # The slow part holds no lock, so a stop can come in the meantime, and is looked for again.
        refusal = refusal or motors.objection(request.trajectory, posture, loads)
        with self._lock:
            refusal = refusal or self._objection(request, motors)
            self._goals.answered(request, moves=not refusal)
            if not refusal and self._dry_run:
                self._imagined.move(motors.robot, request.trajectory)
            elif not refusal:
                return [*verdict(""), *motors.drive(request, loads)]
        return verdict(refusal)

    def _objection(self, request: Request, motors: "Motors") -> str:
        if self._dry_run:
            return self._goals.objection(request)
        if not self.armed:
            return f"{DISABLED}, since {self._disarmed}" if self._tripped else DISABLED
        return self._goals.objection(request) or motors.hindrance(request.trajectory)

    def _watch(self) -> list[Message]:
        return self.trip(fault) if self.armed and (fault := self._watchdog.overdue()) else []

    def _halt(self) -> list[Message]:
        if self._dry_run:
            return []
        if self._motors:
            self._motors.hold()
        return [self._gate.halt(self.armed)] if self._gate else []

    def _arming(self) -> Arming:
        return Arming(armed=self.armed, reason=self._disarmed, dry_run=self._dry_run)
