"""What people have taught, as the journal last listed it. Dialogue stores none of it itself."""

from contextlib import suppress

from pydantic import ValidationError

from sal_ros.innerese import Expr
from sal_ros.language import LanguageError, Scene, questions, readings, words_of
from sal_ros.language.bids import bids_in
from sal_ros.language.queries import query_readings
from sal_ros.language.questions.recognition import classify, is_command
from sal_ros.language.sentences import orders_in
from sal_ros.language.words import Words
from sal_ros.messages.memory import Lesson, Lessons
from sal_ros.teaching.calls import SLOT, Call, call_of, gist, is_description
from sal_ros.teaching.prohibitions import RULE_KEY, Rulebook
from sal_ros.teaching.tasks import TASK_KEY, Demonstration, Task
from sal_ros.wording import Phrasebook
from sal_ros.wording.lessons import LESSON_KEY


class Knowledge:
    def __init__(self) -> None:
        self.name = ""
        """What the robot has been christened."""
        self.lessons: dict[str, Lesson] = {}
        """Wordings, tasks and rules by their keys, oldest first."""
        self.phrasebook = Phrasebook(self._meaning)
        self.rulebook = Rulebook()
        self.tasks: dict[str, Task] = {}
        self.unreadable: set[str] = set()
        """The keys of tasks that are damaged or too new, which must not be overwritten."""
        self.drafts: dict[str, tuple[Demonstration, ...]] = {}
        """Lessons that have led to no agreed goal yet. They last until the robot ends."""
        self.refuted: set[tuple[str, Expr]] = set()
        """Each task's key with a goal that its teacher said no to."""

    def restore(self, message: Lessons) -> list[str]:
        """Stand on these alone. Gives a sentence for each that is newly found unreadable."""
        kinds = (LESSON_KEY, TASK_KEY, RULE_KEY)
        before = self.lessons
        self.lessons = {it.key: it for it in message.lessons if it.key.startswith(kinds)}
        self.name = message.name
        self.rulebook.follow(message)
        complaints = self.phrasebook.restore(message.lessons)
        self.tasks = {key: task for key, task in self.tasks.items() if key in self.lessons}
        self.unreadable &= set(self.lessons)
        for key, lesson in self.lessons.items():
            if key.startswith(TASK_KEY) and before.get(key) != lesson:
                try:
                    self.tasks[key] = Task.model_validate_json(lesson.body)
                except ValidationError:
                    self.unreadable.add(key)
                    complaints.append(f"My lesson that {lesson.text} is damaged or too new for me")
        return complaints

    @property
    def verbs(self) -> set[str]:
        """The first word of each taught phrase."""
        tasks = {task.phrase[0] for task in self.tasks.values()}
        return tasks | {wording.phrase[0] for wording in self.phrasebook.lessons}

    def called(self, clause: Words, scene: Scene) -> tuple[Task, Call] | None:
        """The task that the clause asks for; the one with the most words of its own, if several."""

        def specificity(task: Task) -> int:
            return sum(2 - (word == SLOT) for word in gist(task.phrase))

        for task in sorted(self.tasks.values(), key=specificity, reverse=True):
            if call := call_of(task.phrase, clause, lambda words: is_description(words, scene)):
                return task, call
        return None

    def clauses(self, words: Words, scene: Scene) -> list[Words]:
        """Cut at taught verbs too; none if the line is a question, a negation or a condition."""
        verbs = frozenset(task.phrase[0] for task in self.tasks.values())
        with suppress(LanguageError):
            return list(orders_in(words, scene.spelt, verbs))
        return []

    def is_order(self, text: str, scene: Scene) -> bool:
        """Whether the text, in the robot's own words, asks either body to move."""
        kind = classify(text, scene.names)
        return bool(
            is_command(text, scene.names)
            or bids_in(text, scene.spelt)
            or any(self.called(clause, scene) for clause in self.clauses(words_of(text), scene))
            or (kind and kind[0] == "request")
        )

    def understands(self, text: str, scene: Scene) -> bool:
        """Whether it is an order, a question or a remark."""
        names = scene.names
        asked = questions.recognise(text, names) or query_readings(words_of(text), names)
        return bool(asked) or self.is_order(text, scene)

    def _meaning(self, text: str) -> object:
        """Whatever the scene. Raises LanguageError."""
        words = words_of(text)
        try:
            parts = list(orders_in(words, frozenset()))
        except LanguageError:
            parts = []
        calls = [self.called(part, Scene()) for part in parts]
        if any(calls):
            pairs = zip(calls, parts, strict=True)
            return tuple(call[1] if call else readings(" ".join(part)) for call, part in pairs)
        asked = query_readings(words) or questions.recognise(text)
        return asked or bids_in(text, frozenset()) or readings(text)
