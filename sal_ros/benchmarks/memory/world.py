"""Days of a household's life, with the truth about them kept apart from the robot's memory."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from sal_ros.benchmarks.memory.household import FAR, SURFACES, Happening, Household
from sal_ros.innerese import Expr, spell
from sal_ros.memory.periods import DAY
from sal_ros.messages.memory import Taught

THINGS = ("oil jug", "tire", "red block", "blue block", "green cup", FAR)
PEOPLE = ("Ann", "Bob", "Carol", "Dev")


@dataclass(frozen=True)
class Order:
    person: str
    thing: Expr
    place: Expr
    happenings: list[Happening]


class World(Household):
    def __init__(self, home: Path, rng: Random) -> None:
        super().__init__(home, THINGS, rng, drops=0.08)
        self.rng = rng
        self.things.remove(FAR)
        self.name = "SAL"
        self.person = ""
        self.orders: list[Order] = []
        self.trails: dict[Expr, list[Expr]] = defaultdict(list)
        """The places where each thing has rested, in order."""
        self.parting_views: dict[str, dict[Expr, Expr]] = {}
        self.remarks: dict[str, Counter[str]] = defaultdict(Counter)
        self._followed = 0
        self._follow()
        self.arrive(rng.choice(PEOPLE))

    def go_on(self) -> None:
        """Something happens: mostly a task, now and then a new speaker, a meddler or a night."""
        self.now += self.rng.uniform(30, 300)
        happenings = (self.order, self.change_speaker, self.meddle, self.remark, self.sleep)
        self.rng.choices(happenings, weights=(12, 3, 2, 2, 1))[0]()

    def order(self, thing: Expr | None = None, place: Expr | None = None) -> Order:
        if thing is None or place is None:
            thing, place = self.errand()
        start = len(self.log)
        self.say(f"put the {spell(thing)} on the {spell(place)}")
        return self.conclude(thing, place, start)

    def errand(self) -> tuple[Expr, Expr]:
        """A thing, and a place where it is not."""
        thing = self.rng.choice(self.things)
        places = [*SURFACES, *SURFACES, *self.things]
        here = (thing, self.body.world.supports[thing])
        return thing, self.rng.choice([place for place in places if place not in here])

    def conclude(self, thing: Expr, place: Expr, start: int) -> Order:
        """Note an order whose deeds begin at this place in the log."""
        if self.dialogue.talk.agenda.stuck:
            self.say("never mind")
        self._follow()
        self.orders.append(Order(self.person, thing, place, self.log[start:]))
        return self.orders[-1]

    def leave(self) -> None:
        self.say("goodbye")
        self.parting_views[self.person] = dict(self.body.world.supports)

    def arrive(self, person: str) -> str:
        self.person = person
        return self.say(f"I am {person}")

    def change_speaker(self) -> None:
        self.leave()
        self.arrive(self.rng.choice([person for person in PEOPLE if person != self.person]))

    def meddle(self) -> None:
        thing = self.rng.choice([t for t in self.resting() if t != FAR])
        if thing not in self.body.world.loads:
            self.loop.post([self.body.meddle(thing, self.rng.choice(SURFACES))], self.body)
            self.loop.settle()
            self._follow()

    def remark(self, kind: str = "") -> None:
        kind = kind or self.rng.choice(("praised", "blamed"))
        self.say("well done" if kind == "praised" else "that was wrong")
        self.remarks[self.person][kind] += 1

    def teach(self, word: str) -> None:
        lesson = Taught(key=f"bench:{word}", text=f"{word} means put", speaker=self.person)
        self.loop.post([lesson])
        self.loop.settle()

    def sleep(self) -> None:
        """The robot is off until nine on the next day, or on the one after."""
        self.leave()
        self.loop.close()
        self.now = self.midnight() + self.rng.choice((1, 1, 2)) * DAY + 9 * 3600
        self.start()
        self._follow()
        self.arrive(self.rng.choice(PEOPLE))

    def midnight(self, days: int = 0) -> float:
        today = datetime.fromtimestamp(self.now).replace(hour=0, minute=0, second=0, microsecond=0)
        return (today + timedelta(days)).timestamp()

    def places_of(self, thing: Expr) -> list[Happening]:
        return [h for h in self.log if (h.kind, h.thing) == ("place", thing)]

    def _follow(self) -> None:
        put_down = [(h.thing, h.place) for h in self.log[self._followed :] if h.kind != "pick"]
        self._followed = len(self.log)
        for thing, place in [*put_down, *self.resting().items()]:
            if self.trails[thing][-1:] != [place]:
                self.trails[thing].append(place)
