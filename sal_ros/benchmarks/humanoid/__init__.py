"""The humanoid in Gazebo: rooms crossed, its place, gaze and pointing, people, stop and speed."""

from sal_ros.benchmarks.humanoid.faces import faces
from sal_ros.benchmarks.humanoid.laboratory import aim, placing, stop
from sal_ros.benchmarks.humanoid.people import people
from sal_ros.benchmarks.humanoid.rooms import rooms
from sal_ros.benchmarks.humanoid.speed import speed

PARTS = {
    "rooms": rooms,
    "placing": placing,
    "aim": aim,
    "people": people,
    "stop": stop,
    "speed": speed,
}
DATA_PARTS = {"faces": faces}
