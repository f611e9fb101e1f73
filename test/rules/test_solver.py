import pytest

from sal_ros.benchmarks.rules import crossing
from sal_ros.rules import END, GIVES, AbstractGoal, AbstractSequence, Solver


def test_a_demonstration_fills_every_table():
    solver = Solver(discount=0.5)
    solver.demonstrate(("q",), ("1", "2"))
    whole = ("q", GIVES, "1", "2")
    assert solver.starting_sequences == {("q",): ("1", "2")}
    assert solver.reward_table[whole, END] == 1
    assert solver.q_table["q", GIVES] == {"1": 0.25}
    assert solver.transitions.outcomes("1", "2") == {"2": 1}
    assert list(solver.prefix_tree.starting_with(("q",))) == [(whole, END, 1)]
    assert list(solver.suffix_tree.starting_with(("2",))) == [(whole[::-1], END, 1)]
    assert solver.plan(("q", GIVES)).actions == ("1", "2", END)
    assert solver.plan(("other", GIVES)) is None


def test_of_two_outputs_for_one_input_the_commoner_counts():
    solver = Solver()
    for output in "abb":
        solver.demonstrate(("q",), (output,))
    assert solver.starting_sequences["q",] == ("b",)


def test_the_suffix_tree_finds_the_sequences_that_end_most_alike():
    solver = Solver()
    for question in ("1+1+1", "2+1", "3"):
        solver.demonstrate(tuple(question), ("3",))
    shared, others = solver.suffix_tree.closest(("2", "+", "1", GIVES, "3")[::-1])
    assert shared == 4
    assert [other[::-1] for other in others] == [(*"1+1+1", GIVES, "3")]


def test_the_goal_search_weighs_reward_against_the_chance_of_arriving():
    solver = Solver()
    for action, outcomes in {"jump": "xyyy", "walk": "zzzx"}.items():
        for symbol in outcomes:
            solver.observe(("s",), action, 0, symbol)
    plan = solver.plan(("s",), [(("s", "x"), END, 2.0), (("s", "z"), END, 1.0)])
    assert plan == (("walk", END), 0.75)


def test_the_transition_table_falls_back_on_the_action_alone():
    solver = Solver()
    solver.observe(("a",), "go", 0, "b")
    assert solver.transitions.outcomes("never met", "go") == {"b": 1}


@pytest.mark.parametrize(("slip", "way"), [(0.02, "bridge"), (0.3, "road")])
def test_the_second_search_takes_a_risk_only_where_it_pays(slip, way):
    trial = crossing.trial(slip, seed=0)
    assert trial["first"] == way
    assert trial["worth"] == pytest.approx(trial["best"])


def test_the_second_search_heads_for_an_abstract_goal_that_it_never_reached():
    solver = Solver(window=1)
    solver.observe(("hall",), "left", 0, "cellar")
    solver.observe(("hall",), "right", 0, "kitchen")
    goal = AbstractGoal(AbstractSequence(("kitchen",)), reward=1.0, action="eat")
    assert solver.decide(("hall",), ["left", "right", "eat"]) == "left"
    assert solver.decide(("hall",), ["left", "right", "eat"], [goal]) == "right"
