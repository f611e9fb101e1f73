"""`sal bench speech PATH`: spoken commands, real stops and silences, and the wait for a reply."""

from sal_ros.benchmarks.speech.accuracy import commands
from sal_ros.benchmarks.speech.latency import speed
from sal_ros.benchmarks.speech.restraint import decoys, pauses
from sal_ros.benchmarks.speech.stopping import over_its_voice, recordings

PARTS = {
    "recordings": recordings,
    "commands": commands,
    "decoys": decoys,
    "pauses": pauses,
    "echo": over_its_voice,
    "speed": speed,
}
