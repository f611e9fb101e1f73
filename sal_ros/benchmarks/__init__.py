"""What `sal bench` runs: a module each, whose `PARTS` maps names to functions of a Run.

All share one harness: `run` keeps trials and prints tables, `trials` and `intervals` make figures
of them, `timing` measures costs, `trial_robot` starts a robot, and `beliefs` scores its percepts.
"""

from typing import NamedTuple


class Benchmark(NamedTuple):
    summary: str
    data: str = ""
    """Help for the path that it takes, if it measures on other people's data."""
    optional: bool = False
    """It also runs with no path; with one, its parts are those of `DATA_PARTS`."""


BENCHMARKS = {
    "task": Benchmark("the spoken task, end to end: how often it succeeds"),
    "learner": Benchmark(
        "how well and how fast SAL learns, chooses and asks, or how it does on Blocksworld",
        "the blocksworld folder of ipc2023-learning/benchmarks",
        optional=True,
    ),
    "thesis": Benchmark("the SAL thesis' experiments, in its configuration and ours"),
    "pddl": Benchmark("PDDL domains, beside Fast Downward", "a folder of domains, or one domain's"),
    "seeing": Benchmark(
        "perception, on still scenes in Gazebo or on real frames",
        "a folder of frames of the Object Segmentation Database",
        optional=True,
    ),
    "workcell": Benchmark(
        "random scenes and goals in Gazebo, with noise and disturbances, or by nouns",
        "a folder of household models, each in a folder that is named by its noun",
        optional=True,
    ),
    "arms": Benchmark("UR5, Panda, Gen3 and SO-101: errands in Gazebo, and picks planned"),
    "memory": Benchmark("recall, questions, scale and crashes"),
    "rules": Benchmark("Table 6.13 of Pihlgren and Lallo, and beyond"),
    "teaching": Benchmark("tasks taught by a scripted teacher, then done in new scenes"),
    "minefield": Benchmark("TD-FALCON on the minefield task, with its learning curves"),
    "roaming": Benchmark("TD-FALCON steering the humanoid through rooms, in two dimensions"),
    "humanoid": Benchmark(
        "rooms crossed, people recognised, gaze and pointing in Gazebo, or faces in photographs",
        "a folder with neutral_front/ and smiling_front/ of the Face Research Lab London Set",
        optional=True,
    ),
    "faults": Benchmark("stop latency, nodes killed, and memory use over long runs"),
    "interfaces": Benchmark(
        "start-up, an order by terminal, topic, action and Python, and the cost of idling",
        "another checkout of sal_ros, to measure in turns with this one",
        optional=True,
    ),
    "console": Benchmark("what the console costs"),
    "speech": Benchmark("spoken commands, stops and silences", "a folder of Speech Commands WAVs"),
    "lay": Benchmark(
        "untrained people's orders, questions and rules, and the time to reply",
        "a JSON Lines file of labelled lines, in place of the shipped ones",
        optional=True,
    ),
    "commands": Benchmark("other people's commands, parsed", "a JSON Lines file of commands"),
}
