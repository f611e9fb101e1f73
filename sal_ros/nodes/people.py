"""The people node: a webcam's pictures in, who is there out. A humanoid does this for itself."""

import time
from math import inf

import cv2
from sensor_msgs.msg import Image

from sal_ros.faculty import Condition
from sal_ros.home import open_home
from sal_ros.humanoid.people import FaceFinder, People, View
from sal_ros.nodes.faculty_node import FacultyNode
from sal_ros.nodes.pictures import ImageSubscription
from sal_ros.nodes.spin import spin
from sal_ros.perception.frames import colour_of

SILENCE = 5.0


class PeopleNode(FacultyNode):
    def __init__(self) -> None:
        super().__init__("people")
        home, finder = open_home(self.parameter("home", "")), FaceFinder.declared(self.parameter)
        self._people = People(home, self.parameter("learning", True), finder)
        self._interval, self._seen_at = 1 / self.parameter("frame_rate", 1.5), -inf
        self._topic = self.parameter("webcam", "")
        ImageSubscription(self, self._topic, self._see)
        self.host(self._people)

    def condition(self) -> Condition:
        if time.monotonic() > self._seen_at + self._interval + SILENCE:
            return Condition("warn", f"no pictures come on {self._topic}")
        return super().condition()

    def _see(self, image: Image) -> None:
        if time.monotonic() >= self._seen_at + self._interval:
            self._seen_at = time.monotonic()
            with self.surviving():
                view = View.of_webcam(image.width, image.height)
                self.send(self._people.see(colour_of(image), view, time.time()))


def main() -> None:
    cv2.setNumThreads(1)
    spin(PeopleNode, pictures=True)


if __name__ == "__main__":
    main()
