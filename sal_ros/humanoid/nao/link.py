"""Keeps a NAO connected, and its senses and voice on threads where they cannot hold up a stop."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from sal_ros.faculty import Condition
from sal_ros.humanoid.nao.motors import Motors
from sal_ros.humanoid.nao.naoqi import NaoError, Naoqi, import_qi
from sal_ros.humanoid.nao.sensors import FRAME_RATE, Sensors
from sal_ros.humanoid.nao.voice import Ear, Voice
from sal_ros.humanoid.senses import Reading

DRIVING = 0.05
FEELING = 0.1
RETRY = 1.0
"""Periods, in seconds."""
FALLEN = "my humanoid has switched its motors off, as it does after a fall"


def probe(host: str, port: int) -> str:
    """The version of the robot's system. Nothing moves. Raises NaoError."""
    with closing(Naoqi(host, port)) as naoqi:
        return str(naoqi.call("ALSystem.systemVersion"))


class Link:
    """Commands go to `motors` and `voice`. Readings and sound come on the link's own threads."""

    def __init__(
        self,
        host: str,
        port: int,
        report: Callable[[Reading], None],
        ear: Ear | None = None,
        dry_run: bool = False,
        alarm: Callable[[str], None] = lambda _: None,
    ) -> None:
        """In a dry run the motors are told nothing at all. Raises NaoError if qi is missing.

        `alarm` is given a clause that says why the guard must disarm.
        """
        import_qi()
        self._alarm = alarm
        self.motors, self.voice, self._sensors = Motors(), Voice(ear), Sensors()
        self.watching = False
        """Whether anyone wants the camera's pictures."""
        self._robot, self._report, self._dry_run = (host, port), report, dry_run
        self._naoqi: Naoqi | None = None
        self._state = Condition("warn", f"Connecting to NAO at {host}.")
        self._closed, self._broken = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._keep_connected, name="nao")
        self._thread.start()

    def condition(self) -> Condition:
        return self._state

    def hush(self) -> None:
        """Cut its speech short."""
        if naoqi := self._naoqi:
            with suppress(NaoError):
                self.voice.hush(naoqi)

    def close(self) -> None:
        """Stop the walk and leave. NAO stays standing."""
        self._closed.set()
        self._thread.join()

    def _keep_connected(self) -> None:
        while not self._closed.is_set():
            try:
                self._serve(Naoqi(*self._robot))
            except NaoError as error:
                self._state = Condition("error", str(error))
            except Exception as error:  # It answered with something that its manual does not.
                self._state = Condition("error", f"I cannot use NAO's answer: {error!r}.")
            self._closed.wait(RETRY)

    def _serve(self, naoqi: Naoqi) -> None:
        """Until the link is closed or a job fails, whose error is then raised."""
        self._broken.clear()
        # The connection closes first, which ends the calls for which the threads wait.
        with ThreadPoolExecutor(3) as pool, closing(naoqi):
            try:
                if not self._dry_run:
                    self.motors.connect(naoqi)
                self._sensors.connect(naoqi)
                self.voice.connect(naoqi)
                self._naoqi, self._state = naoqi, Condition("ok", "Connected to NAO.")
                jobs = ((self._feel, FEELING), (self._look, 1 / FRAME_RATE), (self._speak, FEELING))
                running = [pool.submit(self._repeat, job, naoqi, period) for job, period in jobs]
                # This thread alone talks to the motors, so no command can overtake the last stop.
                while not self._closed.wait(DRIVING):
                    self.motors.drive(naoqi)
                    for job in running:
                        if job.done():
                            job.result()
            finally:
                self._naoqi = None
                self._broken.set()
                for part in (self.motors, self.voice, self._sensors):
                    with suppress(NaoError):
                        part.disconnect(naoqi)

    def _repeat(self, job: Callable[[Naoqi], None], naoqi: Naoqi, period: float) -> None:
        while not self._broken.wait(period):
            job(naoqi)

    def _feel(self, naoqi: Naoqi) -> None:
        if self.motors.has_gone_limp(naoqi):
            self._alarm(FALLEN)
        joints = self._sensors.joints(naoqi)
        # Silent joints make the guard disarm, so that a person has to arm it for this connection.
        if not self.motors.overdue:
            self._report(joints)
        self._report(self._sensors.odometry(naoqi))
        for echo in self._sensors.echoes(naoqi):
            self._report(echo)

    def _look(self, naoqi: Naoqi) -> None:
        if self.watching and (sight := self._sensors.sight(naoqi)):
            self._report(sight)

    def _speak(self, naoqi: Naoqi) -> None:
        # A sentence that fails, as one that is cut short may, is no reason to drop the body.
        with suppress(NaoError):
            self.voice.speak(naoqi)
