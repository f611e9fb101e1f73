from dataclasses import replace
from functools import reduce
from random import Random

from sal_ros.domains.catalogue import OIL_JUG, oil_jug_problem, training_problem
from sal_ros.domains.workbench import NAME, PREDICATES, Workbench
from sal_ros.innerese import read
from sal_ros.learner.attempt import attempt
from sal_ros.learner.checkpoint import load_policy, save_policy
from sal_ros.learner.conditions import Situation
from sal_ros.learner.operators import Memory
from sal_ros.learner.policy import Policy
from sal_ros.learner.practice import explore, in_hindsight, shortened
from sal_ros.learner.recipe import LEARNED_GENERATOR, REWARDS_ALONE
from sal_ros.learner.training import Training

PLAN = read("((pick (oil jug)) (place (on (oil jug) stool)))")


def test_a_detour_is_cut_out_of_a_solution():
    detour = read("((pick tire) (pick (oil jug)) (place (on (oil jug) workbench)) (pick stool))")
    assert shortened(oil_jug_problem(), [*detour, *PLAN, ("pick", "tire")]) == list(PLAN)
    assert shortened(oil_jug_problem(), detour) == []


def test_a_random_walk_shortened_still_meets_each_goal_that_it_met_in_hindsight():
    policy, rng, count = Policy(NAME, PREDICATES), Random(0), 0
    for task in (training_problem(rng) for _ in range(12)):
        trial = explore(policy, task, 10, rng)
        for met in in_hindsight(task, trial):
            steps = shortened(met, trial.steps)
            assert 0 < len(steps) <= len(trial.steps)
            assert reduce(Workbench.apply, steps, met.world).satisfies(met.goal)
            count += 1
    assert count > 5


def test_with_no_teacher_it_learns_the_best_plan():
    training = Training(replace(OIL_JUG, teacher=None, step_cap=10), REWARDS_ALONE, steps=60)
    while not training.finished:
        training.run_episode()
    assert attempt(training.policy, oil_jug_problem()).steps == PLAN


def test_the_learned_generator_offers_what_was_useful_for_another_thing_too(tmp_path):
    def situation(jug):
        task = oil_jug_problem(jug)
        return Situation.of(task.world.apply(("pick", jug)), task.goal, Memory())

    def offers(policy):
        drawn = (policy.generate(situation("can"), Memory(), Random(seed)) for seed in range(20))
        return sum(read("(place (on can stool))") in it.operators for it in drawn)

    policy = Policy(NAME, OIL_JUG.predicates, LEARNED_GENERATOR)
    assert offers(policy) < 8
    for _ in range(20):
        policy.generator.learn(policy.predicates, situation(("oil", "jug")), PLAN[1])
    save_policy(policy, tmp_path / "learned.safetensors")
    assert offers(load_policy(tmp_path / "learned.safetensors")) == 20
