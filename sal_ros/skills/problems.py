"""Random problems for a lab's skills, to train on and to be examined with."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import numpy as np

from sal_ros.innerese import Expr, conjoin
from sal_ros.learner.strips.curriculum import Tutorial
from sal_ros.learner.strips.policy import StripsPolicy
from sal_ros.pddl.grounding import GroundProblem, ground
from sal_ros.pddl.model import Literal
from sal_ros.skills.joined import Translation
from sal_ros.world.actions import IS, NOT, SHUT, denied, is_state, states_after
from sal_ros.world.state import GRIPPERS, World

GOALS = 12
"""For each world that is drawn."""
MAX_THINGS, MAX_SURFACES = 4, 3
_DRAWING_WORK = 100_000


class ProblemSampler:
    """Small worlds like the setting, as large as the planner can manage, and goals in them."""

    def __init__(self, setting: World, policy: StripsPolicy, rng: Random) -> None:
        self._setting, self._features, self._rng = setting, policy.features, rng
        self._skillset = setting.skillset
        self._things = 2
        self.work = 0

    def problems(self) -> Iterator[tuple[World, Expr, Tutorial, GroundProblem]]:
        """Goals that have a plan in one small world, each with that world crowded again."""
        small, crowded = self._worlds()
        translation = Translation(small)
        task = ground(translation.problem())
        self.work += _DRAWING_WORK
        steps = list(map(task.step, range(len(task.operators.actions))))
        theme = self._theme(list(map(translation.operator, steps)))
        # With every skill for every thing, the states would be too many to list.
        effects = [fact for it in theme for fact in self._skillset.effects(small, it)]
        moves = np.array([step[0].startswith("#") for step in steps], bool)
        atoms = task.wishing(Literal(it.atom) for it in translation.goal(conjoin(effects)))
        touched = atoms.wanted.copy() if atoms else np.zeros_like(task.start)
        touched[task.operators.bars[:, moves]] = True
        among = np.flatnonzero(moves | task.operators.bearing_on(touched))
        if not (tutorial := Tutorial.on(task, self._features, self._rng, among)):
            self._things = max(self._things - 1, 1)
            return
        self._things = min(max(self._things + (1 if tutorial.complete else -1), 1), MAX_THINGS)
        for _ in range(GOALS):
            want = self._goal(small, theme)
            aimed = task.wishing(translation.goal(want))
            if aimed and tutorial.has_plan(aimed):
                yield crowded, want, tutorial, aimed
        self.work += tutorial.work

    def _theme(self, operators: list[Expr]) -> list[Expr]:
        """A few uses of skills, often on one thing, for the goals in one world to be about."""
        rng, theme = self._rng, list[Expr]()
        uses = [it for it in operators if self._skillset.offers(it)]
        actions = list(dict.fromkeys(it[0] for it in uses))
        for action in rng.choices(actions, k=rng.randint(2, 4)) if actions else ():
            own = [it for it in uses if it[0] == action]
            things = {name for it in theme for name in it[1:]}
            related = [it for it in own if not things.isdisjoint(it[1:])]
            theme.append(rng.choice(rng.choice((related, related, own)) or own))
        return theme

    def _worlds(self) -> tuple[World, World]:
        setting, rng = self._setting, self._rng
        needed = set(self._skillset.constants(setting).values())
        spare = [name for name in setting.surfaces if name not in needed][:1]
        fixed = self._some(setting.fixed, {*needed, *spare}, rng.randint(2, MAX_SURFACES))
        plain: list[Expr] = [("#", str(it)) for it in range(MAX_THINGS - len(setting.movable))]
        movable = [*setting.movable, *plain]
        things = self._some(movable, needed, rng.randint(max(self._things - 1, 1), self._things))
        grippers = GRIPPERS[: rng.choice((1, 2, 2))]
        bins = setting.containers.intersection(fixed)
        small = replace(setting, supports={}, fixed=(*fixed,), containers=bins, grippers=grippers)
        small = replace(self._scattered(replace(small, things={}), things), states=())
        small = replace(small, states=self._states(small))
        crowded = replace(small, fixed=setting.fixed, containers=setting.containers)
        return small, self._scattered(crowded, [it for it in setting.movable if it not in things])

    def _some(
        self, names: "list[Expr] | tuple[Expr, ...]", needed: set[Expr], count: int
    ) -> list[Expr]:
        """All that are needed, and at least one more if there is one."""
        kept, others = (
            [it for it in names if it in needed],
            [it for it in names if it not in needed],
        )
        return kept + self._rng.sample(others, min(max(count - len(kept), 1), len(others)))

    def _scattered(self, world: World, things: list[Expr]) -> World:
        rng = self._rng
        for thing in things:
            bare = [it for it in world.supports if it not in (*world.loads, *world.held)]
            hands = [it for it in world.grippers if it not in world.loads]
            options = rng.choices([world.fixed, bare, hands], (6, 3, 1))[0] or world.fixed
            world = replace(world, supports={**world.supports, thing: rng.choice(options)})
        return world

    def _states(self, world: World) -> tuple[Expr, ...]:
        """The setting's, with a few changed, as earlier work and the lab's sensors may have."""
        states = [it for it in self._setting.states if all(name in world for name in it[1:])]
        changes = (self._state(world) for _ in range(self._rng.choice((0, 1, 2, 4, 6))))
        return states_after(states, [fact for fact in changes if fact])

    def _state(self, world: World) -> Expr:
        rng, skillset = self._rng, self._skillset
        predicate, kinds = rng.choice(list(skillset.predicates.items()))
        members = [skillset.members(world, kind) for kind in kinds]
        if not all(members) or (predicate == SHUT and SHUT not in skillset.domain.fluents):
            return ()
        fact = (predicate, *map(rng.choice, members))
        return (rng.choice((IS, NOT)), fact)

    def _goal(self, world: World, theme: list[Expr]) -> Expr:
        rng, skillset, things, facts = self._rng, self._skillset, list(world.supports), list[Expr]()
        favourites = [name for it in theme for name in it[1:] if name in things] or things
        favourite = rng.choice(favourites)
        for _ in range(rng.choice((1, 2, 2, 3, 3, 4))):
            thing = rng.choice((favourite, favourite, rng.choice(things)))
            place, operator = rng.choice(world.fixed), rng.choice(theme or [()])
            others = [it for it in things if it != thing] or [place]
            effects = skillset.effects(world, operator) if operator else []
            choices: dict[tuple[Expr, ...], float] = {
                (world.resting(thing, place),): 5,
                (world.resting(thing, place), (IS, (SHUT, place))): 1.5,
                (world.resting(thing, rng.choice(others)),): 1,
                (("holding", "i", thing),): 0.7,
                (("on", "nothing", rng.choice((place, thing))),): 0.7,
                tuple(map(denied, effects[:1])): 0.5,
                tuple(rng.sample(effects, min(len(effects), 1))): 3,
            }
            wanted = tuple(skillset.purpose(world, operator) if operator else ())
            choices[wanted] = choices.get(wanted, 0) + 6
            facts += rng.choices(list(choices), list(choices.values()))[0]
        return conjoin({fact[1] if is_state(fact) else fact: fact for fact in facts}.values())
