from random import Random

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch import nn

from sal_ros.domains.catalogue import OIL_JUG, oil_jug_problem, training_problem
from sal_ros.innerese import read, substitute
from sal_ros.learner import graph
from sal_ros.learner.adam import Adam
from sal_ros.learner.conditions import MentalConditions, Situation
from sal_ros.learner.layers import along_chains, bag_max
from sal_ros.learner.operators import Memory
from sal_ros.learner.policy import Policy
from sal_ros.learner.recipe import THESIS

TREES = st.recursive(
    st.sampled_from(["on", "i", "tire", "and", "want", "zyzzyva"]),
    lambda parts: st.lists(parts, max_size=5).map(tuple),
    max_leaves=12,
)


def situation_of(task, *memories):
    return Situation.of(task.world, task.goal, Memory(memories))


def recursive_merge(network):
    """Figure 2-2 written plainly, on torch's own LSTM."""
    width = network.lstm.width
    lstm = nn.LSTM(100, width, bidirectional=True)

    def reorder(weights):
        admit, keep, show, doubled = weights.split(width)
        return torch.cat([admit, keep, doubled / 2, show])

    def merge(expression):
        if isinstance(expression, str):
            return network.vector(expression)
        weights = {}
        for direction, suffix in enumerate(("l0", "l0_reverse")):
            weights[f"weight_ih_{suffix}"] = reorder(network.lstm.inputs[direction].T)
            weights[f"bias_ih_{suffix}"] = reorder(network.lstm.biases[direction, 0])
            weights[f"weight_hh_{suffix}"] = reorder(network.lstm.recurrences[direction].T)
            weights[f"bias_hh_{suffix}"] = torch.zeros(4 * width)
        parts = torch.stack([merge(part) for part in expression])
        outputs, _ = torch.func.functional_call(lstm, weights, parts)
        return network.linear(outputs.amax(0))

    return merge


@pytest.mark.parametrize("many", [1, 1000], ids=["shared", "padded"])
def test_the_batched_merge_network_equals_a_plain_recursive_one(monkeypatch, many):
    monkeypatch.setattr("sal_ros.learner.pooled_lstm.MANY", many)
    policy, task = Policy("workbench", OIL_JUG.predicates, THESIS), oil_jug_problem()
    situations = [
        situation_of(task),
        situation_of(task, ("remember", "externalize")),
        situation_of(oil_jug_problem("can")),
    ]
    batch = [policy.generate(each, Memory(), Random(0), 5 + n) for n, each in enumerate(situations)]
    values = policy.network(batch).values
    batched = values[values.isfinite()]
    merge = recursive_merge(policy.network)
    plain = torch.stack([merge(c.mental_condition(op))[0] for c in batch for op in c.operators])
    torch.testing.assert_close(batched, plain)
    weights = list(policy.network.parameters())
    gradients = [torch.autograd.grad(each.sum(), weights) for each in (batched, plain)]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


@given(st.integers())
def test_values_depend_neither_on_names_nor_on_the_order_of_facts(shipped, seed):
    rng = Random(seed)
    task = training_problem(rng)
    one = shipped.generate(situation_of(task), Memory(), rng)
    names = dict(
        zip(
            task.world.supports,
            ["i", "on", "want", "pick", "and", "left", "in", "then"],
            strict=False,
        )
    )
    sentences = substitute(one.situation.sentences, names)
    other = MentalConditions(
        Situation(rng.sample(sentences, len(sentences)), substitute(one.situation.sorts, names)),
        substitute(one.operators, names),
    )
    values = shipped.network([one, other]).values
    torch.testing.assert_close(values[0], values[1], atol=1e-4, rtol=0)


@given(st.lists(TREES, min_size=1, max_size=4), st.lists(TREES, min_size=1, max_size=4))
def test_any_innerese_gets_a_value(shipped, sentences, operators):
    conditions = MentalConditions(
        Situation(tuple(sentences), (("movable", ("tire",)),)), tuple(operators)
    )
    assert shipped.network([conditions]).values.isfinite().all()


def test_a_goal_fact_that_holds_is_the_states_own_node():
    def nodes(goal):
        situation = Situation(read(f"((on a b) (want i {goal}))"), (("movable", ("a", "b")),))
        return len(MentalConditions(situation, ()).graph.levels)

    assert (nodes("(on a b)"), nodes("(on b a)")) == (3, 4)


def test_the_fast_maximum_equals_scatter_reduce_in_values_and_gradients():
    rows = torch.randn(6, 4, generator=torch.Generator().manual_seed(0), requires_grad=True)
    groups = torch.tensor([0, 0, 0, 2, 2, 3])
    fast = bag_max(rows, torch.arange(6), torch.searchsorted(groups, torch.arange(5)))
    plain = torch.zeros(5, 4).scatter_reduce(0, groups[:, None].expand(-1, 4), rows, "amax")
    torch.testing.assert_close(fast, plain)
    torch.testing.assert_close(*(torch.autograd.grad(each.sum(), rows) for each in (fast, plain)))


@given(
    st.integers(1, 12).flatmap(lambda n: st.lists(st.integers(-1, n - 1), min_size=n, max_size=n))
)
def test_pointer_jumping_equals_walking_each_chain_even_round_a_cycle(links):
    rows = torch.rand(len(links), 3, generator=torch.Generator().manual_seed(0))
    walked = torch.zeros_like(rows)
    for start, at in enumerate(links):
        for _ in links:
            if at >= 0:
                walked[start], at = torch.maximum(walked[start], rows[at]), links[at]
    assert along_chains(rows, np.array(links)).equal(walked)


def test_a_stack_is_a_chain_and_neighbours_are_not():
    facts = read("((on a b) (on b c) (beside c d) (beside d c) (on e a) (near e b))")
    assert graph.intern(facts, [("any", "abcde")], ()).links.tolist() == [1, 2, -1, -1, -1]


def test_interning_lists_together_equals_interning_them_one_by_one(shipped, monkeypatch):
    def values():
        rng = Random(0)
        situations = [situation_of(it, *it.memories) for it in map(training_problem, [rng] * 40)]
        return shipped.network([shipped.generate(it, Memory(), rng) for it in situations]).values

    fast = values()
    monkeypatch.setattr(graph._Builder, "_together", lambda *_: ())
    torch.testing.assert_close(fast, values())


def test_adam_steps_by_the_rate_at_first_and_then_finds_the_minimum():
    weights = nn.Parameter(torch.tensor([3.0, -2.0]))
    adam = Adam([weights])
    adam.descend(weights.square().sum(), 0.1)
    assert weights.tolist() == pytest.approx([2.9, -1.9])
    for _ in range(200):
        adam.descend(weights.square().sum(), 0.1)
    assert weights.abs().max() < 0.01
