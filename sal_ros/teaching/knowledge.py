"""What people have taught, as the journal last listed it."""

from pydantic import ValidationError

from sal_ros.innerese import Expr
from sal_ros.language.intents import FRAGMENTS
from sal_ros.language.lexicon import Lexicon
from sal_ros.language.reader import read
from sal_ros.language.skills import vocabulary
from sal_ros.language.words import words_of
from sal_ros.messages.memory import ORDER_KEY, TASK_KEY, Lesson, Lessons, Taught, Untaught
from sal_ros.reply import Reply
from sal_ros.teaching.phrasebook import Phrasebook
from sal_ros.teaching.procedures import Procedure, StandingOrder
from sal_ros.teaching.standing import Standing
from sal_ros.teaching.tasks import Demonstration, Task
from sal_ros.world.actions import NO_SKILLS
from sal_ros.world.things import Names

Change = Taught | Untaught


class Knowledge:
    def __init__(self) -> None:
        self.name = ""
        """What the robot has been christened."""
        self.skills = NO_SKILLS
        self.standing = Standing()
        self.phrasebook = Phrasebook(self._meaning)
        self.tasks: dict[str, Task | Procedure] = {}
        self.orders: dict[str, StandingOrder] = {}
        self.unreadable: set[str] = set()
        """The keys of tasks that are damaged or too new, which must not be overwritten."""
        self.drafts: dict[str, tuple[Demonstration, ...]] = {}
        """Lessons that have led to no agreed goal yet. They last until the robot ends."""
        self.refuted: set[tuple[str, Expr]] = set()
        """Each task's key with a goal that its teacher said no to."""
        self._read: dict[str, Lesson] = {}

    def restore(self, message: Lessons) -> list[Reply]:
        """Stand on these. Gives a Reply for each that is newly found unreadable."""
        self.name = message.name
        self.standing.follow(message)
        complaints = self.phrasebook.restore(message.lessons)
        lessons = self.standing.under(TASK_KEY, ORDER_KEY)
        before, self._read = self._read, {it.key: it for it in lessons}
        self.tasks = {key: task for key, task in self.tasks.items() if key in self._read}
        self.orders = {key: order for key, order in self.orders.items() if key in self._read}
        self.unreadable &= set(self._read)
        for key, lesson in self._read.items():
            try:
                if before.get(key) != lesson:
                    self._load(lesson)
            except ValidationError:
                self.unreadable.add(key)
                complaints.append(Reply("task-damaged", lesson=lesson.text))
        return complaints

    def lexicon(self, things: Names = (), rewording: bool = True) -> Lexicon:
        tasks = tuple(task.phrase for task in self.tasks.values())
        verbs = vocabulary(self.skills).commanding | {phrase[0] for phrase in tasks}
        if not rewording:
            return Lexicon(things, tasks=tasks, verbs=verbs, skills=self.skills)
        taught = (it.phrase for it in self.phrasebook.lessons if it.scope != "words")
        verbs |= {phrase[0] for phrase in taught}
        return Lexicon(
            things, words_of(self.name), tasks, verbs, self.phrasebook.reword, self.skills
        )

    def wording_changes(self) -> list[Change]:
        return [
            Taught(key=key, text=item.text, body=item.body) if item else Untaught(key=key)
            for key, item in self.phrasebook.changes().items()
        ]

    def _load(self, lesson: Lesson) -> None:
        """Raises ValidationError."""
        if lesson.key.startswith(ORDER_KEY):
            self.orders[lesson.key] = StandingOrder.model_validate_json(lesson.body)
            return
        try:
            self.tasks[lesson.key] = Task.model_validate_json(lesson.body)
        except ValidationError:
            self.tasks[lesson.key] = Procedure.model_validate_json(lesson.body)

    def _meaning(self, text: str) -> object:
        """Whatever the world; None unless the text is a whole order or question."""
        parts = read(text, self.lexicon(rewording=False))
        vague = ("unread", "remark", "courtesy", "state", "define", "hedged")
        if parts[0].kind in FRAGMENTS or any(part.kind in vague for part in parts):
            return None
        unplaced = any(
            it.parts[0][0] == "move" for part in parts for it in part.of_kind("order")[:1]
        )
        return None if unplaced else tuple(part.readings for part in parts)
