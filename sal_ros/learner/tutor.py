"""One SAL as another's teacher (section 4.1). Nothing but English passes between them."""

import re
from random import Random

from sal_ros.domains.catalogue import parse_help
from sal_ros.domains.domain import Teacher
from sal_ros.domains.workbench import Workbench
from sal_ros.innerese import Expr, conjoin, conjuncts, name_of
from sal_ros.language import english
from sal_ros.learner.conditions import Situation
from sal_ros.learner.operators import Memory, is_self_referential
from sal_ros.learner.policy import Policy
from sal_ros.world.state import GRIPPERS

_SENTENCE = re.compile(
    r"(?P<wish>I wish that )?(?:"
    r"I am holding (?P<held>.+)|(?P<fixed>.+) is (?P<kind>a surface|a container)|"
    r"(?P<thing>.+) is (?P<relation>on|in|beside) (?P<other>.+))"
)


def tutor(policy: Policy) -> Teacher:
    def advise(world: Workbench, goal: Expr, rng: Random) -> str:
        return reply(policy, externalize(world, goal), rng)

    return Teacher(advise, parse_help)


def externalize(world: Workbench, goal: Expr) -> str:
    """The pupil's problem, a sentence for each fact."""
    sentences = [
        *(f"{english.noun(name)} is a surface" for name in world.surfaces),
        *(f"{english.noun(name)} is a container" for name in world.sorts["container"]),
        *map(_state, world.facts),
        *(f"I wish that {_state(fact)}" for fact in conjuncts(goal)),
    ]
    return ". ".join(sentences)


def _state(fact: Expr) -> str:
    relation, thing, other = fact[0], fact[1], fact[2]
    if relation == "holding" or other in GRIPPERS:
        return f"I am holding {english.noun(other if relation == 'holding' else thing)}"
    subject = "nothing" if thing == "nothing" else english.noun(thing)
    return f"{subject} is {relation} {english.noun(other)}"


def reply(policy: Policy, explanation: str, rng: Random) -> str:
    """The step that the policy would take in the problem explained; empty if it is unsure."""
    world, goal = _understand(explanation)
    choice = policy.choose(policy.generate(Situation.of(world, goal, Memory()), Memory(), rng))
    if choice.confidence < policy.recipe.caution or is_self_referential(choice.operator):
        return ""
    return english.imperative(choice.operator)


def _understand(explanation: str) -> tuple[Workbench, Expr]:
    facts: list[Expr] = []
    wishes: list[Expr] = []
    furniture: dict[str, list[Expr]] = {"a surface": [], "a container": []}
    grippers = iter(GRIPPERS)
    for said in filter(None, map(_SENTENCE.fullmatch, explanation.split(". "))):
        if said["fixed"]:
            furniture[said["kind"]].append(_name(said["fixed"]))
        elif said["held"] and said["wish"]:
            wishes.append(("holding", "i", _name(said["held"])))
        elif said["held"]:
            facts.append(("on", _name(said["held"]), next(grippers)))
        else:
            fact = (said["relation"], _name(said["thing"]), _name(said["other"]))
            (wishes if said["wish"] else facts).append(fact)
    return Workbench.from_facts(facts, *furniture.values()), conjoin(wishes)


def _name(phrase: str) -> Expr:
    return name_of(phrase.removeprefix("the "))
