"""A stand-in for NAOqi, served over real qi on loopback.

Each method has the types of NAOqi 2.8's API reference, so qi itself refuses a call that would not
fit. ALValue is qi's Dynamic.
"""

import threading
import time

import numpy as np
import pytest
import qi

from sal_ros.humanoid.anatomy import JOINTS

qi.logging.setLevel(qi.logging.FATAL)

VOID, BOOL, INT, FLOAT, TEXT, ANY = qi.Void, qi.Bool, qi.Int32, qi.Float, qi.String, qi.Dynamic
IMAGE = "(iiiiiiriffff)"
"""An image's twelve fields, spelt out so that its pixels travel as a raw buffer."""
SIGNATURES = {
    "ALMotion": {
        "wakeUp": (BOOL,),
        "robotIsWakeUp": (BOOL,),
        "getStiffnesses": (qi.List(FLOAT), ANY),
        "move": (VOID, FLOAT, FLOAT, FLOAT),
        "moveTo": (BOOL, FLOAT, FLOAT, FLOAT, ANY),
        "stopMove": (BOOL,),
        "setMoveArmsEnabled": (VOID, BOOL, BOOL),
        "setAngles": (VOID, ANY, ANY, FLOAT),
        "getAngles": (qi.List(FLOAT), ANY, BOOL),
        "getBodyNames": (qi.List(TEXT), TEXT),
        "getRobotPosition": (qi.List(FLOAT), BOOL),
    },
    "ALAutonomousLife": {"getState": (TEXT,), "setState": (VOID, TEXT)},
    "ALMemory": {"getListData": (ANY, ANY)},
    "ALSonar": {"subscribe": (VOID, TEXT), "unsubscribe": (VOID, TEXT)},
    "ALVideoDevice": {
        "subscribeCamera": (TEXT, TEXT, INT, INT, INT, INT),
        "getImageRemote": (IMAGE, TEXT),
        "getSubscribers": (ANY,),
        "unsubscribe": (BOOL, TEXT),
    },
    "ALAudioDevice": {
        "setClientPreferences": (VOID, TEXT, INT, INT, INT),
        "subscribe": (VOID, TEXT),
        "unsubscribe": (VOID, TEXT),
    },
    "ALTextToSpeech": {"say": (VOID, TEXT), "stopAll": (VOID,)},
    "ALSystem": {"systemVersion": (TEXT,)},
}
WALKING = {"ALMotion.move", "ALMotion.moveTo"}
MOVING = {*WALKING, "ALMotion.wakeUp", "ALMotion.setAngles", "ALAutonomousLife.setState"}


class StandIn:
    """Records each call, and answers it from `answers`: a value, or a function of the arguments."""

    def __init__(self):
        self.calls = []
        self.angles = dict.fromkeys([*JOINTS, "LKneePitch"], 0.0)
        self.picture = np.random.default_rng(0).integers(256, size=(240, 320, 3), dtype=np.uint8)
        self.sonars = {"Left": 0.5, "Right": 5.0}
        self.hushed = threading.Event()
        edges = (0.532, 0.416, -0.532, -0.416)
        self.answers = {
            "ALMotion.wakeUp": lambda: self._stiffen(1.0),
            "ALMotion.robotIsWakeUp": True,
            "ALMotion.getStiffnesses": lambda _: [self._stiffness] * len(self.angles),
            "ALMotion.moveTo": True,
            "ALMotion.stopMove": True,
            "ALMotion.getBodyNames": list(self.angles),
            "ALMotion.getAngles": lambda *_: list(self.angles.values()),
            "ALMotion.setAngles": lambda n, a, _: self.angles.update(zip(n, a, strict=True)),
            "ALMotion.getRobotPosition": [3.0, 4.0, 1.0],
            "ALAutonomousLife.getState": "solitary",
            "ALMemory.getListData": lambda keys: [self.sonars[key.split("/")[3]] for key in keys],
            "ALVideoDevice.subscribeCamera": lambda name, *_: f"{name}_0",
            "ALVideoDevice.getImageRemote": (
                320,
                240,
                3,
                11,
                0,
                0,
                self.picture.tobytes(),
                0,
                *edges,
            ),
            "ALVideoDevice.getSubscribers": [],
            "ALVideoDevice.unsubscribe": True,
            "ALTextToSpeech.stopAll": self.hushed.set,
            "ALSystem.systemVersion": "2.8.7.4",
        }
        self.port, self._stiffness = 0, 1.0
        self.switch_on()

    def switch_on(self):
        self.session = qi.Session()
        self.session.listenStandalone(f"tcp://127.0.0.1:{self.port}")
        self.port = int(str(self.session.endpoints()[0]).rpartition(":")[2])
        for service, methods in SIGNATURES.items():
            bound = {name: self._method(service, name, *types) for name, types in methods.items()}
            self.session.registerService(service, qi.multiThreaded()(type(service, (), bound))())

    def switch_off(self):
        self.session.close()

    def fall(self):
        """Its fall manager cuts the motors, and its sensors go on."""
        self._stiffen(0.0)

    def _stiffen(self, stiffness):
        self._stiffness = stiffness
        return True

    def asked(self, method):
        return [arguments for name, arguments in list(self.calls) if name == method]

    def motions(self):
        return [name for name, _ in list(self.calls) if name in MOVING]

    def told_to_stand(self):
        """Whether its walk ended at a velocity of zero. The last two calls may have crossed."""
        orders = [call for call in list(self.calls) if call[0] in WALKING]
        return ("ALMotion.move", (0, 0, 0)) in orders[-2:]

    def sound(self, samples):
        """Send 16-bit samples to the subscriber, as ALAudioDevice does."""
        (name,) = self.asked("ALAudioDevice.subscribe")[-1]
        data = np.array(samples, "<i2").tobytes()
        self.session.service(name).processRemote(1, len(samples), [0, 0], data)

    def _method(self, service, name, result, *parameters):
        def method(_, *arguments):
            self.calls.append((f"{service}.{name}", arguments))
            answer = self.answers.get(f"{service}.{name}")
            return answer(*arguments) if callable(answer) else answer

        return qi.bind(result, list(parameters), name)(method)


@pytest.fixture
def nao():
    robot = StandIn()
    yield robot
    robot.hushed.set()
    robot.switch_off()


@pytest.fixture
def until():
    def wait(condition, meanwhile=lambda: time.sleep(0.01)):
        deadline = time.monotonic() + 60
        while not (result := condition()):
            assert time.monotonic() < deadline
            meanwhile()
        return result

    return wait
