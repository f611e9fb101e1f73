"""Tasks taught in English to the whole robot, on the symbolic body."""

from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import torch

from sal_ros.benchmarks.intervals import percentile
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.teaching import cell
from sal_ros.benchmarks.teaching.classroom import Outcome, Robot, show
from sal_ros.benchmarks.teaching.curriculum import (
    OUTSIDE,
    TASKS,
    TAUGHT_WITH,
    TESTED_WITH,
    Exercise,
    Room,
    Setter,
    draw,
)
from sal_ros.benchmarks.trials import Trials
from sal_ros.language import english

MAX_LESSONS = 3
FIRST_SEED = 100
"""Lower seeds were used while the costs of induction were chosen."""
PRACTICE = 6
"""Scenes in which the teacher watches for a mistake before being satisfied."""


def tasks(run: Run) -> None:
    """Each pupil learns all the tasks, one after another, and is then restarted."""
    pupil = partial(_pupil, scenes=run.size(15, quick=4))
    pupils = run.trials("tasks", range(FIRST_SEED, FIRST_SEED + 3), pupil, quick=1)
    taught = {name: Trials(it["tasks"][name] for it in pupils) for name in TASKS}
    _report(run, "Taught by guidance", "Task", taught)
    kept = Trials(pupils.of("kept"))
    rows = [(skill, kept.proportion(skill)) for skill in kept[0]]
    run.table("After all the lessons and a restart", ("Skill", "Done unaided"), rows)


def procedures(run: Run) -> None:
    """Each has pupils of its own, which are restarted before they are examined."""
    pupils, scenes = run.size((3, 15), quick=(1, 3))
    taught = {}
    for at, (name, exercise) in enumerate(cell.EXERCISES.items()):
        seeds = range(FIRST_SEED + at * pupils, FIRST_SEED + (at + 1) * pupils)
        pupil = partial(procedure_pupil, exercise, scenes)
        taught[name] = run.trials(f"procedure-{at}", seeds, pupil)
    _report(run, "Procedures", "Procedure", taught)


def _report(run: Run, title: str, what: str, taught: dict[str, Trials]) -> None:
    rows = [
        (name, ", ".join(str(len(it["lessons"])) for it in pupils), pupils.proportion("done"))
        for name, pupils in taught.items()
    ]
    rows.append(("All", "", Trials.pooled(taught.values()).proportion("done")))
    run.table(title, (what, "Lessons, for each pupil", "Done unaided in new scenes"), rows)


def procedure_pupil(exercise: cell.Exercise, scenes: int, seed: int) -> Record:
    """The teacher says yes to every question, and teaches it again after each mistake."""

    def enter(robot: Robot, kinds: tuple[str, ...]) -> tuple[cell.Cell, cell.Teller]:
        room = cell.draw(kinds, rng)
        robot.enter(room.scene)
        return room, partial(cell.tell, robot, room)

    rng, lessons, streak = Random(seed), list[list[str]](), 0
    with TemporaryDirectory() as home:
        with _robot(Path(home)) as robot:
            while len(lessons) < MAX_LESSONS and streak < PRACTICE:
                if not streak:
                    room, say = enter(robot, cell.TAUGHT_WITH)
                    lessons.append([])
                    for line in exercise.lesson(room):
                        while (turn := say(line)).status == "proposed":
                            lessons[-1], line = [*lessons[-1], line, *turn.said], "yes"
                        lessons[-1] += [line, *turn.said]
                streak = streak + 1 if exercise.trial(*enter(robot, cell.TAUGHT_WITH)) else 0
        with _robot(Path(home)) as robot:
            done = [exercise.trial(*enter(robot, cell.TESTED_WITH)) for _ in range(scenes)]
    return {"lessons": lessons, "done": done}


def outside(run: Run) -> None:
    """The teacher says no to every proposal, since none can be right."""
    cases = {name: partial(_in_vain, setter) for name, setter in OUTSIDE.items()}
    rows = [
        (name, *(f"{it.total(key)} of {len(it)}" for key in ("first", "admitted", "kept")))
        for name, it in run.groups("outside", range(10), cases, quick=2).items()
    ]
    header = ("Task", "Finds no goal at once", "Within three lessons", "Kept anything")
    run.table("Tasks outside the language", header, rows)


def speed(run: Run) -> None:
    def lessons(seed: int) -> Record:
        robot, rng = _robot(), Random(seed)
        taught = (outcome for setter in TASKS.values() for outcome in _teach(robot, setter, rng))
        return {"seconds": [outcome.seconds for outcome in taught]}

    seconds = run.trials("speed", [0], lessons).of("seconds")
    row = (len(seconds), percentile(seconds, digits=2), f"{max(seconds):.2f}")
    run.table('Seconds from "that\'s it" to a kept task', ("Lessons", "Median", "Longest"), [row])


def _robot(home: Path | None = None) -> Robot:
    torch.set_num_threads(1)
    return Robot(home)


def _teach(robot: Robot, setter: Setter, rng: Random) -> list[Outcome]:
    """Ask for the task, and show it wherever the robot does not know it or gets it wrong.

    The teacher cannot read, and agrees to whatever the robot proposes first.
    """
    lessons: list[Outcome] = []
    streak = 0
    while len(lessons) < MAX_LESSONS and streak < PRACTICE:
        room, exercise = draw(setter, TAUGHT_WITH, rng)
        streak = streak + 1 if robot.attempts(room, exercise) else 0
        if not streak:
            robot.enter(room.scene)
            robot.say(f"let me show you how to {exercise.request}")
            lessons.append(show(robot, exercise, rng, agreeing=True))
    return lessons


def _pupil(seed: int, scenes: int) -> Record:
    def examine(robot: Robot, setter: Setter) -> list[bool]:
        return [robot.attempts(*draw(setter, TESTED_WITH, rng)) for _ in range(scenes)]

    rng = Random(seed)
    record: Record = {"tasks": {}}
    with TemporaryDirectory() as home:
        with _robot(Path(home)) as robot:
            for name, setter in TASKS.items():
                lessons = [[*it.proposals, it.last_word] for it in _teach(robot, setter, rng)]
                record["tasks"][name] = {"lessons": lessons, "done": examine(robot, setter)}
        with _robot(Path(home)) as robot:
            skills = {"The first task": next(iter(TASKS.values())), "Put X on Y": _shipped}
            record["kept"] = {name: examine(robot, setter) for name, setter in skills.items()}
    return record


def _shipped(room: Room, rng: Random) -> Exercise:
    thing, other = rng.sample(room.things, 2)
    fact = ("on", thing, rng.choice((other, *room.world.surfaces)))
    return Exercise(english.imperative(fact), [fact])


def _in_vain(setter: Setter, seed: int) -> Record:
    robot, rng = _robot(), Random(seed)
    lessons: list[Outcome] = []
    while len(lessons) < MAX_LESSONS and all(lesson.proposals for lesson in lessons):
        room, exercise = draw(setter, TAUGHT_WITH, rng)
        robot.attempts(room, exercise)
        lessons.append(show(robot, exercise, rng, agreeing=False))
    return {
        "lessons": [[*lesson.proposals, lesson.last_word] for lesson in lessons],
        "first": not lessons[0].proposals,
        "admitted": not lessons[-1].proposals,
        "kept": bool(
            robot.dialogue.talk.knowledge.tasks or robot.dialogue.talk.knowledge.phrasebook.lessons
        ),
    }


PARTS = {"tasks": tasks, "procedures": procedures, "outside": outside, "speed": speed}
