"""A Question's Innerese, with its things, people and time found in what the robot knows."""

from dataclasses import dataclass, field, replace
from functools import reduce

from sal_ros.errors import SalError
from sal_ros.innerese import Expr, spell
from sal_ros.language import english
from sal_ros.language.describing import Describer
from sal_ros.language.english import is_gripper
from sal_ros.memory.life import Life
from sal_ros.memory.mind import Mind
from sal_ros.memory.names import words_in
from sal_ros.memory.periods import ALWAYS, Period, period_of
from sal_ros.world.relations import RELATIONS
from sal_ros.world.selectors import Scope, Selector
from sal_ros.world.state import World


class UnanswerableError(SalError):
    """Its message is the answer: what the robot does not know."""


@dataclass(frozen=True)
class Query:
    kind: str
    speaker: str
    now: float
    flags: frozenset[str] = frozenset()
    """The bare words among its parts: verbs such as `move`, and times such as `last`."""
    thing: Expr | None = None
    to: Expr | None = None
    origin: Expr | None = None
    """Where the thing was taken from."""
    people: tuple[str, ...] = ()
    period: Period = ALWAYS
    parts: dict[str, Expr] = field(default_factory=dict)
    """Whatever else it holds, by label; words with no label are under empty text."""

    @property
    def person(self) -> str:
        """Whom it is about: by default, whoever asks."""
        return self.people[0] if self.people else self.speaker

    @property
    def relation(self) -> str:
        """That in which the thing was to stand to `to`, unless it was to be on or in it."""
        return next((flag for flag in self.flags if flag in RELATIONS), "")


def queries_of(question: Expr) -> list[tuple[Expr, ...]]:
    """Each question of an `(and …)`. In "when, and how often, did you…" both get the deed."""
    listed = question[1:] if question[:1] == ("and",) else (question,)
    asked = [one if isinstance(one, tuple) and one else (one,) for one in listed or ("",)]
    if asked[0] in (("when",), ("how-often",)) and asked[-1][0] in ("when", "how-often"):
        asked[0] += asked[-1][1:]
    # "How do you feel, and why?": these answers always give their reason.
    if asked[1:] == [("why",)] and asked[0][0] in ("feeling", "doing", "regard", "opinion"):
        return asked[:1]
    return asked


def understand(question: tuple[Expr, ...], speaker: str, now: float, mind: Mind) -> Query:
    """Raises UnanswerableError if it names something that the robot has never known."""
    match question:
        # The grammar cannot tell a person from a thing.
        case ("where" | "where-was", ("thing", name), *rest) if _is_person(name, mind):
            question = ("where-met", ("person", name), "last", *rest)
        case ("when", "anyone", ("thing", name), *_) if _is_person(name, mind):
            question = ("met", ("person", name))  # "When did Ann leave?"
    query = Query(spell(question[0]), speaker, now)
    for part in question[1:]:
        query = _with(part, query, mind)
    return query


def known_as(life: Life, name: Expr) -> str | None:
    """The spelling under which the journal has a person of this name."""
    known = life.recall(["arrived", "asked", "heard", "met"]).tally("person")
    return next((p for p in known if p and words_in(p) == words_in(spell(name))), None)


def _is_person(name: Expr, mind: Mind) -> bool:
    return name not in mind.life.names and bool(known_as(mind.life, name))


def _with(part: Expr, query: Query, mind: Mind) -> Query:
    match part:
        case str(flag) | ("time", "first" | "last" | "earlier" | "before-that" as flag):
            return replace(query, flags=query.flags | {flag})
        case ("thing", words):
            return replace(query, thing=_thing(words, mind))
        case ("to", ("thing", words)):
            return replace(query, to=_thing(words, mind))
        case ("from", ("thing", words)):
            return replace(query, origin=_thing(words, mind))
        case ("person", who):
            return replace(query, people=(*query.people, _person(who, query, mind)))
        case ("time", "away"):
            return replace(query, period=_absence(query.speaker, query, mind))
        case ("time", ("away", ("person", absent))):
            return replace(query, period=_absence(_person(absent, query, mind), query, mind))
        case ("time", time):
            if (period := period_of(time, query.now)) is None:
                raise UnanswerableError(
                    'I do not know what time you mean; try "on Monday" or "three days ago"'
                )
            return replace(query, period=period)
        case ("order" | "topic" | "skill" as label, content):
            flags = query.flags | ({"skill"} & {label})
            return replace(query, flags=flags, parts={**query.parts, label: content})
        case ("before-deed" | "after-deed" as label, *inner):
            parts = {**query.parts, "deed": ("deed", *inner)}
            return replace(query, flags=query.flags | {label}, parts=parts)
        case ("wish" | "back" | "again" as label, *inner):
            query = replace(query, flags=query.flags | {label})
            return reduce(lambda so_far, child: _with(child, so_far, mind), inner, query)
    return replace(query, parts={**query.parts, "": part})


def _absence(person: str, query: Query, mind: Mind) -> Period:
    name = "you" if person == query.speaker else person
    if (left := mind.life.recall(["left"], person=person).last) is None:
        raise UnanswerableError(f"I do not remember {name} saying goodbye")
    return Period(left.stamp, ALWAYS.end, f" since {name} left")


def _person(who: Expr, query: Query, mind: Mind) -> str:
    if who == "me":
        return query.speaker
    if who == "him":
        if not (mind.topic and mind.topic.person):
            raise UnanswerableError("I do not know whom you mean")
        return mind.topic.person
    name = spell(who).removesuffix("'s")
    if (person := known_as(mind.life, name)) is None:
        raise UnanswerableError(f"I do not know anyone called {name.title()}")
    return person


def _thing(selector: Selector, mind: Mind) -> Expr:
    """A thing in view or, failing that, a remembered one."""
    if selector == "it":
        subject = mind.topic if mind.topic and mind.topic.things else mind.subject
        if subject is None or not subject.things:
            raise UnanswerableError('I do not know what "it" is')
        return subject.things[0]
    if selector in mind.world:
        return selector
    remembered = (name for name in mind.life.names if not is_gripper(name))
    past = World(dict.fromkeys([*remembered, *mind.located.places], ""))
    things = Scope(mind.world).select(selector) or Scope(past).select(selector)
    if not things:
        raise UnanswerableError(f"I do not remember {Describer().any_such(selector)}")
    if things[1:]:
        raise UnanswerableError(f"That could be {english.names(things[-6:], 'or')}; say which")
    return things[0]
