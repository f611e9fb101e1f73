from dataclasses import replace
from random import Random

import pytest

from sal_ros.domains.catalogue import OIL_JUG, oil_jug_problem, parse_help, training_problem
from sal_ros.domains.domain import Teacher
from sal_ros.domains.expert import good_steps
from sal_ros.innerese import read, write
from sal_ros.language import english
from sal_ros.learner.episode import Episode
from sal_ros.learner.operators import ASK
from sal_ros.learner.policy import Policy
from sal_ros.learner.recipe import DEFAULT, THESIS
from sal_ros.learner.tutor import externalize, reply

PICK = read("(pick (oil jug))")


def episode_with(advice="pick oil jug", forgetful=False, recipe=DEFAULT):
    policy, rng = Policy("workbench", OIL_JUG.predicates, recipe), Random(0)
    teacher = Teacher(lambda *_: advice, parse_help, forgetful)
    return Episode(oil_jug_problem(), lambda *mind: policy.generate(*mind, rng), teacher, rng)


def test_asking_gives_dual_transitions_from_one_state_to_the_same_end():
    episode = episode_with("pick oil jug then place oil jug on stool")
    start = episode.conditions
    transitions = episode.perform(ASK)
    assert [(write(t.operator)[:12], t.before is start, t.helped) for t in transitions] == [
        ("externalize", True, False),
        ("(pick (oil j", True, True),
        ("(place (on (", False, True),
        ("(then (pick ", True, False),
        ("internalize", True, False),
        ("(then extern", True, False),
    ]
    assert [t.reward(itemised=False) for t in transitions] == [-0.1, -0.1, 1, 1, 1, 1]
    assert [t.reward(itemised=True) for t in transitions[2:]] == pytest.approx([1, 0.9, 0.8, 0.7])


@pytest.mark.parametrize(
    ("forgetful", "operators", "helped"),
    [
        (False, "internalize", False),
        (False, "externalize (pick tire) internalize", True),
        (True, "externalize (pick tire) internalize", False),
        (True, "externalize (remember externalize) internalize", True),
    ],
)
def test_help_comes_only_after_an_explanation(forgetful, operators, helped):
    episode = episode_with(forgetful=forgetful)
    for operator in read(f"({operators})"):
        episode.perform(operator)
    assert (PICK in episode.steps) == helped


def test_help_that_is_refused_or_not_understood_is_not_imitated():
    for advice in ("place oil jug on stool", "colourless green ideas"):
        assert not any(transition.helped for transition in episode_with(advice).perform(ASK))


def test_only_what_was_tried_is_remembered_and_memories_nest_and_are_spoken():
    episode = episode_with()
    episode.perform(("remember", "externalize"))
    assert episode.memory.facts == ()
    episode.perform(read("(then externalize (remember externalize))"))
    assert read("(remember (remember externalize))") not in episode.memory.remembered
    episode.perform(read("(remember (remember externalize))"))
    episode.perform(read("(forget externalize)"))
    (memory,) = episode.memory.facts
    assert memory == read("(remember i (remember externalize))")
    assert memory in episode.conditions.situation.sentences
    assert english.fact(memory).count("remember") == 2


def test_the_default_generator_offers_steps_that_would_fail_too():
    episode = episode_with()
    episode.perform(PICK)
    assert {PICK, ASK, ("remember", PICK)} <= set(episode.conditions.operators)


def test_the_thesis_generator_draws_distinct_operators_of_at_most_eight_arguments():
    def arguments(operator):
        if isinstance(operator, str):
            return 0
        own = {"pick": 1, "place": 2}.get(operator[0])
        return own or sum(1 + arguments(part) for part in operator[1:])

    operators = episode_with(recipe=THESIS).conditions.operators
    assert len(set(operators)) == 1000
    assert max(map(arguments, operators)) == 8


def test_the_thesis_generator_ends_when_it_runs_out_of_operators():
    operators = episode_with(recipe=replace(THESIS, self_referential=())).conditions.operators
    assert 150 < len(operators) < 250


def test_one_sal_gives_another_good_help_from_its_english_alone(shipped):
    rng = Random(0)
    good = 0
    for task in (training_problem(rng) for _ in range(40)):
        advice = reply(shipped, externalize(task.world, task.goal), rng)
        good += parse_help(advice) in good_steps(task.world, task.goal)
    assert good >= 38


def test_a_teacher_who_says_to_ask_is_asked_once():
    policy, rng = Policy("workbench", OIL_JUG.predicates), Random(0)
    teacher = Teacher(lambda *_: write(ASK), read)
    episode = Episode(oil_jug_problem(), lambda *mind: policy.generate(*mind, rng), teacher, rng)
    episode.perform(ASK)
    assert (episode.requests, episode.steps) == (1, [])
