import json
from itertools import accumulate, pairwise

import pytest

from sal_ros.cli import run
from sal_ros.resources import share

JUG = {
    "state": ["(on (oil jug) workbench)", "(on tire stool)"],
    "fixed": ["workbench", "stool"],
    "goal": "(on (oil jug) stool)",
}
ANSWER = {"solved": True, "operators": ["(pick (oil jug))", "(place (on (oil jug) stool))"]}


def solve(tmp_path, capsys, *lines):
    text = "\r\n".join(
        line if isinstance(line, str) else json.dumps({**JUG, **line}) for line in lines
    )
    (tmp_path / "problems.jsonl").write_text(text, encoding="utf-8-sig")
    assert run(["solve", str(tmp_path / "problems.jsonl")]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_the_same_problem_written_in_other_ways_has_the_same_answer(tmp_path, capsys):
    ways = [
        {},
        {"id": 7, "goal": "(want i (ON (Oil Jug) stool))"},
        {"state": [*JUG["state"], "(on nothing shelf)"], "fixed": [*JUG["fixed"], "shelf"]},
        {"state": [*JUG["state"], "(remember i (remember externalize))"]},
        {"fixed": [*JUG["fixed"], "side table", "(top shelf)"]},
    ]
    assert solve(tmp_path, capsys, *ways, "") == [ANSWER] * len(ways)


def test_a_fact_that_is_wanted_twice_is_wanted_once(tmp_path, capsys):
    state = ["(on a stool)", "(on b a)", "(on c b)"]
    goals = ("(and (on a c) (on b a))", "(and (on a c) (on a c) (on b a))")
    once, twice = solve(tmp_path, capsys, *({"state": state, "goal": goal} for goal in goals))
    assert once["solved"]
    assert twice == once


def test_the_example_in_the_manual(tmp_path, capsys):
    page = (share() / "docs/learner.md").read_text()
    problem, answer = page.partition("```json\n")[2].splitlines()[:2]
    assert solve(tmp_path, capsys, problem) == [json.loads(answer)]


def test_an_empty_fixed_thing_can_be_a_bin(tmp_path, capsys):
    (answer,) = solve(tmp_path, capsys, {"fixed": [*JUG["fixed"], "bin"], "goal": "(in tire bin)"})
    assert answer["operators"] == ["(pick tire)", "(place (in tire bin))"]


def test_each_bad_line_gets_its_own_reason_and_the_rest_go_on(tmp_path, capsys):
    crowd = [f"(on x{number} stool)" for number in range(1001)]
    bad = [
        ("{not json", "Invalid JSON"),
        ("[]", "object"),
        ("[" * 100_000, "Invalid JSON"),
        ({"goal": None}, "'goal'"),
        ({"goal": "(on tire"}, "never closed"),
        ({"goal": "()"}, "is not a fact"),
        ({"goal": "(not (on tire stool))"}, "is not a fact"),
        ({"goal": "(left-of tire (oil jug))"}, "unlike (left-of"),
        ({"goal": "(on cat stool)"}, "no cat"),
        ({"goal": "(on stool tire)"}, "fixed in place"),
        ({"grippers": 3}, "'grippers'"),
        ({"grippers": 1, "state": ["(on tire (right gripper))"]}, "only the left"),
        ({"fixed": []}, "not fixed"),
        ({"state": crowd, "goal": "(on x1 x2)"}, "more than 1,000 things"),
    ]
    *answers, last = solve(tmp_path, capsys, *(line for line, _ in bad), {})
    assert last == ANSWER
    for answer, (_, reason) in zip(answers, bad, strict=True):
        assert (answer["solved"], answer["operators"]) == (False, [])
        assert reason in answer["reason"]


def test_a_missing_file_is_a_users_mistake(capsys):
    assert run(["solve", "absent.jsonl"]) == 2
    assert "absent.jsonl" in capsys.readouterr().err


@pytest.mark.parametrize("grippers", [1, 2])
def test_a_tall_tower_on_the_wrong_base_is_rebuilt_in_the_fewest_steps(tmp_path, capsys, grippers):
    blocks = [f"b{number}" for number in range(40)]
    tower = [f"(on {upper} {lower})" for lower, upper in pairwise(blocks)]
    line = {
        "state": ["(on b0 workbench)", *tower],
        "goal": f"(and (on b0 stool) {' '.join(tower)})",
        "grippers": grippers,
    }
    (answer,) = solve(tmp_path, capsys, line)
    assert answer["solved"]
    assert len(answer["operators"]) <= 4 * len(blocks) - 2
    held = accumulate(1 if it.startswith("(pick") else -1 for it in answer["operators"])
    assert max(held) <= grippers
