from dataclasses import replace
from functools import reduce
from random import Random

from sal_ros.domains.catalogue import OIL_JUG, oil_jug_problem, training_problem
from sal_ros.domains.workbench import NAME, PREDICATES, Workbench
from sal_ros.innerese import read
from sal_ros.learner.attempt import attempt
from sal_ros.learner.checkpoint import load_policy, save_policy
from sal_ros.learner.conditions import MentalConditions, Situation
from sal_ros.learner.operators import Memory
from sal_ros.learner.policy import Choice, Policy
from sal_ros.learner.recipe import LEARNED_GENERATOR, REWARDS_ALONE
from sal_ros.learner.self_imitation import explore, in_hindsight, shortened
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


def test_the_learned_generator_draws_no_argument_from_a_memory():
    task, memory = oil_jug_problem(), Memory((("forget", "internalize"),))
    policy = Policy(NAME, OIL_JUG.predicates, LEARNED_GENERATOR)

    def drawn(memory):
        situation = Situation.of(task.world, task.goal, memory)
        return policy.generator.draw(policy.predicates, situation, 50, Random(0))

    assert drawn(memory) == drawn(Memory())


def test_the_learned_generator_learns_from_a_told_step_in_an_unsolved_episode():
    teacher = replace(OIL_JUG.teacher, advise=lambda *_: "pick oil jug")
    recipe = replace(LEARNED_GENERATOR, exploration=0.0, curiosity=1.0)
    training = Training(replace(OIL_JUG, teacher=teacher), recipe, steps=1)
    assert not training.run_episode().solved
    pick, place = training.policy.generator.predicates
    assert pick > place


def test_out_of_patience_it_explores_what_the_network_ranks_last(monkeypatch):
    def solves(patience):
        recipe = replace(LEARNED_GENERATOR, exploration=1.0, patience=patience)
        training = Training(replace(OIL_JUG, teacher=None), recipe, steps=30)
        offers = (read("(pick stool)"), *PLAN)
        monkeypatch.setattr(training, "_few", lambda *_: MentalConditions(None, offers))
        monkeypatch.setattr(training.policy, "choose", lambda _: Choice(((offers[0], 0.0),), 1.0))
        return training.run_episode().solved

    assert solves(patience=3)
    assert not solves(patience=0)


def test_the_network_is_given_a_solution_beside_the_learned_generators_offers():
    recipe = replace(LEARNED_GENERATOR, exploration=0.0, curiosity=1.0)
    training = Training(OIL_JUG, recipe)
    assert training.run_episode().solved
    ranked = [it for it in training.learner.replay.sample(200, Random(0)) if it.before.operators]
    assert {it.operator for it in ranked if it.helped} == set(PLAN)
