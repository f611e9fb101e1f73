"""A script: start a Memory on the given home, ask it questions, and print the figures as JSON.

Of the harness it imports only `timing`, since a robot does not load the libraries of the rest.
"""

import json
import sys
import time
from pathlib import Path
from random import Random

from sal_ros.benchmarks.timing import Stopwatch, peak_megabytes
from sal_ros.innerese import spell
from sal_ros.language.reader import read
from sal_ros.memory.faculty import Memory
from sal_ros.messages.dialogue import Heard, Question
from sal_ros.messages.memory import Answer

ROUNDS = 20
LINES = (
    "where was the {}?",
    "where was the {} before that?",
    "when did you last move the {}?",
    "how often did you move the {}?",
    "why did you move the {}?",
    "who told you to move the {}?",
    "where does the {} usually go?",
    "what happened after you moved the {}?",
    "what did you do yesterday?",
    "what did you do?",
    "what does this remind you of?",
    "let your mind wander",
    "what are you like?",
    "what did I just ask?",
    "how do you feel?",
    "I am Ann",
    "where does Ann think the {} is?",
    "goodbye",
)


def main(home: Path) -> None:
    memory = Memory(home)
    ready, start_cpu, life = time.time(), time.process_time(), memory.mind.life
    now = life.recall(["done"])[-1].stamp + 3600
    things, rng = list(life.recall(["placed"]).tally("thing")), Random(0)
    milliseconds, cpu = [], []
    for line in LINES * ROUNDS:
        text = line.format(spell(rng.choice(things)))
        list(memory.receive(Heard(text=text, stamp=now, speaker="Ann")))
        question = Question(question=read(text)[0].readings[0].parts[0], stamp=now, speaker="Ann")
        wall, own = Stopwatch(time.perf_counter), Stopwatch(time.thread_time)
        [answer] = memory.receive(question)
        milliseconds.append(wall.ms)
        cpu.append(own.ms)
        assert isinstance(answer, Answer)
    memory.close()
    figures = {"ready": ready, "nodes": len(life.network.events), "megabytes": peak_megabytes()}
    print(json.dumps({**figures, "start_cpu": start_cpu, "milliseconds": milliseconds, "cpu": cpu}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
