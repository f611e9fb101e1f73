"""Section 2.2.3: learning to explain, remember having done so, and only then listen."""

from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random

from sal_ros.benchmarks.run import Record, Run
from sal_ros.domains.catalogue import OIL_JUG, parse_help
from sal_ros.domains.domain import Teacher
from sal_ros.innerese import write
from sal_ros.learner.episode import Episode
from sal_ros.learner.recipe import Recipe
from sal_ros.learner.training import Training

# With no pick or place of its own to try, help is the only way to the goal.
DEPENDENT = replace(
    OIL_JUG,
    predicates=(),
    teacher=Teacher(
        lambda *_: "pick oil jug then place oil jug on stool", parse_help, forgetful=True, wait=5
    ),
    step_cap=5,
)
# No rule says when to ask: each choice is the network's, or a random one.
_UNPROMPTED = Recipe(
    gap_scale=0.5, curiosity=0.0, caution=0.0, exploration=0.5, explored=1, target_period=20
)
VARIANTS = {
    "with remember": replace(_UNPROMPTED, compounds=("(then externalize (remember externalize))",)),
    "without remember": replace(
        _UNPROMPTED, self_referential=("externalize", "internalize"), compounds=()
    ),
}


def learn_to_ask(recipe: Recipe, steps: int, seed: int) -> Record:
    """Train, and then follow the network's first choices."""
    policy, rng = Training(DEPENDENT, recipe, seed, steps).run(), Random(seed)
    episode = Episode(
        DEPENDENT.problem(rng), partial(policy.generate, rng=rng), DEPENDENT.teacher, rng
    )
    choices: list[str] = []
    while not episode.solved and len(choices) < DEPENDENT.step_cap:
        operator = policy.choose(episode.conditions).operator
        episode.perform(operator)
        choices.append(write(operator))
    return {"solved": episode.solved, "choices": choices}


def introspection(run: Run) -> None:
    rows = []
    for index, (name, recipe) in enumerate(VARIANTS.items()):
        seeds = range(10 if "remember" in recipe.self_referential else 2)
        trial = partial(learn_to_ask, recipe, run.size(1000, quick=100))
        trials = run.trials(f"introspection-{index}", seeds, trial, quick=1)
        ways = Counter(", ".join(it["choices"]) for it in trials.where(solved=True))
        learned = "; ".join(f"`{way}` ({count})" for way, count in ways.most_common())
        rows.append([name, trials.proportion("solved"), learned or "none"])
    header = ["Candidates", "Seeds that get help", "What they do"]
    run.table("A teacher who helps only straight after an explanation", header, rows)
